"""Rules 10 to 14, `buys` and `buy_seconds`."""

from itertools import permutations, product

import pytest

from service.games.rummy.moves import Allow, Buy, Disallow, Draw, Pass
from tests.support.driver import cards, names, rummy

HANDS = ("9S 9H", "KD QD", "2H 3H", "6S 7S")
MAIN = "TC 9C 8C 7C 6C 5C 4C 3C 2C"


def offered(**position):
    """Four seats. Seat 0 is on turn, and the first up-card, 5H, is on offer."""
    return rummy(*HANDS, main=MAIN, discards="4H 5H", **position)


def discarded(**position):
    """Seat 3 has discarded 6S, and seat 0 is on turn."""
    table = rummy(*HANDS, main=MAIN, turn=3, **position)
    table.move(3, "draw main", "discard 6S")
    return table


def gained(table):
    return [" ".join(hand[2:]) for hand in table.board.hands]


def test_first_up_card_is_on_offer_to_every_seat_the_dealer_too():
    table = offered()
    offer = table.view().board.offer
    assert (offer.card, offer.id) == ("5H", table.table.seq)
    assert table.legal(0) == [Draw("main"), Draw("discard")]
    assert table.legal(3) == [Buy("5H", offer.id), Pass("5H", offer.id)]


def test_buyer_takes_the_card_and_two_extras_before_the_seat_on_turn_draws():
    table = offered()
    table.move(1, "buy 5H")
    assert gained(table) == ["", "", "", ""]
    happened = names(table.move(0, "draw main"))
    assert happened == ["draw_deferred", "bought", "extras_taken", "drew"]
    assert gained(table) == ["4C", "5H 2C 3C", "", ""]
    assert table.board.buys_left == (2, 1, 2, 2)


def test_line_leaves_out_the_seat_that_discarded():
    table = discarded()
    assert table.refusal(3, "buy 6S") == "own_discard"
    table.move(0, "draw main")
    assert table.view().waiting_for == (1, 2)


def test_line_leaves_out_seats_with_no_buys_but_never_the_seat_on_turn():
    table = offered(buys_left=[0, 0, 1, 0])
    assert table.refusal(1, "pass 5H") == "no_buys_left"
    table.move(2, "buy 5H")
    table.move(0, "disallow 5H")
    assert gained(table) == ["5H", "", "", ""]


def test_seat_that_is_down_may_still_buy():
    table = offered(melds=["1 set AS AH AD"])
    table.move(1, "buy 5H")
    table.move(0, "allow 5H")
    assert gained(table)[1] == "5H 2C 3C"


def test_line_runs_clockwise_from_the_seat_on_turn():
    table = offered(turn=2)
    for seat in (1, 0):
        table.move(seat, "buy 5H")
    table.move(2, "allow 5H")
    assert table.view().waiting_for == (3,)
    table.move(3, "pass 5H")
    assert gained(table) == ["5H 2C 3C", "", "", ""]


@pytest.mark.parametrize("wants", list(product([False, True], repeat=3)))
def test_seat_order_decides_whatever_the_order_of_the_answers(wants):
    moves = ["draw main", *("buy 5H" if want else "pass 5H" for want in wants)]
    expected = ["2C", "", "", ""]
    if any(wants):
        expected[0], expected[wants.index(True) + 1] = "4C", "5H 2C 3C"
    for order in permutations(range(4)):
        table = offered()
        for seat in order:
            if table.board.offer:
                table.move(seat, moves[seat])
        assert gained(table) == expected, order


@pytest.mark.parametrize(("first", "second"), list(product(["buy", "pass"], repeat=2)))
def test_answer_is_binding(first, second):
    table = offered()
    table.move(2, f"{first} 5H")
    assert table.refusal(2, f"{second} 5H") == "already_answered"


@pytest.mark.parametrize("move", ["draw discard", "draw main", "discard 9S"])
def test_seat_on_turn_is_bound_by_declining(move):
    table = offered()
    table.move(0, "draw main")
    assert table.refusal(0, move) == "offer_undecided"


@pytest.mark.parametrize("answer", ["buy", "pass"])
def test_seat_on_turn_draws_and_does_not_buy(answer):
    assert offered().refusal(0, f"{answer} 5H") == "on_turn_draws"


@pytest.mark.parametrize("answer", ["allow", "disallow"])
def test_allow_and_disallow_need_a_request_from_further_along_the_line(answer):
    table = offered()
    assert table.refusal(0, f"{answer} 5H") == "nobody_asked"
    table.move(2, "buy 5H")
    assert table.refusal(3, f"{answer} 5H") == "nobody_asked"
    assert [type(move) for move in table.legal(1)] == [Buy, Pass, Allow, Disallow]


