"""Claiming the host's role, and the table's patience."""

import pytest

from service.games.registry import VERSIONS
from service.table.commands import AskUndo, ClaimHost, Join, Leave, Pause, Start, StayHost, Unpause
from service.table.times import timestamp
from tests.support.driver import HOST, INVITE, Driver, layout, names, nertz, rummy

DAY = 86_400


def lobby(game="rummy", **options):
    return Driver(game, {"open": False} | options).join("p0", "p1", "p2", invite=INVITE)


def three(**options):
    return rummy("9S 9H", "KD QD", "2H 3H", main="8C 7C 6C 5C 4C 3C 2C", **options)


def paused():
    table = three(turn=1)
    table.do(HOST, Pause())
    return table


def voting():
    table = three(turn=1, undo="host", undo_seconds=600)
    table.move(1, "draw main")
    table.do(1, AskUndo())
    return table


@pytest.mark.parametrize("waiting", [lobby, three, paused, voting])
def test_a_claim_passes_one_patience_later(waiting):
    table = waiting()
    table.do("p1", ClaimHost())
    claim = table.view().host_claim
    assert (claim.player, claim.at) == ("p1", timestamp(table.now + 60_000))
    assert table.wait(59.999) == []
    assert names(table.wait(0.001)) == ["host_changed"]
    seen = table.view()
    assert (seen.host, seen.host_claim, seen.former_hosts) == ("p1", None, (HOST,))


@pytest.mark.parametrize(
    ("waiting", "act"),
    [
        (lobby, StayHost()),
        (lobby, Start()),
        (lobby, Join("Again")),
        (three, "draw main"),
        (paused, Pause()),
        (paused, Unpause()),
        (paused, ClaimHost()),
    ],
)
def test_any_act_of_the_host_ends_a_claim(waiting, act):
    table = waiting()
    table.do("p1", ClaimHost())
    assert names(table.do(HOST, act))[-1] == "host_claim_ended"
    assert table.view().host_claim is None
    assert "host_changed" not in names(table.wait(61))


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: three(turn=1), "host_not_awaited"),
        (lambda: lobby(open=True), "no_claims"),
        (lambda: three(broadcast_seconds=30), "no_claims"),
        (lambda: lobby(VERSIONS["rummy", 1]), "no_claims"),
    ],
)
def test_where_no_claim_is_taken(make, code):
    assert make().refusal("p1", ClaimHost()) == code


def test_one_claim_at_a_time_three_a_player_and_none_for_a_stranger():
    table = lobby()
    assert table.refusal("stranger", ClaimHost()) == "not_seated"
    for _ in range(3):
        table.do("p1", ClaimHost())
        assert table.do("p1", ClaimHost()) == []
        assert table.refusal("p2", ClaimHost()) == "claim_open"
        table.do(HOST, StayHost())
    assert table.refusal("p1", ClaimHost()) == "claims_used_up"
    assert names(table.do("p2", ClaimHost())) == ["host_claimed"]


def test_a_claim_goes_with_its_claimant():
    table = lobby()
    table.do("p1", ClaimHost())
    table.do("p1", Leave(1))
    assert (table.view().host_claim, table.wait(61)) == (None, [])


def test_a_claim_passes_at_once_if_a_bot_stands_in_for_the_host():
    table = Driver("rummy", {"turn_seconds": 10}).start(2)
    while not table.table.seats[0].stand_in:
        table.wait(5)
    assert names(table.do("p1", ClaimHost())) == ["host_claimed", "host_changed"]
    assert table.view().host == "p1"


def deposed_and_removed(table):
    table.do("p1", ClaimHost())
    table.wait(60)
    table.do("p1", Leave(0))
    return table


def test_a_host_who_lost_the_role_takes_it_back_with_the_seat():
    table = deposed_and_removed(three(latecomers="never"))
    assert names(table.do(HOST, ClaimHost())) == ["host_changed", "seat_left", "player_seated"]
    seen = table.view(HOST)
    assert (seen.host, seen.you, seen.former_hosts) == (HOST, 0, ())
    assert names(table.do("p1", ClaimHost())) == ["host_claimed"]


@pytest.mark.parametrize("waiting", [lobby, three])
def test_a_host_who_lost_the_role_needs_no_code_for_their_seat(waiting):
    table = deposed_and_removed(waiting())
    table.do(HOST, Join("Back"))
    assert (table.view(HOST).you, table.view().host) == (0, "p1")


def test_but_needs_it_for_any_other_seat():
    table = deposed_and_removed(three())
    table.do("p2", Leave(2))
    assert table.refusal(HOST, Join("Back", 2)) == "invite_needed"


def test_the_first_host_outranks_those_who_claimed_after():
    table = lobby()
    for player in ("p1", "p2"):
        table.do(player, ClaimHost())
        table.wait(60)
    assert table.view().former_hosts == ("p0", "p1")
    table.do(HOST, ClaimHost())
    assert (table.view().host, table.view().former_hosts) == (HOST, ())


@pytest.mark.parametrize(
    ("turn", "patience"), [(None, 60), (300, 60), (301, 301), (3 * DAY, 3 * DAY)]
)
def test_a_long_turn_limit_is_the_patience_of_a_running_game(turn, patience):
    assert lobby(turn_seconds=turn).view().patience_seconds == 60
    table = three(turn=1, turn_seconds=turn)
    assert table.view().patience_seconds == patience
    table.now += 1000 * patience - 1
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"
    table.now += 1
    assert names(table.do(HOST, Leave(1))) == ["seat_left", "bot_seated"]


def racing():
    return nertz(layout("KD", "KS", stock="2C"), layout("AS KH", "QS", stock="5C 6C", waste="AH"))


def flip_for(table, seconds):
    for _ in range(seconds // 10):
        table.wait(10)
        table.move(1, "flip")


def test_once_all_others_are_stuck_a_flip_does_not_restart_the_patience():
    table = racing()
    flip_for(table, 100)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"
    table.move(0, "stuck")
    flip_for(table, 50)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"
    flip_for(table, 10)
    assert names(table.do(HOST, Leave(1))) == ["seat_left", "bot_seated"]


def test_but_progress_does():
    table = racing()
    table.move(0, "stuck")
    table.wait(59)
    table.move(1, "play AH waste foundation")
    table.move(0, "stuck")
    flip_for(table, 50)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"


@pytest.mark.parametrize("make", [lambda: three(turn=1), racing])
def test_leaving_and_sitting_down_again_does_not_restart_the_patience(make):
    table = make()
    for _ in range(2):
        table.wait(30)
        table.do("p1", Leave(1))
        table.do("p1", Join("Back", invite=INVITE))
    assert names(table.do(HOST, Leave(1))) == ["seat_left", "bot_seated"]


def test_but_time_away_from_the_table_does_not_count_towards_it():
    table = racing()
    table.wait(30)
    table.do("p1", Leave(1))
    table.wait(600)
    table.do("p1", Join("Back", invite=INVITE))
    table.wait(29)
    assert table.refusal(HOST, Leave(1)) == "seat_is_active"


def test_a_table_that_needs_an_absent_players_seat_cleared_waits_for_its_host():
    table = three(turn=1)
    table.wait(59)
    assert table.refusal("p2", ClaimHost()) == "host_not_awaited"
    table.wait(1)
    assert table.refusal("p1", ClaimHost()) == "host_not_awaited"
    assert names(table.do("p2", ClaimHost())) == ["host_claimed"]
