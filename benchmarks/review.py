"""How many planted blunders a review finds, how often it faults `expert`, and how long it takes.

Run from the project's root: python -m benchmarks.review
"""

import argparse
import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random

from benchmarks import servers
from benchmarks.planting import PLANTERS, Choice
from benchmarks.tables import bot_table, player
from service.games.cards import Card
from service.games.game import Deal, Move
from service.games.options import Given
from service.games.registry import GAMES
from service.games.rummy.events import Bought, DiscardTaken
from service.table.decide import Step
from service.table.opening import Plan
from service.table.state import Table
from workers.arena.playout import Entrant, play
from workers.bots.bot import SeatedBot
from workers.bots.registry import BOTS
from workers.coach.reviewing import Judged, judged

TABLES: dict[str, list[tuple[int, Given]]] = {
    "rummy": [
        (4, {}),
        (2, {}),
        (3, {"preset": "classic"}),
        (3, {}),
        (4, {"preset": "shanghai", "rounds": 7}),
        (4, {"preset": "may_i"}),
    ],
    "nertz": [(4, {}), (2, {}), (3, {"nertz_size": 7}), (4, {"nertz_penalty": 1, "work_piles": 5})],
}
"""The seats and the options, which the games take in turn."""
SPOILED = {"rummy": 18, "nertz": 120}
CLEAN = {"rummy": 12, "nertz": 20}


class Experts:
    """All the seats of one game, and its log."""

    def __init__(self, game: str, seats: int, seed: str, *, spoiled: bool) -> None:
        self.steps: list[Step] = []
        self.planted: dict[int, str] = {}
        self._bots = [SeatedBot(BOTS[game]["expert"], seat) for seat in range(seats)]
        self._planters = PLANTERS[game] if spoiled else {}
        self._taken: list[list[Card]] = []
        self._made: set[tuple[int, int, str]] = set()
        self._chance = Random(seed)

    def follow(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self.steps.append(step)
            if isinstance(event := step.record.event, Deal):
                self._taken = [[] for _ in self._bots]
            elif isinstance(event, DiscardTaken | Bought):
                self._taken[event.seat].append(event.card)

    def move(self, table: Table, seat: int) -> Move:
        """A seat makes each kind of blunder once a round at most."""
        choice = Choice(table, seat, self._bots[seat].move(table), self._taken)
        for kind, (planter, share) in self._planters.items():
            occasion = (table.current.number, seat, kind)
            may_err = occasion not in self._made and self._chance.random() < share
            if may_err and (blunders := planter(choice)):
                self._made.add(occasion)
                self.planted[table.seq + 1] = kind
                return self._chance.choice(blunders)
        return choice.move


class _Seat:
    def __init__(self, experts: Experts, seat: int) -> None:
        self._experts, self._seat = experts, seat

    def follow(self, steps: Sequence[Step]) -> None:
        if self._seat == 0:
            self._experts.follow(steps)

    def __call__(self, table: Table) -> Move:
        return self._experts.move(table, self._seat)


def moves(
    game: str, games: int, seed: int, *, spoiled: bool
) -> Iterator[tuple[Judged, str | None]]:
    """Each as a review judged it, with the kind of blunder that it is, if it was planted."""
    for number, (seats, options) in enumerate(islice(cycle(TABLES[game]), games)):
        name = f"{seed}-{number}-{spoiled}"
        experts = Experts(game, seats, name, spoiled=spoiled)
        entrant = Entrant("expert", "expert", partial(_Seat, experts))
        ended = play(Plan(GAMES[game], options), [entrant] * seats, name)
        for each in judged(ended, experts.steps):
            yield each, experts.planted.get(each.seq)


def blunders_found(seed: int, *, verbose: bool) -> None:
    planted, found = Counter[str](), Counter[str]()
    for game, games in SPOILED.items():
        for each, kind in moves(game, games, seed, spoiled=True):
            if kind:
                planted[kind] += 1
                found[kind] += each.remark is not None
                if verbose:
                    print(f"{kind}: {each.remark.text if each.remark else 'not found'}")
    _row("Planted blunders found", found.total(), planted.total())
    for kind in (kind for planters in PLANTERS.values() for kind in planters):
        _row(f"- {kind}", found[kind], planted[kind])


def remarks_on_experts(seed: int, *, verbose: bool) -> None:
    for game, games in CLEAN.items():
        remarks = [each.remark for each, _ in moves(game, games, seed, spoiled=False)]
        made = [remark for remark in remarks if remark]
        for remark in made if verbose else ():
            print(f"{remark.kind}: {remark.text}")
        _row(f"`expert`'s own moves remarked on, {game.title()}", len(made), len(remarks))


async def seconds_for_a_review() -> None:
    with servers.cardtable() as server:
        host = await player(server.port)
        game = await bot_table(host, "rummy", 0, {"break_seconds": 0}, "expert")
        await host.call("GET", f"{game}?wait=100")
        began, review = time.perf_counter(), await host.call("POST", f"{game}/review")
        while review["status"] == "pending":
            await asyncio.sleep(0.1)
            review = await host.call("GET", f"{game}/review")
        seconds = time.perf_counter() - began
        host.close()
    assert review["status"] == "done"
    count = sum(seat["moves"] for seat in review["seats"])
    print(f"| From asking to `done`, seven rounds at four seats | {seconds:.1f} s | {count:,} |")


def _row(name: str, part: int, whole: int) -> None:
    print(f"| {name} | {f'{part / whole:.1%}' if whole else ''} | {whole:,} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="also print each remark")
    given = parser.parse_args()
    print("| Measure | Result | Moves |\n|---|---|---|")
    blunders_found(given.seed, verbose=given.verbose)
    remarks_on_experts(given.seed, verbose=given.verbose)
    asyncio.run(seconds_for_a_review())


if __name__ == "__main__":
    main()
