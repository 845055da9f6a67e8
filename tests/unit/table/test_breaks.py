"""The break between rounds, the end of a game, and the caps."""

import pytest

from service.table import schedule
from service.table.commands import AddBot, AskUndo, Leave, Pause, Ready, Unpause
from tests.support.driver import HOST, Driver, layout, names, nertz, rummy


def on_break(**options):
    table = rummy("9S", "KD", "2H", **options)
    table.move(0, "draw main")
    return table


def test_break_shows_the_board_as_it_ended_and_takes_only_ready():
    table = on_break()
    seen = table.view(0)
    assert (seen.status, seen.round, seen.legal_moves) == ("break", 1, [Ready()])
    assert [hand.cards for hand in seen.board.hands] == [("9S",), ("KD",), ("2H",)]
    assert table.refusal(0, "draw main") == "on_break"


def test_next_round_is_dealt_after_break_seconds():
    table = on_break(break_seconds=20)
    assert table.wait(19.999) == []
    assert names(table.wait(0.001)) == ["hands_dealt"]
    assert table.refusal(0, "ready") == "not_on_break"


def test_break_of_no_seconds_deals_at_once():
    assert on_break(break_seconds=0).view().round == 2


def test_break_ends_early_when_every_human_is_ready():
    table = on_break()
    table.do(2, Leave(2))
    table.move(0, "ready")
    assert (table.view().waiting_for, table.legal(0)) == ((1,), [])
    assert table.refusal(0, "ready") == "already_ready"
    assert names(table.move(1, "ready")) == ["player_ready", "hands_dealt"]


def test_break_ends_when_the_last_human_who_is_not_ready_leaves():
    table = on_break()
    table.move(0, "ready")
    table.move(1, "ready")
    assert names(table.do(2, Leave(2)))[-1] == "hands_dealt"


def test_both_partners_must_be_ready():
    options = {"partners": True, "target_score": 9, "countdown_seconds": 0}
    table = Driver("nertz", options, {"layouts": [{}, {}]}).start(3)
    table.move("p0", "call_nertz", "ready")
    table.move("p1", "ready")
    assert (table.view().waiting_for, table.legal("p0"), table.legal("p2")) == ((0,), [], [Ready()])


@pytest.mark.parametrize(("delay_ms", "length"), [(0, 0), (200, 1000), (9000, 15_000)])
def test_with_no_human_a_break_lasts_five_bot_pauses_at_most(delay_ms, length):
    table = Driver("rummy", {}, {"hands": [["9S"], ["KD"]]}).start(bots=2, delay_ms=delay_ms)
    table.run_due()
    ended_at = table.now
    if table.view().round == 1:
        table.run_due()
    assert (table.view().round, table.now - ended_at) == (2, length)


@pytest.mark.parametrize(
    "action", ["ready", "draw main", Pause(), Leave(0), AskUndo(), AddBot("easy")]
)
def test_finished_game_takes_no_command(action):
    table = on_break(rounds=1)
    assert (table.legal(0), table.view().waiting_for, schedule.due(table.table)) == ([], (), None)
    assert table.refusal(HOST, action) == "game_over"


def test_round_that_reaches_its_cap_is_scored_as_it_lies():
    table = nertz(layout("KS", stock="2C"), target_score=100)
    table.amend(events_a_round=10)
    table.move(0, *["flip"] * 8)
    assert names(table.move(0, "flip")) == ["flipped", "round_ended"]
    seen = table.view()
    assert (seen.status, seen.round_result, table.table.totals) == ("break", "event_cap", (-2, -2))


def test_cap_closes_an_open_undo_request():
    table = nertz(layout(stock="2C"))
    table.amend(events_a_round=3)
    table.move(0, "flip")
    assert names(table.do(0, AskUndo()))[1:] == ["undo_lapsed", "round_ended", "game_finished"]


@pytest.mark.parametrize("moves", [[], ["draw main"]])
def test_game_that_reaches_its_cap_is_finished_with_the_scores_so_far(moves):
    table = rummy("9S", "KD")
    table.move(0, *moves)
    table.amend(events_a_game=table.table.seq + 2)
    assert names(table.do(HOST, Pause())) == ["paused"]
    table.do(HOST, Unpause())
    assert (table.view().status, table.view().winners) == ("finished", (0,))


def test_lobby_that_reaches_the_cap_is_abandoned():
    table = Driver("rummy")
    table.amend(events_a_game=3)
    table.join("p0", "p1")
    assert (table.view().status, table.events()[-1].reason) == ("abandoned", "event_cap")


def test_winner_is_judged_on_all_the_rounds():
    table = rummy("JK JK JK JK AS AS AH AH AD AD AC AC", "2C")
    table.move(0, "draw main")
    table.wait(15)
    table.amend(events_a_game=table.table.seq + 1)
    table.move(1, "draw discard")
    first, second = table.view().seats
    assert first.scores[-1] < second.scores[-1]
    assert table.view().winners == (1,)


def test_cap_lets_the_last_command_run_its_course():
    table = rummy("9S", "KD", main="2C 3C 4C", discards="5H")
    table.amend(events_a_round=3)
    table.move(1, "buy 5H")
    happened = names(table.move(0, "allow 5H"))
    assert happened == ["offer_answered", "bought", "extras_taken", "round_ended"]
