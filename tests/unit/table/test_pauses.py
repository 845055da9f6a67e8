"""The host's pause, and the automatic one after an idle Nertz round."""

import pytest

from service.table import schedule
from service.table.commands import Leave, Pause, Unpause
from tests.support.driver import HOST, Driver, layout, names, nertz, rummy


def test_pause_refuses_moves_until_the_host_goes_on():
    table = rummy("9S", "KD", main="2C", turn_seconds=90)
    table.do(HOST, Pause())
    seen = table.view(0)
    assert (seen.paused, seen.legal_moves, seen.deadline, seen.waiting_for) == (True, [], None, ())
    assert table.refusal(0, "draw main") == "paused"
    assert table.refusal(1, Unpause()) == "not_host"
    table.do(HOST, Unpause())
    assert names(table.move(0, "draw main")) == ["drew"]


def test_pausing_or_going_on_twice_changes_nothing():
    table = rummy("9S", "KD")
    assert names(table.move(HOST, Pause(), Pause(), Unpause(), Unpause())) == ["paused", "unpaused"]


@pytest.mark.parametrize(
    ("kind", "make", "moves"),
    [
        ("countdown", lambda: nertz(layout(), countdown_seconds=10), []),
        ("stuck", lambda: nertz(layout(), stuck_seconds=10), []),
        ("turn", lambda: rummy("9S", "KD", main="2C", turn_seconds=10), []),
        ("buy", lambda: rummy("9S", "KD", main="2C", discards="5H", buy_seconds=10), ["draw main"]),
        ("break", lambda: rummy("9S", "KD", break_seconds=10), ["draw main"]),
    ],
)
def test_every_clock_stands_still_in_a_pause(kind, make, moves):
    table = make()
    table.move(0, *moves)
    for _ in range(2):
        table.wait(2)
        table.do(HOST, Pause())
        assert table.wait(1000) == []
        table.do(HOST, Unpause())
    assert schedule.deadline(table.table) == schedule.Deadline(kind, table.now + 6000)


def test_table_pauses_when_no_human_moved_in_a_whole_nertz_round():
    table = nertz(layout(), target_score=100, stuck_seconds=10)
    assert names(table.wait(3600))[-2:] == ["round_ended", "paused"]
    assert table.view().pause_reason == "idle_round"
    table.do(1, Unpause())
    table.wait(15)
    assert (table.view().round, table.view().paused) == (2, False)


def test_bots_moves_do_not_keep_an_idle_table_going():
    table = Driver("nertz", {"target_score": 100}).start(1, bots=1)
    while table.view().status == "playing":
        table.run_due()
    assert table.view().paused


def test_one_move_by_one_human_keeps_the_table_going():
    table = nertz(layout(), target_score=100, stuck_seconds=10)
    table.move(1, "stuck")
    assert names(table.wait(10))[-1] == "round_ended"


def test_round_that_is_dealt_with_no_break_is_not_taken_for_an_idle_one():
    table = nertz(layout(), target_score=100, break_seconds=0)
    assert names(table.move(0, "call_nertz")) == ["nertz_called", "round_ended", "layouts_dealt"]


def test_idle_round_pauses_before_the_next_deal_even_with_no_break():
    table = nertz(layout(), target_score=100, break_seconds=0, stuck_seconds=10)
    assert names(table.wait(10))[-2:] == ["round_ended", "paused"]
    assert names(table.do(1, Unpause())) == ["unpaused", "layouts_dealt"]


def test_rummy_round_with_no_human_move_is_left_to_the_stand_ins():
    table = rummy("9S", "KD", turn_seconds=10)
    assert names(table.wait(10))[-1] == "round_ended"


def test_table_of_bots_never_pauses():
    table = Driver("nertz", {"target_score": 20, "nertz_size": 1}).start(bots=2, delay_ms=50)
    while table.view().round < 2:
        assert "paused" not in names(table.run_due())


def test_game_with_no_event_for_thirty_days_is_abandoned():
    table = rummy("9S", "KD", turn_seconds=90)
    table.do(HOST, Pause())
    assert table.wait(30 * 86_400 - 0.001) == []
    assert [event.reason for event in table.wait(0.001)] == ["idle"]
    assert (table.view().status, table.view().paused) == ("abandoned", False)
    assert schedule.due(table.table) is None


def test_idle_round_pauses_the_table_only_once():
    table = nertz(layout(), target_score=100, stuck_seconds=10)
    table.wait(10)
    table.do(0, Unpause())
    assert names(table.do(1, Leave(1))) == ["seat_left", "bot_seated"]