@pytest.mark.parametrize("move", ["draw discard", "disallow 5H"])
def test_seat_on_turn_takes_the_card_as_its_draw_with_no_extras(move):
    table = offered()
    table.move(2, "buy 5H")
    assert table.move(0, move)[-1].uncovered == "4H"
    assert (gained(table), table.board.buys_left) == (["5H", "", "", ""], (2, 2, 2, 2))
    assert (table.view().board.phase, table.view().board.offer) == ("play", None)


def test_seat_that_disallows_must_buy_and_the_seat_that_lost_pays_nothing():
    table = offered()
    table.move(2, "buy 5H")
    table.move(1, "disallow 5H")
    table.move(0, "allow 5H")
    assert (gained(table), table.board.buys_left) == (["", "5H 2C 3C", "", ""], (2, 1, 2, 2))


def test_after_an_allow_the_seat_waits_and_then_makes_its_own_draw():
    table = offered()
    table.move(2, "buy 5H")
    table.move(0, "allow 5H")
    seen = table.view().board
    assert (seen.phase, seen.offer.asked, seen.offer.declined) == ("buying", (2,), (0,))
    table.move(1, "allow 5H")
    assert (table.view().board.phase, gained(table)[0]) == ("draw", "")
    assert table.legal(0) == [Draw("main")]


def test_after_a_buy_the_next_card_is_not_on_offer_and_the_buyer_plays_nothing():
    table = offered()
    table.move(1, "buy 5H")
    table.move(0, "allow 5H")
    assert table.refusal(0, "draw discard") == "must_draw_from_main"
    assert table.refusal(2, "buy 4H") == "no_offer"
    assert table.refusal(1, "discard 5H") == "not_your_turn"


def test_card_that_everyone_declines_stays_on_the_pile():
    table = offered()
    table.move(0, "draw main")
    happened = [event for seat in (3, 1, 2) for event in table.do(seat, "pass 5H")]
    assert names(happened)[3:] == ["offer_declined", "drew"]
    assert table.board.discards == cards("4H 5H")
    assert table.refusal(1, "buy 5H") == "no_offer"


def test_late_answer_does_not_land_on_the_next_offer():
    table = offered()
    old = table.view().board.offer.id
    table.move(0, "draw discard", "discard 5H")
    assert table.refusal(2, f"buy 5H {old}") == "stale_offer"
    assert table.refusal(2, "buy 4H") == "stale_offer"


def test_silent_seats_decline_buy_seconds_after_the_offer_opened():
    table = offered(buy_seconds=8)
    table.wait(3)
    table.move(0, "draw main")
    table.move(2, "pass 5H")
    assert table.view().deadline.kind == "buy"
    assert table.wait(4.999) == []
    happened = table.wait(0.001)
    assert names(happened) == ["offer_timed_out", "offer_declined", "drew"]
    assert happened[0].seats == (1, 3)


@pytest.mark.parametrize("request_", ["buy", "disallow"])
def test_each_request_starts_the_wait_again(request_):
    table = offered()
    table.move(0, "draw main")
    table.wait(4)
    table.move(3, "buy 5H")
    table.wait(4)
    table.move(2, f"{request_} 5H")
    assert table.wait(4.999) == []
    table.wait(0.001)
    assert gained(table) == ["4C", "", "5H 2C 3C", ""]


def test_offer_stays_open_for_as_long_as_the_seat_on_turn_thinks():
    table = offered()
    assert table.wait(60) == []
    table.move(1, "buy 5H")
    assert table.view().board.offer.asked == (1,)


def test_draw_does_not_wait_once_the_time_to_buy_has_passed():
    table = offered()
    table.wait(5)
    assert names(table.move(0, "draw main"))[-1] == "drew"


def test_draw_does_not_wait_when_nobody_else_has_a_say():
    assert names(offered(buys=0).move(0, "draw main")) == ["drew"]


def test_seat_has_only_so_many_buys_a_round():
    table = offered(buys=1)
    table.move(2, "buy 5H")
    table.move(0, "draw main")
    table.move(1, "pass 5H")
    table.move(0, "discard 9S")
    assert table.refusal(2, "buy 9S") == "no_buys_left"


def test_answer_after_buy_seconds_does_not_close_the_offer_for_the_seat_on_turn():
    table = offered()
    table.wait(60)
    assert names(table.move(1, "pass 5H")) == ["offer_answered"]


def test_table_waits_for_the_seat_on_turn_until_it_declines_and_then_it_has_no_move():
    table = offered()
    assert table.view().waiting_for == (0,)
    table.move(0, "draw main")
    assert (table.view().waiting_for, table.legal(0)) == ((1, 2, 3), [])


def test_other_seats_have_no_move_once_the_seat_on_turn_has_drawn():
    table = offered()
    table.move(0, "draw discard")
    assert table.legal(1) == []
