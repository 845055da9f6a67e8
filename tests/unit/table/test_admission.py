"""The invite code, latecomers, and the bots whose seats they take."""

import pytest

from service.games.registry import VERSIONS
from service.table.commands import AddBot, Close, Join, Leave, ReplaceInvite, Start
from service.table.events import HeldSeat
from service.table.evolve_seats import MOST_FORMER_PLAYERS
from tests.support.driver import HOST, INVITE, Driver, names


def running(game="rummy", **options):
    """`p0` and `p1`, and an expert at seat 2."""
    table = Driver(game, {"break_seconds": 600} | options).join("p0", "p1")
    table.do(HOST, AddBot("expert", 9000))
    table.do(HOST, Start())
    return table


def to_break(table):
    while table.table.status != "break":
        table.play(1)


def to_next_round(table):
    to_break(table)
    table.wait(600)


def late(seat=None, invite=INVITE):
    return Join("Late", seat, invite)


def test_a_new_code_closes_an_open_lobby_to_the_old_one():
    table = Driver("rummy").join("p0", "p1")
    assert names(table.do(HOST, ReplaceInvite("new", remove="p1"))) == [
        "seat_left",
        "invite_replaced",
    ]
    assert table.view().invite_needed
    for player in ("p1", "fresh"):
        for invite in (None, INVITE):
            assert table.refusal(player, late(invite=invite)) == "invite_needed"
    assert names(table.do("p1", late(invite="new"))) == ["player_seated"]


def test_keeping_out_is_refused_whole_if_the_removal_is():
    table = running()
    assert table.refusal(HOST, ReplaceInvite("new", remove="p1")) == "seat_is_active"
    assert table.refusal(HOST, ReplaceInvite("new", remove=HOST)) == "own_seat"
    assert table.view(0).invite == INVITE


def test_only_a_lobby_can_be_closed():
    table = Driver("rummy").join("p0", "p1")
    table.do(HOST, Close())
    assert (table.view().status, table.view().closed) == ("abandoned", True)
    assert table.events()[-1].reason == "everyone_left"
    assert running().refusal(HOST, Close()) == "already_started"


@pytest.mark.parametrize(
    ("latecomers", "in_round", "in_break"),
    [
        ("any_time", None, None),
        ("between_rounds", "between_rounds_only", None),
        ("never", "no_latecomers", "no_latecomers"),
    ],
)
def test_when_a_newcomer_may_take_a_bots_seat(latecomers, in_round, in_break):
    for refusal, prepare in ((in_round, lambda _: None), (in_break, to_break)):
        table = running(latecomers=latecomers)
        prepare(table)
        if refusal:
            assert table.refusal("late", late()) == refusal
        else:
            assert names(table.do("late", late())) == ["seat_left", "player_seated"]


def test_a_host_with_no_seat_is_a_latecomer_too():
    table = Driver("rummy", {"latecomers": "between_rounds"}).start(bots=2)
    assert table.refusal(HOST, late(invite=None)) == "between_rounds_only"


@pytest.mark.parametrize("latecomers", ["between_rounds", "never"])
def test_a_player_returns_to_their_own_seat_at_once_in_the_round_that_they_left(latecomers):
    table = running(latecomers=latecomers)
    table.do("p1", Leave(1))
    assert table.refusal("p1", late(invite=None)) == "invite_needed"
    assert table.refusal("p1", late(seat=2)) in ("between_rounds_only", "no_latecomers")
    table.do("p1", late())
    assert table.view("p1").you == 1


def test_in_a_later_round_a_player_returns_between_rounds_even_under_never():
    table = running(latecomers="never")
    table.do("p1", Leave(1))
    to_next_round(table)
    assert table.refusal("p1", late()) == "between_rounds_only"
    to_break(table)
    table.do("p1", late())
    assert table.view("p1").you == 1


def test_a_seat_that_was_held_only_in_the_lobby_gives_no_right():
    table = Driver("rummy", {"latecomers": "never"}).join("p0", "p1")
    table.do("p1", Leave(1))
    table.start(bots=1)
    assert table.refusal("p1", late(seat=1)) == "no_latecomers"


def test_the_bot_that_was_there_comes_back():
    table = running()
    [before] = table.view().seats[2].players
    for player in ("late", "later"):
        table.do(player, late())
        table.do(player, Leave(2))
        [after] = table.view().seats[2].players
        assert (after.name, after.level, after.delay_ms) == (before.name, "expert", 9000)


def test_under_the_first_edition_a_normal_bot_comes_back():
    table = running(VERSIONS["rummy", 1])
    table.do("late", late())
    table.do("late", Leave(2))
    assert table.view().seats[2].players[0].level == "normal"


def test_a_table_remembers_only_so_many_former_players():
    table = Driver("rummy").join("p0")
    for number in range(MOST_FORMER_PLAYERS + 1):
        table.join(f"guest{number}").do(f"guest{number}", Leave(1))
    assert list(table.table.admission.former) == [
        f"guest{number + 1}" for number in range(MOST_FORMER_PLAYERS)
    ]


def test_a_held_seat_is_given_away_last_and_keeps_its_player_when_the_gaps_close():
    table = Driver(
        "rummy", max_seats=5, held_seats=(HeldSeat(1, "p1", "P1"), HeldSeat(3, "p3", "P3"))
    )
    table.join("p0", "a", "b")
    assert [seat.seat for seat in table.view().seats] == [0, 2, 4]
    table.do(HOST, AddBot("easy", seat=3))
    table.do(HOST, Start())
    assert table.view().held_seats == (HeldSeat(2, "p3", "P3"),)
    full = Driver("rummy", max_seats=2, held_seats=(HeldSeat(1, "p1", "P1"),)).join("p0", "a")
    assert full.view("a").you == 1
