"""Rules 5, 6, 8 and 9."""

import pytest

from service.games.errors import Refusal
from service.games.rummy.moves import GoDown
from tests.support.driver import cards, names, rummy

SETS = ["set 9S 9H 9D", "set 4S 4H 4C", "set KS KH KD"]
RUNS = ["run 2C 3C 4C 5C", "run 5H 6H 7H 8H", "run TD JD QD KD"]
CONTRACTS = {1: (2, 0), 2: (1, 1), 3: (0, 2), 4: (3, 0), 5: (2, 1), 6: (1, 2), 7: (0, 3)}


def drawn(hand, **position):
    table = rummy(hand, "AC AD", main="6S 7S", **position)
    table.move(0, "draw main")
    return table


def holding(melds):
    return " ".join(meld[4:] for meld in melds)


def test_turn_is_a_draw_and_a_discard_and_passes_to_the_left():
    table = rummy("9S", "KD", "2H", main="2C 3C 4C", turn=2, buys=0)
    table.move(2, "draw main")
    assert (table.board.hands[2], table.view().board.phase) == (("2H", "4C"), "play")
    table.move(2, "discard 2H")
    seen = table.view()
    assert (seen.board.turn, seen.board.phase, seen.board.discard_top) == (0, "draw", "2H")
    assert seen.waiting_for == (0,)


def test_draw_may_take_the_top_discard():
    table = rummy("9S", "KD", main="2C", discards="4H 5H")
    (taken,) = table.move(0, "draw discard")
    assert table.board.hands[0] == ("9S", "5H")
    assert table.view().board.discard_top == taken.uncovered == "4H"


def test_empty_discard_pile_cannot_be_drawn_from():
    table = rummy("9S", "KD", main="2C")
    assert table.view().board.discard_top is None
    assert table.refusal(0, "draw discard") == "discard_pile_empty"


@pytest.mark.parametrize("move", ["draw main", "discard KD", "lay_off KD 0", "go_down"])
def test_only_the_seat_on_turn_plays(move):
    assert rummy("9S", "KD", main="2C").refusal(1, move) == "not_your_turn"


@pytest.mark.parametrize("move", ["discard 9S", "lay_off 9S 0", "go_down"])
def test_turn_begins_with_a_draw(move):
    assert rummy("9S", "KD", main="2C").refusal(0, move) == "draw_first"


def test_turn_has_one_draw():
    assert drawn("9S").refusal(0, "draw main") == "already_drawn"


@pytest.mark.parametrize("card", ["JK", "5H"])
def test_any_card_may_be_discarded_even_a_joker_or_the_one_just_taken(card):
    table = rummy("JK 9S", "KD", main="2C", discards="5H")
    table.move(0, "draw discard", f"discard {card}")
    assert table.board.discards == (card,)


def test_discard_must_be_held():
    assert drawn("9S").refusal(0, "discard AC") == "card_not_held"


@pytest.mark.parametrize("number", CONTRACTS)
def test_each_round_takes_exactly_its_contract(number):
    table = drawn(holding(SETS + RUNS), round=number)
    for sets in range(4):
        for runs in range(4):
            if (sets, runs) != CONTRACTS[number]:
                move = "go_down " + ",".join(SETS[:sets] + RUNS[:runs])
                assert table.refusal(0, move) == "wrong_contract"
    sets, runs = CONTRACTS[number]
    table.move(0, "go_down " + ",".join(RUNS[:runs] + SETS[:sets]))
    seen = table.view().board
    assert [meld.kind for meld in seen.melds] == ["run"] * runs + ["set"] * sets
    assert (seen.contract.sets, seen.contract.runs) == (sets, runs)
    assert [hand.down for hand in seen.hands] == [True, False]


def test_wrong_contract_teaches_the_right_one():
    with pytest.raises(Refusal, match="Round 2 needs one set and one run; this is two sets"):
        drawn(holding(SETS), round=2).move(0, f"go_down {SETS[0]}, {SETS[1]}")


@pytest.mark.parametrize(
    ("number", "melds"),
    [
        (1, ["set 9S 9H 9D 9C JK", "set 4S 4H 4C 4D"]),
        (1, ["set 9S 9H 9D", "set 9S 9H 9C"]),
        (3, ["run 2C 3C 4C 5C", "run 6C 7C 8C 9C TC"]),
        (3, ["run 2C 3C 4C 5C", "run 2C 3C 4C 5C"]),
    ],
)
def test_melds_may_be_long_share_a_rank_or_suit_and_touch(number, melds):
    table = drawn(holding(melds), round=number)
    table.move(0, "go_down " + ",".join(melds))
    assert [meld.cards for meld in table.board.melds] == [cards(meld[4:]) for meld in melds]
    assert table.board.hands[0] == ("7S",)


def test_one_card_cannot_serve_two_melds():
    table = drawn("9S 9H JK 4S 4H")
    assert table.refusal(0, "go_down set 9S 9H JK, set 4S 4H JK") == "card_not_held"


def test_one_bad_meld_refuses_the_whole_contract():
    table = drawn("9S 9H 9D 4S 4H 5H")
    assert table.refusal(0, "go_down set 9S 9H 9D, set 4S 4H 5H") == "set_mixes_ranks"


def test_no_further_melds_after_going_down():
    table = drawn(holding(SETS), melds=["0 set 2S 2H 2D"])
    assert table.refusal(0, f"go_down {SETS[0]}, {SETS[1]}") == "already_down"
    assert not any(isinstance(move, GoDown) for move in table.legal(0))


def test_going_down_is_listed_exactly_when_the_hand_holds_the_contract():
    for hand, possible in (("9S 9H 9D 7H JK", True), ("9S 9H 9D 8H JK", False)):
        assert any(isinstance(move, GoDown) for move in drawn(hand).legal(0)) == possible


@pytest.mark.parametrize(
    ("hand", "melds", "moves"),
    [
        ("9S 9H 9D 7H 7D", [], ["go_down set 9S 9H 9D, set 7H 7D 7S"]),
        ("7H", ["0 set 7D 7C 7C"], ["lay_off 7H 0", "lay_off 7S 0"]),
        ("2H", ["0 set 7D 7C 7C"], ["lay_off 7S 0", "discard 2H"]),
    ],
)
def test_round_ends_at_once_by_whichever_move_empties_a_hand(hand, melds, moves):
    table = drawn(hand, melds=melds)
    assert names(table.move(0, *moves))[len(moves) :] == ["round_ended"]
    assert (table.view().round_result, table.table.totals) == ("went_out", (0, 40))
    assert (table.view().board.turn, table.view().board.offer) == (0, None)
