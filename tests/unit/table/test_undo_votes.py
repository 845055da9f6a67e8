"""Who may ask for an undo, and who decides."""

import pytest

from service.table import prospects, schedule
from service.table.commands import AskUndo, Leave, Pause, Unpause, Vote
from service.table.events import UndoVoted
from service.table.times import timestamp
from service.table.undo_view import undo_view
from tests.support.driver import EPOCH, HOST, Driver, names, rummy


def moved(**options):
    """Three seats, and seat 1 has drawn."""
    table = rummy("9S", "KD", "2H", main="2C 3C", turn=1, **options)
    table.move(1, "draw main")
    return table


def asked(**options):
    table = moved(**options)
    table.do(1, AskUndo(reason="A slip"))
    return table


def vote(table, who, approve=True):
    return names(table.do(who, Vote(table.table.undos[-1].id, approve)))


def record(table):
    return undo_view(table.table, table.table.undos[-1])


def test_under_consent_every_other_seat_must_approve():
    table = asked()
    assert table.view().waiting_for == (0, 2)
    assert vote(table, 2) == ["undo_voted"]
    assert [prospects.waits_for(table.table, f"p{n}") for n in range(3)] == [True, False, False]
    assert vote(table, 0) == ["undo_voted", "undo_applied"]
    assert (table.board.hands[1], table.view().undo) == (("KD",), None)


def test_one_no_rejects_the_request_and_leaves_the_board():
    table = asked()
    board = table.board
    vote(table, 0)
    assert vote(table, 2, approve=False) == ["undo_voted", "undo_rejected"]
    assert (table.board, record(table).status, record(table).reverted) == (board, "rejected", ())


def test_each_other_seat_votes_once_on_the_open_request():
    table = asked()
    yes = Vote(table.view().undo.id, approve=True)
    assert table.refusal(1, yes) == "own_undo"
    assert table.refusal("stranger", yes) == "not_seated"
    assert table.refusal(0, Vote(1, approve=True)) == "no_such_undo"
    vote(table, 0)
    assert table.refusal(0, yes) == "already_voted"
    vote(table, 2)
    assert table.refusal(2, yes) == "undo_closed"


def test_while_a_request_is_open_moves_and_other_requests_are_refused():
    table = asked()
    assert table.legal(1) == []
    assert table.refusal(1, "discard KD") == table.refusal(0, AskUndo()) == "undo_open"


def test_request_lapses_after_undo_seconds_and_the_clocks_have_stood_still():
    table = asked(undo_seconds=40, turn_seconds=10)
    assert table.view().deadline.kind == "undo"
    assert table.wait(39.999) == []
    assert names(table.wait(0.001)) == ["undo_lapsed"]
    assert (record(table).status, schedule.due(table.table)) == ("lapsed", table.now + 10_000)


@pytest.mark.parametrize("order", [[Pause(), AskUndo()], [AskUndo(), Pause()]])
def test_request_does_not_run_out_in_a_pause(order):
    table = moved()
    for action in order:
        table.wait(10)
        table.do(HOST if action == Pause() else 1, action)
    assert table.wait(1000) == []
    table.do(HOST, Unpause())
    assert schedule.due(table.table) - table.now == (30_000 if order[0] == Pause() else 20_000)


def test_bots_approve_at_once_and_rest_during_the_vote():
    table = moved()
    table.do(2, Leave(2))
    assert names(table.do(1, AskUndo())) == ["undo_requested", "undo_voted"]
    assert (table.view().waiting_for, schedule.next_bot(table.table)) == ((0,), None)
    assert names(table.do(0, Leave(0)))[-1] == "undo_applied"


def test_stand_in_approves_like_a_bot():
    table = rummy("9S", "KD", main="2C 3C 4C 5C 6C", turn=1, turn_seconds=10)
    table.wait(10)
    table.move(0, "draw main", "discard 9S")
    table.wait(10)
    assert names(table.do(0, AskUndo()))[-1] == "undo_applied"


