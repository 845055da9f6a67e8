"""A hint never advises what a review would remark on, and its reason is true."""

import pytest

from tests.support.driver import layout, nertz, rummy
from workers.coach.advising import advise

MAIN = "2D 3D 6D 8D 4S"
FIVES = ["1 set 5S 5H 5D"]


@pytest.fixture
def hint(expert_plays):
    """The hint for seat 0, if the expert's move is the one given."""
    return lambda table, move: advise(expert_plays(table, move).table, 0)


@pytest.mark.parametrize(
    ("move", "text"),
    [
        ("discard QC", "Discard Q♣: it goes with no other card in your hand."),
        ("discard JK", "Discard Q♣: it goes with no other card in your hand."),
    ],
)
def test_a_discard(hint, move, text):
    table = rummy("9S 9H KS KH QC JK", "QD", main=MAIN)
    table.move(0, "draw main")
    found = hint(table, move)
    assert (found.move, found.text) == (table.parse("discard QC"), text)


@pytest.mark.parametrize(
    ("card", "move", "text"),
    [
        ("KD", "draw discard", "Take K♦ from the discard pile: it completes your contract."),
        ("KD", "draw main", "Take K♦ from the discard pile: it completes your contract."),
        ("3C", "draw main", "Draw from the main pile: 3♣ brings your contract no nearer."),
    ],
)
def test_a_draw(hint, card, move, text):
    assert hint(rummy("9S 9H 9D KS KH 2C 6C", "QD", main=MAIN, discards=card), move).text == text


def test_a_way_out_is_given_a_move_at_a_time(hint):
    table, texts = rummy("9S 9H 9D KS KH KD 5C", "QD", main=MAIN, melds=FIVES), []
    table.move(0, "draw main")
    while table.table.status == "playing":
        found = hint(table, "discard 4S")
        texts.append(found.text)
        table.do(0, found.move)
    assert texts == [
        "Go down with 9♦ 9♥ 9♠ and K♦ K♥ K♠: you can then go out in this turn.",
        "Lay off 5♣ on 5♠ 5♥ 5♦: you can then go out in this turn.",
        "Discard 4♠: it is your last card, so you go out.",
    ]


@pytest.mark.parametrize(
    ("top", "move", "text"),
    [
        ("KC", "flip", "Flip: no card can score or leave your Nertz pile now."),
        (
            "AS",
            "flip",
            "Play A♠ from your Nertz pile to a foundation: "
            "it scores a point and lets you call Nertz.",
        ),
        (
            "KC",
            "play 8H work:3 work:0",
            "Play 8♥ from its work pile onto 9♣: it makes a place for K♣ from your Nertz pile.",
        ),
    ],
)
def test_a_move_of_nertz(hint, top, move, text):
    assert hint(nertz(layout(top, "9C, 9H, 9D, 8H", "2C 3C")), move).text == text


@pytest.mark.parametrize(
    ("hand", "melds", "text"),
    [
        (
            "9S 9H 9D KS KH KD QC",
            FIVES,
            "Discard Q♣: your contract stays whole without it, "
            "and P1 cannot lay off on melds that you keep in hand.",
        ),
        (
            "5C QC",
            ["0 set 5S 5H 5D"],
            "Lay off 5♣ on 5♠ 5♥ 5♦: it takes five points out of your hand.",
        ),
    ],
    ids=[
        "the contract",
        "but not a card for a set",
    ],
)
def test_a_discard_says_why_a_play_is_held_back(hint, hand, melds, text):
    table = rummy(hand, "QD JD 7C", main=MAIN, melds=melds)
    table.move(0, "draw main")
    assert hint(table, "discard QC").text == text


def test_a_second_copy_of_a_card_that_fits_is_not_said_to_fit_no_meld(hint):
    table = rummy("8H 8H", "QD JD 7C", main=MAIN, melds=["0 run 4H 5H 6H 7H"])
    table.move(0, "draw main")
    assert "fits no meld" not in hint(table, "discard 8H").text


def test_a_card_that_only_others_may_swap_in_fits_no_meld(hint):
    melds = ["0 run TC JC JK KC"]
    table = rummy("QC 7D", "QD JD 7C", main=MAIN, melds=melds, swap="before_down")
    table.move(0, "draw main")
    assert hint(table, "discard QC").text.startswith("Discard Q♣: it fits no meld")


