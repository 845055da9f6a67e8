"""CPU time of the search behind `go_down`, on the worst hands that a hill climb can find.

Run from the project's root: python -m benchmarks.go_down
"""

import argparse
import random
import time
from typing import NamedTuple

from service.games.cards import DECK, JOKER, RANKS, SUITS, Pile, card_of, without
from service.games.rummy import search
from service.games.rummy.contracts import Contract
from service.games.rummy.game import RUMMY
from service.games.rummy.melding import Melding
from service.games.rummy.presets import PRESETS
from service.games.rummy.structured import MOST_MELDS

POINTS = RUMMY.ruleset_for({}).search_points
PACK = DECK * 3 + (JOKER,) * 6
SLOW_MS = 20


class Rules(NamedTuple):
    contract: Contract
    melding: Melding


def cost_ms(hand: Pile, rules: Rules, repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        search._ways_down.cache_clear()
        start = time.process_time()
        search.ways_down(hand, rules.contract, POINTS, rules.melding)
        times.append(time.process_time() - start)
    return min(times) * 1000


def random_rules(dice: random.Random) -> Rules:
    melding = Melding(
        wild_twos=dice.random() < 0.5,
        aces=dice.choice(("high_or_low", "high")),
        wild_limit=dice.choice(("any", "half", "fewer")),
        exact=dice.random() < 0.3,
        run_gap=dice.choice((0, 0, 1, 2)),
    )
    melds = dice.randint(1, MOST_MELDS)
    runs, longest = dice.randint(0, melds), dice.choice((5, 8, min(13, melding.longest_run)))
    set_sizes = tuple(dice.randint(3, min(8, longest)) for _ in range(melds - runs))
    run_sizes = tuple(dice.randint(3, longest) for _ in range(runs))
    return Rules(Contract(set_sizes, run_sizes, 11, None, dice.random() < 0.4), melding)


def some_hand(rules: Rules, dice: random.Random) -> Pile:
    """Of any size, from few suits or all. Half start as melds, since few others go all out."""
    contract, melding = rules
    wilds = [card for card in PACK if card in melding.wilds]
    suits = SUITS[: dice.randint(1, len(SUITS))]
    pack = [card for card in DECK if card not in wilds and card[1] in suits] * dice.randint(1, 3)
    held = dice.sample(wilds, dice.randint(0, len(wilds)))
    if dice.random() < 0.5:
        size = dice.choice((contract.cards, 2 * contract.cards, len(pack)))
        return (*held, *dice.sample(pack, dice.randint(0, min(size, len(pack)))))
    wanted = []
    for size in contract.set_sizes:
        rank = dice.choice(RANKS)
        wanted += [rank + dice.choice(suits) for _ in range(size + dice.randint(0, 3))]
    for size in contract.run_sizes:
        low, suit = dice.randrange(len(RANKS)), dice.choice(suits)
        wanted += [card_of(low + step, suit) for step in range(size + dice.randint(0, 3))]
    dice.shuffle(wanted)
    return (*held, *(pack.pop(pack.index(card)) for card in wanted[len(held) :] if card in pack))


def worst_hand(rules: Rules, steps: int, dice: random.Random) -> tuple[float, Pile]:
    """From the slowest of some hands, add, drop or swap a card whenever that slows the search."""
    starts = [some_hand(rules, dice) for _ in range(1 + steps // 3)]
    hand = max(starts, key=lambda hand: cost_ms(hand, rules))
    worst = cost_ms(hand, rules, 2)
    for _ in range(steps):
        kept = dice.sample(hand, max(0, len(hand) - dice.randint(0, 1)))
        others = without(PACK, kept)
        changed = (*kept, *dice.sample(others, min(len(others), dice.randint(0, 1))))
        # A second look keeps a moment's noise from passing for a slower hand.
        if cost_ms(changed, rules) > worst and (cost := cost_ms(changed, rules)) > worst:
            worst, hand = cost, changed
    return max((cost_ms(each, rules, 3), each) for each in (hand, PACK))


def report(name: str, every: list[Rules], steps: int, dice: random.Random) -> None:
    climbs = [(*worst_hand(rules, steps, dice), rules) for rules in every]
    climbs.sort(key=lambda climb: climb[0])
    cost, hand, rules = climbs[-1]
    written = "every card" if hand == PACK else " ".join(sorted(hand))
    slow = sum(climb[0] > SLOW_MS for climb in climbs)
    print(
        f"{name}: worst {cost:.1f} ms, median {climbs[len(climbs) // 2][0]:.1f} ms, "
        f"{slow} of {len(climbs)} climbs over {SLOW_MS} ms\n"
        f"  {rules.contract!r}\n  {rules.melding!r}\n  {written}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--climbs", type=int, default=3, help="for each contract of a preset")
    parser.add_argument("--rulesets", type=int, default=100, help="random ones, a climb for each")
    parser.add_argument("--steps", type=int, default=150, help="changes tried in a climb")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for preset in PRESETS if options.climbs else ():
        ruleset = RUMMY.ruleset_for({"preset": preset.name})
        rounds = [Rules(contract, ruleset.melding) for contract in ruleset.contracts]
        report(preset.name, rounds * options.climbs, options.steps, random.Random(options.seed))
    if options.rulesets:
        dice = random.Random(options.seed)
        report("random", [random_rules(dice) for _ in range(options.rulesets)], options.steps, dice)


if __name__ == "__main__":
    main()