def test_either_partner_votes_for_the_seat_and_a_bot_partner_does_not():
    table = Driver("nertz", {"partners": True, "countdown_seconds": 0}, max_seats=3).start(
        5, bots=1
    )
    table.move("p0", "flip", AskUndo())
    yes = Vote(table.view().undo.id, approve=True)
    assert table.refusal("p3", yes) == "own_undo"
    vote(table, "p4")
    assert table.refusal("p1", yes) == "already_voted"
    assert table.view().waiting_for == (2,)


@pytest.mark.parametrize(("approve", "status"), [(True, "applied"), (False, "rejected")])
def test_under_host_the_host_alone_decides(approve, status):
    table = asked(undo="host")
    assert table.view().waiting_for == (0,)
    assert table.refusal(2, Vote(table.view().undo.id, approve)) == "not_host"
    vote(table, HOST, approve)
    assert record(table).status == status


def test_hosts_own_request_needs_no_vote_only_under_host():
    for mode, status in (("host", "applied"), ("consent", "open")):
        table = rummy("9S", "KD", main="2C", undo=mode)
        table.move(HOST, "draw main", AskUndo())
        assert record(table).status == status
        assert {event.undo for event in table.events(UndoVoted)} <= {record(table).id}


def test_host_with_no_seat_decides_and_bots_have_no_say():
    table = Driver("nertz", {"undo": "host", "countdown_seconds": 0}).join("ada").start(bots=1)
    assert names(table.move("ada", "flip", AskUndo())) == ["flipped", "undo_requested"]
    assert (prospects.waits_for(table.table, HOST), table.view().waiting_for) == (True, ())
    assert table.refusal(HOST, AskUndo()) == "not_seated"
    assert vote(table, HOST) == ["undo_voted", "undo_applied"]


def test_under_off_there_is_no_undo():
    assert moved(undo="off").refusal(1, AskUndo()) == "undo_off"


def test_seat_has_three_requests_a_round_whatever_becomes_of_them():
    table = rummy("9S", "KD", main="2C")
    table.move(0, "draw main")
    for _ in range(3):
        table.do(0, AskUndo())
        table.wait(30)
    assert table.refusal(0, AskUndo()) == "undos_used_up"
    table.do(1, AskUndo(table.table.current.first_seq))
    vote(table, 0, approve=False)
    table.move(0, "discard 9S")
    table.move(1, "draw main")
    table.wait(15)
    table.move(1, "draw discard")
    assert names(table.do(0, AskUndo(table.table.current.first_seq))) == ["undo_requested"]


def test_request_lapses_when_the_game_is_abandoned():
    table = asked()
    table.do(HOST, Pause())
    assert names(table.wait(30 * 86_400)) == ["undo_lapsed", "game_abandoned"]


def test_record_says_who_asked_why_and_when_and_who_voted_how():
    table = asked()
    for seat in (2, 0):
        table.wait(1)
        vote(table, seat, approve=seat == 2)
    seen = record(table)
    first, second = timestamp(EPOCH + 1000), timestamp(EPOCH + 2000)
    assert (seen.seat, seen.player, seen.reason) == (1, "p1", "A slip")
    assert (seen.asked_at, seen.closed_at) == (timestamp(EPOCH), second)
    votes = [(vote.seat, vote.player, vote.approve, vote.at) for vote in seen.votes]
    assert votes == [(2, "p2", True, first), (0, "p0", False, second)]


def test_partners_share_their_seats_three_requests():
    table = Driver("nertz", {"partners": True, "countdown_seconds": 0}, max_seats=2).start(3)
    for player in ("p0", "p2", "p0"):
        table.move(player, "flip", AskUndo())
        table.wait(30)
    assert table.refusal("p2", AskUndo()) == "undos_used_up"


def test_clocks_stand_still_from_the_request_to_the_last_vote():
    table = asked(turn_seconds=10)
    for seat in (0, 2):
        table.wait(4)
        vote(table, seat, approve=seat == 0)
    assert schedule.due(table.table) == table.now + 10_000
