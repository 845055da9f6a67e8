"""Leaving a running game, latecomers, the host, and seats that keep the table waiting."""

import pytest

from service.table.commands import AskUndo, Join, Leave, Pause, Unpause, Vote
from tests.support.driver import HOST, INVITE, Driver, layout, names, nertz, rummy

MAIN = "2C 3C 4C 5C 6C 7C 8C 9C"


def three(**position):
    return rummy("9S", "KD", "2H", main=MAIN, **position)


def bots(table):
    return [all(player.bot for player in seat.players) for seat in table.view().seats]


def test_player_who_leaves_hands_the_seat_to_a_bot_and_sees_its_cards_no_more():
    table = three()
    assert names(table.do("p1", Leave(1))) == ["seat_left", "bot_seated"]
    assert bots(table) == [False, True, False]
    assert table.view("p1").board.hands[1].cards is None
    assert table.refusal("p1", "draw main") == "not_seated"


def test_next_human_clockwise_becomes_host():
    table = Driver("rummy").join("a").join(HOST, seat=1).join("b", "c").start()
    table.do("b", Leave(2))
    table.do(HOST, Leave(1))
    assert table.view().host == "c"
    assert table.refusal(HOST, Pause()) == "not_host"
    table.do("c", Leave(3))
    assert table.view().host == "a"


def test_game_that_all_its_humans_have_left_is_abandoned():
    table = Driver("rummy").join("a").start(bots=1)
    assert table.do("a", Leave(0))[-1].reason == "everyone_left"
    assert (table.view().status, table.view().winners) == ("abandoned", ())


def test_latecomer_takes_over_a_bots_seat_hand_and_score_with_the_invite_code():
    table = rummy("9S", "KD", "2H")
    table.do(1, Leave(1))
    table.move(0, "draw main")
    assert table.refusal("ada", Join("Ada")) == "invite_needed"
    assert names(table.do("ada", Join("Ada", invite=INVITE))) == ["seat_left", "player_seated"]
    seen = table.view("ada")
    assert (seen.you, seen.seats[1].scores, seen.board.hands[1].cards) == (1, (10,), ("KD",))


@pytest.mark.parametrize(
    ("seat", "code"), [(None, "table_full"), (0, "seat_taken"), (3, "seat_out_of_range")]
)
def test_latecomer_never_takes_a_seat_where_a_bot_only_stands_in(seat, code):
    table = three(turn_seconds=10, buys=0)
    table.wait(40)
    assert table.view().seats[0].stand_in
    assert table.refusal("ada", Join("Ada", seat, INVITE)) == code


def test_host_hands_a_seat_to_a_bot_after_it_has_kept_the_table_waiting_a_minute():
    table = three(buys=0)
    table.wait(100)
    table.move(0, "draw main", "discard 9S")
    table.wait(59.999)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"
    table.wait(0.001)
    assert table.refusal(HOST, Leave(2)) == "seat_is_active"
    assert table.do(HOST, Leave(1))[0].reason == "removed"
    assert table.refusal(HOST, Leave(1)) == "seat_is_bot"


def test_minute_of_a_silent_seat_starts_when_the_seat_on_turn_has_declined():
    table = three(discards="5H", buy_seconds=600)
    table.wait(120)
    table.move(0, "draw main")
    table.wait(59)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"
    table.move(2, "buy 5H")
    table.wait(1)
    table.do(HOST, Leave(1))
    assert bots(table) == [False, True, False]


def test_minute_starts_again_with_each_move_of_the_seat():
    table = nertz(layout(), layout(stock="2C"))
    table.wait(50)
    table.move(1, "flip")
    table.wait(59)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"
    table.wait(1)
    table.do(HOST, Leave(1))
    assert bots(table) == [False, True]


def test_seat_that_said_stuck_holds_nobody_up_until_its_vote_is_cleared():
    table = nertz(layout("AS"))
    table.move(1, "stuck")
    table.wait(120)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"
    table.move(0, "play AS nertz foundation")
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"


def test_pause_is_not_held_against_a_seat():
    table = three(turn=1)
    table.do(HOST, Pause())
    table.wait(120)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"
    table.do(HOST, Unpause())
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"


def test_seat_that_is_not_ready_keeps_the_table_waiting():
    table = rummy("9S", "KD", "2H", break_seconds=600)
    table.move(0, "draw main")
    table.move(2, "ready")
    table.wait(60)
    assert table.refusal(HOST, Leave(2)) == "seat_is_active"
    table.do(HOST, Leave(1))
    assert bots(table) == [False, True, False]


def test_seat_that_does_not_vote_on_an_undo_keeps_the_table_waiting():
    table = three(undo_seconds=600)
    table.move(0, "draw main")
    table.wait(100)
    table.do(0, AskUndo())
    table.do(2, Vote(table.view().undo.id, approve=True))
    table.wait(59)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"
    table.wait(1)
    assert table.refusal(HOST, Leave(2)) == "seat_is_active"
    assert names(table.do(HOST, Leave(1)))[-1] == "undo_applied"


def test_partner_who_leaves_is_replaced_and_the_other_plays_on():
    table = Driver("nertz", {"partners": True, "countdown_seconds": 0}, max_seats=2).start(4)
    table.do("p3", Leave(1))
    assert [player.bot for player in table.view().seats[1].players] == [False, True]
    assert names(table.move("p1", "flip")) == ["flipped"]


def test_running_game_gains_no_seat():
    table = Driver("rummy").start(2)
    assert table.refusal("ada", Join("Ada", invite=INVITE)) == "table_full"
    assert table.refusal("ada", Join("Ada", 2, INVITE)) == "seat_out_of_range"


def test_hosts_partner_is_the_next_human():
    table = Driver("nertz", {"partners": True}, max_seats=2).start(3)
    table.do(HOST, Leave(0))
    assert table.view().host == "p2"


def test_minute_is_counted_rightly_after_an_earlier_pause():
    table = three(buys=0)
    table.do(HOST, Pause())
    table.wait(1000)
    table.do(HOST, Unpause())
    table.wait(100)
    table.move(0, "draw main", "discard 9S")
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"
