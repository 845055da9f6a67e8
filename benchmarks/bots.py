"""CPU time of a bot's decision, with building its view and taking in new events.

Run from the project's root: python -m benchmarks.bots
"""

import argparse
import time
from statistics import median, quantiles

from service.games.game import AnyGame, Move
from service.games.registry import GAMES
from service.table.commands import Level
from service.table.opening import Plan
from service.table.state import Table
from workers.arena.playout import Entrant, Mover, play
from workers.bots.bot import SeatedBot
from workers.bots.registry import BOTS

SEATS = 4


def decision_ms(game: AnyGame, level: Level, decisions: int, *, cold: bool) -> list[float]:
    """A cold bot is new for each decision, as when another worker takes over its table."""
    make, times = BOTS[game.name][level], list[float]()

    def take_seat(seat: int) -> Mover:
        kept = SeatedBot(make, seat)

        def timed(table: Table) -> Move:
            start = time.process_time()
            move = (SeatedBot(make, seat) if cold else kept).move(table)
            times.append((time.process_time() - start) * 1000)
            return move

        return timed

    while len(times) < decisions:
        play(Plan(game, {}), [Entrant(level, level, take_seat)] * SEATS, f"timed-{len(times)}")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=10_000, help="for each figure, at least")
    decisions = parser.parse_args().decisions
    headings = ("median ms", "p99", "worst", "cold p99")
    print(" " * 14 + "".join(f"{heading:>12}" for heading in headings))
    for game in GAMES.values():
        for level in BOTS[game.name]:
            warm, cold = (decision_ms(game, level, decisions, cold=each) for each in (False, True))
            p99, cold_p99 = (quantiles(times, n=100)[-1] for times in (warm, cold))
            figures = (median(warm), p99, max(warm), cold_p99)
            print(f"{game.name:7}{level:7}" + "".join(f"{each:12.2f}" for each in figures))


if __name__ == "__main__":
    main()
