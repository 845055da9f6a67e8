"""The search behind `go_down` under house rules, against one that tries every meld in turn."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from service.games.cards import DECK, JOKER, card_of, without
from service.games.errors import Refusal
from service.games.rummy.contracts import Contract
from service.games.rummy.going_down import laid, require_kinds
from service.games.rummy.melding import Melding
from service.games.rummy.moves import GoDown, Group
from service.games.rummy.search import ways_down
from tests.support.driver import cards
from tests.unit.rummy.contracts import PRINTED

PACK = DECK * 3 + (JOKER,) * 6


def contract_of(sets=(), runs=(), all_out=False):
    return Contract(tuple(sets), tuple(runs), 11, None, all_out)


def checked_ways(hand, contract, melding):
    """Fails unless the table would accept each, with every run as it is written."""
    ways = ways_down(hand, contract, PRINTED.points, melding)
    for way in ways:
        require_kinds(way, contract, 1)
        assert Counter(card for meld in way.melds for card in meld.cards) <= Counter(hand)
        melds = laid(0, way, len(hand), contract, melding)
        assert [meld.cards for meld in melds] == [meld.cards for meld in way.melds]
    return ways


def every_meld(naturals, wilds, kind, length, melding):
    """Its natural cards, and for a run its suit and its lowest and highest rank."""
    if kind == "set":
        places = [([card for card in naturals if card[0] == r], None) for r in "A23456789TJQK"]
    else:
        places = [
            ([card_of(low + n, suit) for n in range(length)], (suit, low, low + length - 1))
            for suit in {card[1] for card in naturals}
            for low in range(melding.lowest, 16 - length)
        ]
    for fitting, place in places:
        held = sorted((Counter(fitting) & Counter(naturals)).elements())
        for wild in range(min(wilds, melding.most_wilds(length)) + 1):
            for used in set(combinations(held, length - wild)):
                yield used, place


def fewest_wilds(hand, contract, melding):
    """None if the hand has no way down."""
    wanted = [(kind, size) for kind in ("run", "set") for size in contract.sizes(kind)]

    def close(one, other):
        between = max(one[1] - other[2], other[1] - one[2]) - 1
        return one[0] == other[0] and between < melding.run_gap

    @cache
    def fits(index, naturals, wilds, runs):
        if index == len(wanted):
            return not (contract.all_out and (naturals or wilds))
        kind, size = wanted[index]
        longest = len(naturals) + wilds - sum(size for _, size in wanted[index + 1 :])
        if melding.exact and not contract.all_out:
            longest = size
        for length in range(size, longest + 1):
            for used, place in every_meld(naturals, wilds, kind, length, melding):
                apart = (place,) if place and melding.run_gap else ()
                if apart and any(close(place, other) for other in runs):
                    continue
                left = without(naturals, used)
                if fits(index + 1, left, wilds - length + len(used), runs + apart):
                    return True
        return False

    naturals = tuple(sorted(card for card in hand if card not in melding.wilds))
    wilds = len(hand) - len(naturals)
    tries = [wilds] if contract.all_out else range(wilds + 1)
    return next((n for n in tries if fits(0, naturals, n, ())), None)


def random_melding(dice):
    return Melding(
        wild_twos=dice.random() < 0.4,
        aces=dice.choice(["high_or_low", "high_or_low", "high"]),
        wild_limit=dice.choice(["any", "half", "fewer"]),
        exact=dice.random() < 0.3,
        run_gap=dice.choice([0, 0, 1, 2]),
    )


def random_contract(dice, most_cards, all_out):
    while True:
        melds = dice.randint(1, 5)
        runs, longest = dice.randint(0, melds), dice.choice([3, 4, 5, 8, 12])
        sizes = [dice.randint(3, longest) for _ in range(melds)]
        if sum(sizes) <= most_cards:
            return contract_of([min(8, size) for size in sizes[runs:]], sizes[:runs], all_out)


def melded_hand(dice, contract, melding):
    """Melds in few suits, so that they compete for cards. Some may break a rule or lack a card."""
    pack, hand, suits = list(PACK), [], "SHDC"[: dice.randint(1, 4)]
    wanted = []
    for size in contract.set_sizes:
        rank = dice.choice([1, 3, 5, 6, 7, 13])
        wanted += [card_of(rank, dice.choice(suits)) for _ in range(size + dice.choice([0, 0, 1]))]
    for size in contract.run_sizes:
        length = min(melding.longest_run, size + dice.choice([0, 0, 1, 2]))
        low, suit = dice.randint(melding.lowest, 15 - length), dice.choice(suits)
        wanted += [card_of(low + n, suit) for n in range(length)]
    wild_share = dice.choice([0.1, 0.3, 0.5])
    for card in wanted:
        wilds = [each for each in pack if each in melding.wilds]
        choices = [card] if card in pack else pack
        if dice.random() < 0.1:
            choices = [each for each in pack if each[1] in suits] or pack
        elif wilds and dice.random() < wild_share:
            choices = wilds
        hand.append(pack.pop(pack.index(dice.choice(choices))))
    return tuple(hand)


def agrees_with_brute_force(dice, most_cards, all_out):
    melding, contract = random_melding(dice), random_contract(dice, most_cards, all_out)
    hand = melded_hand(dice, contract, melding)
    ways, fewest = checked_ways(hand, contract, melding), fewest_wilds(hand, contract, melding)
    used = {sum(c in melding.wilds for meld in way.melds for c in meld.cards) for way in ways}
    assert used == (set() if fewest is None else {fewest}), (hand, contract, melding)
    return bool(ways)


@pytest.mark.parametrize("all_out", [False, True])
def test_search_finds_a_way_with_the_fewest_wilds_exactly_when_brute_force_does(all_out):
    dice = random.Random(all_out)
    found = sum(agrees_with_brute_force(dice, 10, all_out) for _ in range(200))
    assert 40 < found < 170


def planted_hand(dice, contract, melding):
    """Just the cards of a legal way down, with many wilds in it. None if they came out illegal."""
    suits, near = "SHDC"[: dice.randint(1, 4)], dice.randint(3, 9)
    wilds = [card for card in PACK if card in melding.wilds]
    dice.shuffle(wilds)
    groups = []
    for kind in ("set", "run"):
        for size in contract.sizes(kind):
            extra = 0 if melding.exact and not contract.all_out else dice.choice([0, 0, 1, 2, 3])
            length = min(size + extra, melding.longest_run)
            if kind == "set":
                rank = dice.choice([1, near, near + 1, near + 2])
                meld = [card_of(rank, dice.choice("SHDC" + suits)) for _ in range(length)]
            else:
                low, suit = dice.randint(melding.lowest, 15 - length), dice.choice(suits)
                meld = [card_of(low + n, suit) for n in range(length)]
            most = min(len(wilds), melding.most_wilds(length))
            for place in dice.sample(range(length), dice.choice([most, dice.randint(0, most)])):
                meld[place] = wilds.pop()
            groups.append(Group(kind, tuple(meld)))
    hand = tuple(card for group in groups for card in group.cards)
    try:
        laid(0, GoDown(tuple(groups)), len(hand), contract, melding)
    except Refusal:
        return None
    return hand if Counter(hand) <= Counter(PACK) else None


def finds_a_planted_way(dice, all_out):
    hand = None
    while not hand:
        melding, contract = random_melding(dice), random_contract(dice, 60, all_out)
        hand = planted_hand(dice, contract, melding)
    if not all_out:
        hand += tuple(dice.sample(without(PACK, hand), dice.choice([0, 0, 0, 10, 70])))
    assert checked_ways(hand, contract, melding), (hand, contract, melding)


@pytest.mark.parametrize("all_out", [False, True])
def test_search_finds_a_way_planted_in_a_hand_too_large_for_brute_force(all_out):
    dice = random.Random(all_out)
    for _ in range(300):
        finds_a_planted_way(dice, all_out)


def best(hand, contract, **melding):
    ways = checked_ways(cards(hand), contract, Melding(**melding))
    return [" ".join(meld.cards) for meld in ways[0].melds] if ways else None


def test_limit_on_wilds_may_call_for_a_longer_run_which_exact_melds_forbid():
    hand, contract = "3S 4S JK JK JK 8S 9S", contract_of(runs=[4])
    assert best(hand, contract, wild_limit="fewer") == [hand]
    assert best(hand, contract, wild_limit="fewer", exact=True) is None


def test_run_gives_up_a_card_that_a_set_needs_under_the_limit():
    found = best("5S 6S 7S 8S 7H JK JK", contract_of([3], [4]), wild_limit="fewer")
    assert found == ["7H 7S JK", "5S 6S JK 8S"]


def test_lengthening_keeps_the_gap_between_runs():
    low, high = best("3S 4S 5S 6S 7S 8S 9S TS JS", contract_of(runs=[3, 3]), run_gap=2)
    assert len(cards(low) + cards(high)) == 7


def test_two_sets_may_share_a_rank():
    found = best("9S 9S 9H 9H 9D 9D 9C", contract_of([3, 3], all_out=True))
    assert sorted(len(cards(meld)) for meld in found) == [3, 4]


def test_wild_that_costs_most_to_keep_is_the_one_laid():
    assert best("9S 9H 2C JK", contract_of([3]), wild_twos=True) == ["9H 9S JK"]


def test_all_out_run_may_reach_from_ace_to_ace_and_no_further():
    hand, contract = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS", contract_of([], [4], True)
    assert best(hand, contract) == [hand]
    assert best(f"{hand} JK", contract) is None


def test_run_may_be_longer_only_because_sets_need_its_cards():
    found = best("5S 6S 7S 8S 6H 7H JK JK JK JK", contract_of([3, 3], [3]), wild_limit="half")
    assert found == ["6H 6S JK", "7H 7S JK", "5S JK JK 8S"]
