"""One game between bots, from the deal to the last score."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, runtime_checkable

from msgspec import Struct, json
from msgspec.structs import replace

from service.games.errors import Problem
from service.games.game import Action, Move
from service.games.shuffle import Shuffler
from service.table import schedule
from service.table.commands import CLOCK, Actor, AddBot, Command, Level, Start, Tick
from service.table.decide import Step, decide
from service.table.editions import usual_pace
from service.table.events import Record
from service.table.evolve import AnyRecord, evolve
from service.table.opening import Plan, opened
from service.table.state import Table
from workers.arena.faults import BotFault

HOST = Actor("player", None, "arena")

Mover = Callable[[Table], Move]


@runtime_checkable
class Follower(Protocol):
    """A mover that is also given every step of its game."""

    def follow(self, steps: Sequence[Step]) -> None: ...


class Entrant(Struct, frozen=True):
    name: str
    level: Level
    """The level that views show for its seat."""
    take_seat: Callable[[int], Mover]
    source: str = ""
    """A digest of its code, which tells its versions apart."""


def play(plan: Plan, entrants: Sequence[Entrant], seed: str) -> Table:
    """The ended table, with the entrants seated in order and at one pace. Raises `BotFault`."""
    return Playout(plan, entrants, seed, usual_id(seed)).finish()


def rounds(plan: Plan, entrants: Sequence[Entrant], seed: str) -> Iterator[Table]:
    """The table at the end of each round."""
    return Playout(plan, entrants, seed, usual_id(seed)).rounds()


def usual_id(seed: str) -> str:
    return f"arena-{seed}"


class Playout:
    start = 0
    """The simulated clock's first reading."""

    def __init__(self, plan: Plan, entrants: Sequence[Entrant], seed: str, game_id: str) -> None:
        self._entrants = entrants
        self._movers = [entrant.take_seat(seat) for seat, entrant in enumerate(entrants)]
        movers: Sequence[object] = self._movers
        self._followers = [mover for mover in movers if isinstance(mover, Follower)]
        self._pace = usual_pace(plan.game, "normal")
        # With no break the table would deal for itself, and not as `_deal` does.
        options = {name: value for name, value in plan.options.items() if name != "break_seconds"}
        plan = replace(plan, options=options)
        event = opened(plan, game_id=game_id, host="arena", seed=seed, invite="arena")
        record: AnyRecord = Record(self.start, "0", HOST, None, event, more=False)
        self._take([Step(record, evolve(None, record))])
        for seat, entrant in enumerate(entrants):
            for _ in range(self._table.setup.seating.places):
                self._seat(entrant, seat)
        self._act(HOST, Start(), self.start)

    def finish(self) -> Table:
        *_, table = self.rounds()
        return table

    def rounds(self) -> Iterator[Table]:
        while tick := schedule.next_tick(self._table):
            turn = self._next_turn()
            if self._table.status == "break":
                yield self._table
                self._deal(tick.at)
            elif turn is None or tick.at <= turn.at:
                self._act(CLOCK, Tick(), tick.at)
            else:
                self._move(turn)
        yield self._table

    def _seat(self, entrant: Entrant, seat: int) -> None:
        self._act(HOST, AddBot(entrant.level, self._pace, seat), self.start)

    def _next_turn(self) -> schedule.BotTurn | None:
        return schedule.next_bot(self._table)

    def _move(self, turn: schedule.BotTurn) -> None:
        table = self._table
        move = self._movers[turn.seat](table)
        try:
            self._act(turn.by, move, turn.at)
        except Problem as refusal:
            body = json.encode(move).decode()
            cause = f"played {body}, which was refused ({refusal.code}): {refusal.detail}"
            raise BotFault(self._entrants[turn.seat].name, cause, table, turn.seat) from None

    def _deal(self, now: int) -> None:
        """Keys the shuffle by the round, so that the deal is the same whoever sits where. A table
        would key it by `seq`, which depends on the play so far.
        """
        table, last = self._table, self._table.current
        shuffler = Shuffler(table.setup.opened.seed, ("round",), last.number + 1)
        deal = table.game.deal(table.ruleset, len(table.seats), last.board, shuffler)
        record: AnyRecord = Record(now, str(table.seq), CLOCK, Tick(), deal, more=False)
        self._take([Step(record, evolve(table, record))])

    def _act(self, by: Actor, action: Action, now: int) -> None:
        self._take(decide(self._table, Command(str(self._table.seq), by, action), now))

    def _take(self, steps: Sequence[Step]) -> None:
        self._table: Table = steps[-1].table
        for follower in self._followers:
            follower.follow(steps)
