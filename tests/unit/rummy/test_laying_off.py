"""Rule 7, and jokers on the table (rule 3)."""

import pytest

from service.games.rummy.moves import LayOff
from tests.support.driver import rummy

TWO_TO_KING = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"


def facing(meld, card):
    """Seat 0 is down and has drawn. Meld 0 is the other seat's."""
    table = rummy(f"{card} 2D", "KD", main="3D", melds=[f"1 {meld}", "0 set QC QH QD"])
    table.move(0, "draw main")
    return table


@pytest.mark.parametrize(
    ("meld", "move", "result"),
    [
        ("set 9S 9H JK", "9S 0", "9S 9H JK 9S"),
        ("set JK JK 9H", "9D 0 low", "JK JK 9H 9D"),
        ("set 9S 9H 9D", "JK 0", "9S 9H 9D JK"),
        ("run 5S 6S 7S 8S", "4S 0", "4S 5S 6S 7S 8S"),
        ("run 5S 6S 7S 8S", "9S 0", "5S 6S 7S 8S 9S"),
        ("run 5S 6S 7S 8S", "JK 0 low", "JK 5S 6S 7S 8S"),
        ("run 5S 6S 7S 8S", "JK 0 high", "5S 6S 7S 8S JK"),
        ("run JK JK 7S JK", "4S 0", "4S JK JK 7S JK"),
        ("run JK JK 7S JK", "9S 0", "JK JK 7S JK 9S"),
        ("run 2S 3S 4S 5S", "AS 0", "AS 2S 3S 4S 5S"),
        ("run TS JS QS KS", "AS 0", "TS JS QS KS AS"),
        ("run JK JK JK AS", "TS 0", "TS JK JK JK AS"),
        ("run AS 2S 3S 4S", "JK 0", "AS 2S 3S 4S JK"),
        ("run JS QS KS AS", "JK 0", "JK JS QS KS AS"),
        (f"run {TWO_TO_KING}", "AS 0 low", f"AS {TWO_TO_KING}"),
        (f"run AS {TWO_TO_KING}", "AS 0", f"AS {TWO_TO_KING} AS"),
    ],
)
def test_set_takes_its_rank_and_run_the_next_card_at_either_end(meld, move, result):
    table = facing(meld, move[:2])
    table.move(0, f"lay_off {move}")
    assert " ".join(table.board.melds[0].cards) == result
    assert (table.board.melds[0].owner, table.board.hands[0]) == (1, ("2D", "3D"))


@pytest.mark.parametrize(
    ("meld", "card"),
    [
        ("set 9S 9H JK", "8S"),
        ("run 5S 6S 7S 8S", "9H"),
        ("run 5S 6S 7S 8S", "TS"),
        ("run JS QS KS AS", "2S"),
        ("run AS 2S 3S 4S", "KS"),
        (f"run AS {TWO_TO_KING} AS", "JK"),
    ],
)
def test_other_cards_do_not_fit(meld, card):
    assert facing(meld, card).refusal(0, f"lay_off {card} 0") == "card_does_not_fit"


@pytest.mark.parametrize("meld", ["run 5S JK 7S 8S", "run 3S 4S 5S JK", "run JK 7S 8S 9S"])
def test_joker_in_a_run_is_never_taken_back_or_pushed_along(meld):
    assert facing(meld, "6S").refusal(0, "lay_off 6S 0") == "card_does_not_fit"


@pytest.mark.parametrize(
    ("meld", "card"), [("run 5S 6S 7S 8S", "JK"), (f"run {TWO_TO_KING}", "AS")]
)
def test_card_that_fits_both_ends_needs_one_named(meld, card):
    table = facing(meld, card)
    assert table.refusal(0, f"lay_off {card} 0") == "end_needed"
    assert {LayOff(card, 0, "low"), LayOff(card, 0, "high")} <= set(table.legal(0))


def test_named_end_must_be_one_that_fits():
    assert facing("run 5S 6S 7S 8S", "4S").refusal(0, "lay_off 4S 0 high") == "wrong_end"


def test_meld_must_exist_and_card_must_be_held():
    table = facing("set 9S 9H 9D", "9C")
    assert table.refusal(0, "lay_off 9C 2") == "no_such_meld"
    assert table.refusal(0, "lay_off 9S 0") == "card_not_held"


def test_laying_off_begins_in_the_turn_of_going_down_on_any_meld():
    table = rummy("9S 9H 9D 4S 4H 4D 9C KC", "KD", main="3D", melds=["1 set KS KH KH"])
    table.move(0, "draw main")
    assert table.refusal(0, "lay_off KC 0") == "not_down"
    table.move(0, "go_down set 9S 9H 9D, set 4S 4H 4D", "lay_off KC 0", "lay_off 9C 1")
    assert [len(meld.cards) for meld in table.board.melds] == [4, 4, 3]
