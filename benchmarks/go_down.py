"""CPU time of the search behind `go_down`, on the worst hands that a hill climb can find.

Run from the project's root: python -m benchmarks.go_down
"""

import argparse
import random
import time

from service.games.cards import DECK, JOKER, Pile
from service.games.rummy import search
from service.games.rummy.contracts import Contract
from service.games.rummy.game import RUMMY

RULESET = RUMMY.ruleset_for({})
PACK = DECK * 3 + (JOKER,) * 6
KINDS = {
    "18, six jokers": (18, 6),
    "21 (three buys)": (21, 0),
    "40 (prepared)": (40, 0),
    "162 (every card)": (len(PACK), 0),
}
"""A hand's size, and the jokers that it holds at least."""


def cost_ms(hand: Pile, contract: Contract, repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        search._ways_down.cache_clear()
        start = time.process_time()
        search.ways_down(hand, contract, RULESET.search_points)
        times.append(time.process_time() - start)
    return min(times) * 1000


def worst_hand(contract: Contract, size: int, jokers: int, steps: int, dice: random.Random) -> Pile:
    """Swap one card at a time with the rest of the pack, and keep a swap that slows the search."""
    pack = list(PACK[: len(PACK) - jokers])
    dice.shuffle(pack)
    free = size - jokers

    def hand() -> Pile:
        return (*pack[:free], *(JOKER,) * jokers)

    worst = cost_ms(hand(), contract, 2)
    for _ in range(steps if free < len(pack) else 0):
        held, spare = dice.randrange(free), dice.randrange(free, len(pack))
        pack[held], pack[spare] = pack[spare], pack[held]
        # A second look keeps a moment's noise from passing for a slower hand.
        if cost_ms(hand(), contract) > worst and (cost := cost_ms(hand(), contract, 2)) > worst:
            worst = cost
        else:
            pack[held], pack[spare] = pack[spare], pack[held]
    return hand()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--climbs", type=int, default=3, help="for each contract and kind of hand")
    parser.add_argument("--steps", type=int, default=300, help="swaps tried in a climb")
    options = parser.parse_args()
    dice, results = random.Random(1), []
    print(f"{'Worst ms, by cards in hand':28}" + "".join(f"{kind:>18}" for kind in KINDS))
    for contract in RULESET.contracts:
        row = f"{contract!s:28}"
        for size, jokers in KINDS.values():
            hands = [
                worst_hand(contract, size, jokers, options.steps, dice)
                for _ in range(options.climbs)
            ]
            cost, hand = max((cost_ms(hand, contract, 5), hand) for hand in hands)
            results.append((cost, str(contract), " ".join(sorted(hand))))
            row += f"{cost:18.2f}"
        print(row, flush=True)
    cost, name, written = max(results)
    print(f"\nWorst: {cost:.1f} ms, for {name} in {written}")


if __name__ == "__main__":
    main()
