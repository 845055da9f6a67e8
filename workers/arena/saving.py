"""A game that passes an audit, and its file."""

import json
from collections.abc import Sequence
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from service.app.fairness import export
from service.app.log import chain
from service.games.game import Action
from service.store import keys
from service.table import schedule
from service.table.commands import CLOCK, Actor, Join, Tick, Unpause
from service.table.decide import Step
from service.table.opening import Plan
from service.table.state import BotSettings, Seat
from workers.arena.playout import HOST, Entrant, Playout

_LONGEST_NAME = 40
_CODE = version("cardtable")


class GameFile(Struct, frozen=True):
    path: Path
    data: bytes


class SavedPlayout(Playout):
    """Every event comes from `decide`. The entrants sit as players, since a table chooses the names
    of its bots, and are given their turns as if they were bots.
    """

    start = 1_767_225_600_000
    """1 January 2026. It is fixed so that the same game is the same file."""

    def __init__(
        self, plan: Plan, entrants: Sequence[Entrant], seed: str, places: Sequence[int]
    ) -> None:
        """`places` tells apart the games of a deal whose entrants have one name."""
        self._steps: list[Step] = []
        self._last_moves: dict[str, tuple[int, int]] = {}
        plan = replace(plan, options={**plan.options, "shuffle": "by_round"})
        who = [(entrant.name, entrant.source) for entrant in entrants]
        terms = json.dumps([_CODE, plan.game.name, plan.options, seed, who, places], sort_keys=True)
        secret = sha256(f"arena:{seed}".encode()).hexdigest()
        super().__init__(plan, entrants, secret, _id_of(terms.encode()))

    def file(self, folder: Path, deal: int) -> GameFile | None:
        """None if the folder has this very game. A bot that plays by chance can make another game
        of the same terms, which then gets an id of its own.
        """
        game_id = self._table.id
        while True:
            path, data = folder / f"{deal:04}-{game_id}.json", self._export(game_id)
            if not path.exists():
                return GameFile(path, data)
            if path.is_file() and path.read_bytes() == data:
                return None
            game_id = _id_of(data)

    def _export(self, game_id: str) -> bytes:
        """No rule reads the id, so only the opening holds it."""
        first, table = self._steps[0], self._table
        opened = replace(table.setup.opened, id=game_id)
        steps = [replace(first, record=replace(first.record, event=opened)), *self._steps[1:]]
        links, entries = chain.extend(None, steps)
        head = replace(links[-1], table=replace(table, setup=replace(table.setup, opened=opened)))
        return b"".join(export.written(head, entries))

    def _seat(self, entrant: Entrant, seat: int) -> None:
        name = entrant.name
        if len(name) > _LONGEST_NAME:
            name = f"…{name[1 - _LONGEST_NAME :]}"
        player = Actor("player", None, f"arena{self._table.seq + 1}")
        self._act(player, Join(name, seat, self._table.admission.invite), self.start)

    def _next_turn(self) -> schedule.BotTurn | None:
        seats = tuple(map(self._with_bots, self._table.seats))
        turn = schedule.next_bot(replace(self._table, seats=seats, last_moves=self._last_moves))
        return turn and replace(turn, by=replace(turn.by, kind="player"))

    def _with_bots(self, seat: Seat) -> Seat:
        bot = BotSettings("normal", self._pace)
        return replace(seat, members=tuple(replace(member, bot=bot) for member in seat.members))

    def _deal(self, now: int) -> None:
        self._act(CLOCK, Tick(), now)

    def _act(self, by: Actor, action: Action, now: int) -> None:
        # The table's own record leaves out the moves of a player who stalls, so no time would pass.
        if by.player:
            self._last_moves[by.player] = (max(now, self._table.at), self._table.seq + 1)
        super()._act(by, action, now)
        # Clocks that are faster than the pace make the table think that its players have gone.
        if self._table.pause:
            super()._act(HOST, Unpause(), now)

    def _take(self, steps: Sequence[Step]) -> None:
        self._steps += steps
        super()._take(steps)


def _id_of(data: bytes) -> str:
    digest = sha256(data).digest()
    return keys.PARTITIONS[digest[0] % len(keys.PARTITIONS)] + keys.as_text(digest[1:22])