def test_a_low_card_is_taken_in_place_of_a_high_one(hint):
    table = rummy("9S 9H 8S 8H KC", "QD", main=MAIN, discards="2C", melds=FIVES)
    assert hint(table, "draw discard").text == (
        "Take 2♣ from the discard pile: it counts two points against you, "
        "and you can give up K♣, which counts ten points."
    )


@pytest.mark.parametrize("all_out", [False, True])
def test_a_buy_completes_no_contract_that_must_also_take_the_cards_that_come_with_it(hint, all_out):
    contracts = [{"sets": [3, 3], "all_out": all_out}]
    hands = ("9S 9H 9D KS KH", "QD", "JD")
    table = rummy(*hands, main=MAIN, discards="KD", turn=1, contracts=contracts)
    assert ("completes your contract" in hint(table, "buy KD").text) is not all_out


@pytest.mark.parametrize(
    ("top", "rivals", "why"),
    [
        (
            "AS",
            "KD",
            "A♠ would score a point, but would start a foundation that your rivals can use too",
        ),
        ("AS", "2S", "A♠ would score a point, but would let P1 play 2♠"),
        (
            "3H",
            "KD",
            "3♥ would score a point, but while it stays on its work pile you can build on it",
        ),
    ],
)
def test_a_flip_past_a_point_says_why(hint, top, rivals, why):
    layouts = layout("KC", f"9C, 9H, 9D, {top}", "2C 3C"), layout(rivals, "KS, KH, KC, 7D")
    table = nertz(*layouts, foundations=[("H", [1, 1])])
    assert hint(table, "flip").text == f"Flip: {why}."


@pytest.mark.parametrize(
    ("work", "stock", "waste", "why"),
    [
        ("9C, 9H, 9D, 9S", "2C", "8H", "8♥ could go onto 9♣, but would cover it and not score"),
        ("9C, 9H, 9D, 9S", "2C", "3C", "none of your cards that are face up has a place now"),
        (
            "9C, 9H, 9D, 9S",
            "",
            "3C",
            "no card that your flips show has a place now, but a rival's play may make one",
        ),
    ],
    ids=["a card for a work pile", "cards not yet seen", "nothing new"],
)
def test_a_flip_that_leaves_no_point_says_why(hint, work, stock, waste, why):
    assert hint(nertz(layout("KC", work, stock, waste)), "flip").text.endswith(f": {why}.")


def test_a_card_goes_to_a_space_to_bare_one_that_scores(hint):
    table = nertz(layout("KC", "3H 2S, 9H, 9D,", "2C"), foundations=[("H", [1, 1])])
    assert hint(table, "play 2S work:0 work:3").text == (
        "Play 2♠ from its work pile to an empty work pile: it frees 3♥ for a foundation."
    )


def test_a_joker_is_discarded_for_its_points(hint):
    table = rummy("9S 8H KS QC 7C JK", "QD", main=MAIN, melds=FIVES)
    table.move(0, "draw main")
    assert hint(table, "discard JK").text == (
        "Discard Joker: P1 is down with one card left and you are three cards short of the "
        "contract, so it may well count 50 points against you."
    )


@pytest.mark.parametrize(
    ("hand", "melds", "round", "why"),
    [
        ("KS KH 9S 9H 2C", FIVES, 1, "sheds more points than 2♣, which you could spare"),
        ("KS QS JS 8H 9H 7H 5S", [], 3, "you keep 5♠, which could be part of another way to it"),
        ("KS KH 4H 4D", [], 1, "so would any other"),
    ],
)
def test_a_discard_that_sets_the_contract_back_says_what_it_gains(hint, hand, melds, round, why):
    table = rummy(hand, "QD JD 7C", main=MAIN, melds=melds, round=round)
    table.move(0, "draw main")
    assert hint(table, "discard KS").text.endswith(f"back by a card, but {why}.")


def test_a_buy_for_a_second_plan_is_not_said_to_bring_the_contract_nearer(hint):
    table = rummy("9S 9H KS KH QC 7C", "QD", "JD", main=MAIN, discards="7D", turn=1)
    assert hint(table, "buy 7D").text == (
        "Buy 7♦: it goes with your 7♣, and gives you another way to the contract."
    )


def test_a_seat_with_nothing_to_decide_gets_none():
    table = rummy("9S 9H", "QD", main=MAIN)
    assert advise(table.table, 1) is None
