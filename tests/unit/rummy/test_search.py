"""The search behind `go_down`, against one that tries every choice of cards."""

import random
from functools import cache
from itertools import combinations

import pytest

from service.games.rummy.search import ways_down
from tests.support.driver import cards, house_rules, rummy
from tests.unit.rummy.contracts import CONTRACTS, PRINTED

ACE_TO_ACE = "A23456789TJQKA"


@cache
def is_meld(kind, group):
    naturals = [card for card in group if card != "JK"]
    ranks = {card[0] for card in naturals}
    if kind == "set":
        return len(ranks) == 1
    if len({card[1] for card in naturals}) != 1 or len(ranks) < len(naturals):
        return False
    starts = range(len(ACE_TO_ACE) - len(group) + 1)
    return any(ranks <= set(ACE_TO_ACE[start : start + len(group)]) for start in starts)


@cache
def holds(hand, melds):
    """Melds of every length are tried, since the search rests on the shortest being enough."""
    if not melds:
        return True
    fewest = [size for _, size in melds]
    for size in range(fewest[0], len(hand) - sum(fewest[1:]) + 1):
        for group in set(combinations(hand, size)):
            if is_meld(melds[0][0], group):
                rest = list(hand)
                for card in group:
                    rest.remove(card)
                if holds(tuple(rest), melds[1:]):
                    return True
    return False


def close_hand(dice, size):
    """Few ranks and suits, often around the Ace, so that melds compete for the same cards."""
    start, span = dice.randrange(13), dice.randint(3, 9)
    ranks = (ACE_TO_ACE[:13] * 2)[start : start + span]
    pack = [rank + suit for rank in ranks for suit in "SHD"[: dice.randint(2, 3)]] * 2
    jokers = min(size, dice.choice([0, 1, 1, 2, 3, 4, 6]))
    return tuple(sorted(dice.sample(pack, min(len(pack), size - jokers)) + ["JK"] * jokers))


@pytest.mark.parametrize("number", range(1, len(CONTRACTS) + 1))
def test_search_finds_a_way_exactly_when_brute_force_does(number):
    contract, dice, outcomes = CONTRACTS[number - 1], random.Random(number), []
    melds = tuple((kind, size) for kind in ("run", "set") for size in contract.sizes(kind))
    for _ in range(150):
        hand = close_hand(dice, contract.cards + dice.randint(0, 2))
        ways = ways_down(hand, contract, PRINTED.points, PRINTED.melding)
        assert bool(ways) == holds(hand, melds), hand
        outcomes.append(bool(ways))
        for way in ways:
            with house_rules("rummy", contracts=(contract,)):
                table = rummy(" ".join(hand), "2C", main="3C", jokers=6)
            table.move(0, "draw main", way)
            assert [meld.cards for meld in table.board.melds] == [meld.cards for meld in way.melds]
    assert 15 < sum(outcomes) < 135


def best(hand, number):
    way = ways_down(cards(hand), PRINTED.contract(number), PRINTED.points, PRINTED.melding)[0]
    return [" ".join(meld.cards) for meld in way.melds]


def test_first_way_leaves_the_fewest_points():
    assert best("2S 2H 2D KS KH KD AS AH AD", 1) == ["AD AH AS", "KD KH KS"]


def test_ways_take_every_natural_card_that_fits_and_spare_the_jokers():
    assert best("9C 9H 9D 9D 3S 4S 5S 6S 7S JK", 2) == ["9C 9D 9D 9H", "3S 4S 5S 6S 7S"]


def test_joker_stands_for_a_held_card_that_another_meld_needs():
    assert best("5S 6S 6S 7S 8S 8S 9S JK", 3) in (
        ["5S 6S 7S 8S", "6S JK 8S 9S"],
        ["5S 6S JK 8S", "6S 7S 8S 9S"],
    )


def test_joker_is_not_taken_for_a_jack():
    assert best("JS JH JD 2S 2H 2D JK", 1) == ["2D 2H 2S", "JD JH JS"]


def test_two_runs_may_be_the_same_cards_from_two_decks():
    assert best("5S 6S 7S 8S 5S 6S 7S 8S", 3) == ["5S 6S 7S 8S"] * 2
