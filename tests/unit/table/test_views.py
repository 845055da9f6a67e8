"""What each audience is told about the table, also between two events of one command."""

import msgspec

from service.table import prospects, schedule
from service.table.audience import PUBLIC, Audience
from service.table.commands import CLOCK, AskUndo, Join, Leave, Ready, Tick
from service.table.show import show
from service.table.view import view
from tests.support.driver import HOST, INVITE, Driver, rummy


def awaited(table):
    return [who for who in ("p0", "p1", "stranger") if prospects.waits_for(table.table, who)]


def test_events_hide_the_seed_the_invite_the_entropy_and_the_position():
    position = {"hands": [["9S"], ["KD"]]}
    table = Driver("rummy", {}, position, seed="secret-seed", entropy="secret-salt")
    table.do("ada", Join("Ada", entropy="secret-pepper"))
    text = msgspec.json.encode([show(step, PUBLIC) for step in table.steps]).decode()
    assert [word for word in ("secret", INVITE, "9S", "Ada") if word in text] == ["Ada"]


def test_replay_from_a_seat_has_its_hand_and_moves_but_not_the_invite():
    table = rummy("9S", "KD")
    seen = view(table.table, Audience(seat=1))
    assert ([hand.cards for hand in seen.board.hands], seen.invite) == (
        [None, ("KD",)],
        msgspec.UNSET,
    )
    table.move(0, "draw main")
    table.move(0, "ready")
    assert [view(table.table, Audience(seat=n)).legal_moves for n in (0, 1)] == [[], [Ready()]]


def test_between_two_events_of_a_command_nobody_is_awaited_or_may_move():
    table = rummy("9S", "KD", main="2C")
    table.move(0, "draw main", "discard 9S")
    seen = view(table.steps[-2].table, Audience("p0"))
    assert (seen.legal_moves, seen.waiting_for) == ([], ())
    assert [record.action is not None for record in table.records[-2:]] == [True, False]


def test_last_round_is_followed_by_no_break():
    table = rummy("9S", "KD", rounds=1)
    table.move(0, "draw main")
    seen = view(table.steps[-2].table, PUBLIC)
    assert (seen.round_result, seen.status, seen.deadline) == ("nothing_to_draw", "playing", None)


def test_abandoned_game_shows_its_hands_and_has_no_clock():
    table = rummy("9S", "KD", turn_seconds=10)
    table.do("p1", Leave(1))
    table.do("p0", Leave(0))
    assert [hand.cards for hand in table.view().board.hands] == [("9S",), ("KD",)]
    assert schedule.deadline(table.table) is None
    assert table.command(CLOCK, Tick()) == []


def test_game_waits_for_the_player_on_turn_or_for_those_who_decide_an_undo():
    for mode, then in (("consent", ["p1"]), ("host", ["p0"])):
        table = rummy("9S", "KD", main="2C", undo=mode)
        assert awaited(table) == ["p0"]
        table.move(HOST, "draw main", "discard 9S")
        assert awaited(table) == ["p1"]
        table.do(HOST, AskUndo())
        assert awaited(table) == then
