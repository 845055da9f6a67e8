"""Rules 1 to 4, with jokers and `sequence_to_space`."""

from itertools import product

import pytest

from service.games.cards import DECK, RANKS
from service.games.nertz.moves import Play
from service.games.nertz.piles import fits_work, is_sequence
from tests.support.driver import cards, layout, names, nertz


def own(table):
    return table.view().board.layouts[0]


@pytest.mark.parametrize(("card", "source"), [("7S", "nertz"), ("JK", "waste"), ("7C", "work:1")])
def test_nertz_top_waste_top_and_work_top_all_play(card, source):
    table = nertz(layout("7S", "8H, 7C", waste="JK"), jokers=True)
    table.move(0, f"play {card} {source} work:0")
    assert own(table).work[0] == ("8H", card)


@pytest.mark.parametrize("source", ["nertz", "waste"])
def test_card_below_the_top_does_not_play(source):
    table = nertz(layout(work="8H", **{source: "7S 2D"}))
    assert table.refusal(0, f"play 7S {source} work:0") == "card_not_on_top"


@pytest.mark.parametrize("source", ["nertz", "waste"])
def test_empty_pile_has_nothing_to_play(source):
    assert nertz(layout(work="8H")).refusal(0, f"play 7S {source} work:0") == "pile_empty"


def test_nobody_touches_another_seats_piles():
    table = nertz(layout("2C", "8H"), layout("7S", "7C"))
    assert table.refusal(0, "play 7S nertz work:0") == "card_not_on_top"
    assert table.refusal(0, "play 7C work:0 work:1") == "card_not_in_pile"


@pytest.mark.parametrize("source", ["nertz", "waste"])
def test_next_card_shows_when_the_top_leaves(source):
    table = nertz(layout(work="8H", **{source: "3C 9D 7S"}))
    (played,) = table.move(0, f"play 7S {source} work:0")
    assert played.uncovered == getattr(own(table), f"{source}_top") == "9D"
    assert getattr(own(table), f"{source}_count") == 2


def test_server_plays_no_card_and_fills_no_space():
    table = nertz(layout("AS", "8H, 7C"))
    assert names(table.move(0, "play 7C work:1 work:0")) == ["played"]
    assert (own(table).work[1], own(table).nertz_top) == ((), "AS")


def test_work_piles_go_down_in_rank_and_alternate_in_colour():
    for card, under in product(DECK, DECK):
        one_lower = RANKS.index(under[0]) - RANKS.index(card[0]) == 1
        other_colour = (card[1] in "SC") != (under[1] in "SC")
        assert fits_work((card,), (under,)) == (one_lower and other_colour), (card, under)


@pytest.mark.parametrize(
    ("card", "under", "code"),
    [
        ("7H", "8D", "colours_must_alternate"),
        ("6S", "8D", "ranks_must_descend"),
        ("9S", "8D", "ranks_must_descend"),
        ("KS", "AD", "nothing_on_ace"),
        ("JK", "AD", "nothing_on_ace"),
    ],
)
def test_card_that_does_not_fit_is_told_why(card, under, code):
    assert nertz(layout(card, under), jokers=True).refusal(0, f"play {card} nertz work:0") == code


def test_any_card_of_a_work_pile_moves_with_everything_on_it():
    table = nertz(layout(work="9S 8H 7C 6D, 9C"))
    table.move(0, "play 8H work:0 work:1")
    assert own(table).work[:2] == (("9S",), cards("9C 8H 7C 6D"))


def test_sequence_cannot_move_onto_its_own_pile():
    assert nertz(layout(work="9S 8H")).refusal(0, "play 8H work:0 work:0") == "same_pile"


@pytest.mark.parametrize(("card", "source"), [("2C", "nertz"), ("5D", "waste"), ("8H", "work:0")])
def test_space_takes_any_single_card(card, source):
    table = nertz(layout("2C", "9S 8H", waste="5D"))
    table.move(0, f"play {card} {source} work:3")
    assert own(table).work[3] == (card,)


def test_space_takes_no_sequence():
    assert nertz(layout(work="9S 8H")).refusal(0, "play 9S work:0 work:1") == "space_takes_one_card"


def test_sequence_to_space_lets_a_space_take_a_sequence():
    table = nertz(layout(work="9S 8H 7C"), sequence_to_space=True)
    table.move(0, "play 8H work:0 work:1")
    assert own(table).work[:2] == (("9S",), ("8H", "7C"))


def test_each_empty_work_pile_is_a_legal_move():
    listed = nertz(layout("2C", "9S")).legal(0)
    targets = [move.to for move in listed if getattr(move, "card", None) == "2C"]
    assert targets == ["work:1", "work:2", "work:3"]


@pytest.mark.parametrize(
    ("pile", "card"),
    [
        ("8H", "JK"),
        ("8H JK", "6D"),
        ("JK", "QS"),
        ("JK JK", "JH"),
        ("2S", "JK"),
        ("8H JK JK", "5C"),
    ],
)
def test_joker_stands_for_any_card_on_a_work_pile(pile, card):
    table = nertz(layout(card, pile), jokers=True)
    table.move(0, f"play {card} nertz work:0")
    assert own(table).work[0] == (*cards(pile), card)


@pytest.mark.parametrize(
    ("pile", "card"),
    [("8H JK", "6S"), ("8H JK", "5D"), ("JK", "KS"), ("JK JK", "QS"), ("2S JK", "JK")],
)
def test_joker_must_leave_the_whole_pile_a_valid_sequence(pile, card):
    table = nertz(layout(card, pile), jokers=True)
    assert table.refusal(0, f"play {card} nertz work:0") == "joker_does_not_fit"


def test_moving_joker_is_bound_by_the_cards_that_lie_on_it():
    table = nertz(layout(work="JK 6D, 8S, 8H"), jokers=True)
    assert table.refusal(0, "play JK work:0 work:1") == "joker_does_not_fit"
    table.move(0, "play JK work:0 work:2")
    assert own(table).work[2] == cards("8H JK 6D")


def test_joker_piles_agree_with_trying_every_card_for_each_joker():
    def can_be_filled(pile, under=None):
        choices = DECK if pile[0] == "JK" else pile[:1]
        fitting = [card for card in choices if not under or fits_work((card,), (under,))]
        return any(len(pile) == 1 or can_be_filled(pile[1:], card) for card in fitting)

    for pile in product(cards("JK KS QH QS JC 3S 2H AS AH"), repeat=3):
        assert is_sequence(pile) == can_be_filled(pile), pile


def test_of_two_jokers_the_upper_moves_unless_count_says_otherwise():
    upper, lower = (nertz(layout(work="9S JK JK, 5H"), jokers=True) for _ in range(2))
    assert Play("JK", "work:0", "work:1", 2) in lower.legal(0)
    upper.move(0, "play JK work:0 work:1")
    lower.move(0, "play JK work:0 work:1 2")
    assert own(upper).work[:2] == (cards("9S JK"), cards("5H JK"))
    assert own(lower).work[:2] == (cards("9S"), cards("5H JK JK"))


@pytest.mark.parametrize("move", ["8H work:0 work:1 1", "8H work:0 work:1 9", "8D nertz work:1 2"])
def test_count_must_match_the_cards_that_move(move):
    table = nertz(layout("2C 8D", "9S 8H 7C, 9C"))
    assert table.refusal(0, f"play {move}") == "wrong_count"
