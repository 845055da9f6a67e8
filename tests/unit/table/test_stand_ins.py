"""A bot stands in for a player who misses turns (Rummy rule 17)."""

import pytest

from service.games.errors import Refusal
from service.table import schedule
from service.table.commands import Leave, Resume, Unpause
from tests.support.driver import HOST, names, rummy

MAIN = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC"


def slow(**options):
    return rummy("9S", "KD", main=MAIN, turn=1, turn_seconds=10, **options)


def take_turn(table, seat):
    table.move(seat, "draw main")
    table.move(seat, f"discard {table.board.hands[seat][-1]}")


def away(**options):
    """A bot stands in at seat 1, which is on turn."""
    table = slow(**options)
    for _ in range(2):
        assert not table.view().seats[1].stand_in
        table.wait(10)
        take_turn(table, 0)
    assert table.view().seats[1].stand_in
    return table


def test_after_two_missed_turns_in_a_row_a_bot_plays_the_seat():
    table = away()
    table.run_due()
    by = table.records[-1].by
    assert (by.kind, by.seat, by.player) == ("stand_in", 1, "p1")
    assert table.view().seats[1].stand_in


def test_turn_that_the_player_finishes_breaks_the_row():
    table = slow()
    table.wait(10)
    for seat in (0, 1, 0):
        take_turn(table, seat)
    table.wait(10)
    assert not table.view().seats[1].stand_in


def test_going_out_breaks_the_row():
    table = rummy("9S", "9H", main="9C 2C 3C", melds=["1 set 9S 9H 9D"], turn=1, turn_seconds=10)
    table.wait(10)
    take_turn(table, 0)
    table.move(1, "draw main", "lay_off 9C 0", "lay_off 9H 0")
    assert (table.view().status, table.table.seats[1].missed_turns) == ("break", 0)


@pytest.mark.parametrize("move", ["resume", "draw main"])
def test_player_takes_the_seat_back_with_a_move_or_with_resume(move):
    table = away()
    assert Resume() in table.legal(1)
    assert names(table.move(1, move))[0] == "stand_in_ended"
    assert schedule.next_bot(table.table) is None
    assert table.refusal(1, "resume") == "no_stand_in"


def test_refused_move_does_not_take_the_seat_back():
    table = away()
    assert table.refusal(1, "discard KD") == "draw_first"
    assert table.view().seats[1].stand_in


def test_player_who_is_back_has_two_turns_to_miss_again():
    table = away()
    table.move(1, "resume")
    table.wait(10)
    assert not table.view().seats[1].stand_in


def test_stand_in_that_comes_too_late_is_refused():
    table = away()
    late = schedule.next_bot(table.table).by
    table.move(1, "resume")
    with pytest.raises(Refusal) as raised:
        table.command(late, table.parse("draw main"))
    assert raised.value.code == "no_stand_in"


def test_host_may_hand_a_seat_with_a_stand_in_to_a_bot_at_once():
    table = away()
    table.do(HOST, Leave(1))
    seat = table.view().seats[1]
    assert (seat.players[0].bot, seat.stand_in) == (True, False)


def test_break_waits_for_no_stand_in_and_gives_a_player_who_is_back_a_full_minute():
    table = away(break_seconds=600)
    while table.view().status == "playing":
        table.run_due() if table.board.turn.seat else take_turn(table, 0)
    assert table.view().waiting_for == (0,)
    table.wait(120)
    table.move(1, "resume")
    assert table.view().waiting_for == (0, 1)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"


def test_table_pauses_when_bots_stand_in_for_all_its_humans_and_any_of_them_goes_on():
    table = slow()
    assert names(table.wait(3600))[-2:] == ["stand_in_began", "paused"]
    assert table.view().pause_reason == "all_away"
    assert table.refusal("stranger", Unpause()) == "not_host"
    assert names(table.do(1, Unpause())) == ["unpaused"]
    assert [seat.stand_in for seat in table.view().seats] == [True, True]


def test_table_of_stand_ins_pauses_again_at_the_end_of_the_round():
    table = slow()
    table.wait(3600)
    table.do(1, Unpause())
    while not table.view().paused:
        table.run_due()
    assert (table.view().status, table.view().round) == ("break", 1)


def test_table_pauses_when_its_last_present_human_leaves():
    table = away()
    assert names(table.do(0, Leave(0)))[-2:] == ["host_changed", "paused"]


def test_break_ends_when_everyone_without_a_stand_in_is_ready():
    table = away()
    while table.view().status == "playing":
        table.run_due() if table.board.turn.seat else take_turn(table, 0)
    assert names(table.move(0, "ready")) == ["player_ready", "hands_dealt"]


def test_row_of_missed_turns_carries_into_the_next_round():
    table = rummy("9S", "KD", main="2C 9C", melds=["0 set 9S 9H 9D"], turn=1, turn_seconds=10)
    table.wait(10)
    table.move(0, "draw discard", "lay_off 9C 0", "lay_off 9S 0")
    table.wait(15)
    table.move(0, "draw discard")
    table.move(0, f"discard {table.board.hands[0][0]}")
    table.wait(10)
    assert table.view().seats[1].stand_in


def test_slow_bot_gets_no_stand_in():
    table = slow()
    table.do(1, Leave(1))
    table.wait(30)
    assert (table.table.seats[1].missed_turns, table.view().seats[1].stand_in) == (2, False)
