"""How often somebody goes out in each round of each Rummy preset, at a table of `normal` bots.

Run from the project's root: python -m benchmarks.presets
"""

import argparse
from collections import Counter, defaultdict
from statistics import fmean

from service.games.registry import GAMES
from service.games.rummy.presets import PRESETS
from service.table.opening import Plan
from workers.arena import intervals
from workers.arena.entrants import built_in
from workers.arena.playout import rounds

SEATS = 4


def endings(preset: str, games: int, seed: int) -> list[list[str | None]]:
    """For each game, how each of its rounds ended."""
    plan = Plan(GAMES["rummy"], {"preset": preset})
    bots = [built_in(plan.game, "normal")] * SEATS
    return [
        [table.current.result for table in rounds(plan, bots, f"{seed}-{number}")]
        for number in range(games)
    ]


def report(preset: str, games: list[list[str | None]]) -> str:
    shares = [game.count("went_out") / len(game) for game in games]
    low, high = intervals.of_share(shares, sum(map(len, games)))
    by_round: dict[int, Counter[str | None]] = defaultdict(Counter)
    for game in games:
        for number, ending in enumerate(game, 1):
            by_round[number][ending] += 1
    lines = [f"{preset}: {fmean(shares):.1%} went out ({low:.1%} to {high:.1%})"]
    for number, counts in by_round.items():
        each = ", ".join(f"{count} {ending}" for ending, count in counts.most_common())
        lines.append(f"  round {number}: {each}")
    return "\n".join(lines)


def main() -> None:
    names = [preset.name for preset in PRESETS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", action="append", choices=names, help="without it, all")
    parser.add_argument("--games", type=int, default=40, help="for each preset")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    for preset in given.preset or names:
        print(report(preset, endings(preset, given.games, given.seed)), flush=True)


if __name__ == "__main__":
    main()
