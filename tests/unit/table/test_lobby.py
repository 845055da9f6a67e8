"""Making a table, sitting down, leaving and starting."""

import pytest

from service.games.errors import Forbidden, Invalid, Missing
from service.table.commands import AddBot, AskUndo, Join, Leave, Pause, Start
from tests.support.driver import HOST, INVITE, Driver, names

THREE_HANDS = {"hands": [["9S"], ["KD"], ["2H"]]}


def seated(table):
    return {seat.seat: [player.name for player in seat.players] for seat in table.view().seats}


def test_lobby_has_no_board_and_nothing_to_play():
    table = Driver("rummy").join("p0")
    seen = table.view(0)
    assert (seen.status, seen.board, seen.legal_moves, seen.deadline) == ("lobby", None, [], None)
    assert {table.refusal(0, action) for action in ("draw main", Pause(), AskUndo())} == {
        "not_started"
    }


def test_players_take_the_next_free_seat_or_the_one_that_they_name():
    table = Driver("rummy").join("p0").join("ada", seat=2).join("bo", "cy")
    assert seated(table) == {0: ["P0"], 1: ["Bo"], 2: ["Ada"], 3: ["Cy"]}


def test_joining_again_changes_nothing():
    assert Driver("rummy").join("p0").do("p0", Join("Other", seat=3)) == []


@pytest.mark.parametrize(
    ("seat", "code"),
    [(None, "table_full"), (1, "seat_taken"), (2, "seat_out_of_range"), (-1, "seat_out_of_range")],
)
def test_nobody_sits_where_there_is_no_room(seat, code):
    table = Driver("rummy", max_seats=2).join("p0", "p1")
    assert table.refusal("p2", Join("Cy", seat)) == code
    assert table.refusal(HOST, AddBot("easy", seat=seat)) == code


def test_in_the_lobby_a_bot_makes_way_only_for_a_player_who_names_its_seat():
    table = Driver("rummy", max_seats=2).join("p0")
    table.do(HOST, AddBot("easy"))
    assert table.refusal("ada", Join("Ada")) == "table_full"
    assert seated(table.join("ada", seat=1)) == {0: ["P0"], 1: ["Ada"]}


@pytest.mark.parametrize("invite", [None, "", "wrong", "ïnvite"])
def test_closed_table_takes_the_invite_code_except_from_its_host(invite):
    table = Driver("rummy", {"open": False}).join(HOST)
    assert table.refusal("ada", Join("Ada", invite=invite)) == "invite_needed"
    assert seated(table.join("ada", invite=INVITE)) == {0: ["P0"], 1: ["Ada"]}


def test_only_seated_players_and_the_host_see_the_invite_code():
    table = Driver("rummy").join("ada")
    told = [table.view(who).invite == INVITE for who in (HOST, "ada", "stranger", None)]
    assert told == [True, True, False, False]


def test_partners_fill_empty_seats_first_and_a_seat_may_start_with_one():
    table = Driver("nertz", {"partners": True}, max_seats=3)
    table.join("a").join("b", seat=0).join("c", "d", "e")
    assert table.refusal("f", Join("F", seat=0)) == "seat_taken"
    assert seated(table.start()) == {0: ["A", "B"], 1: ["C", "E"], 2: ["D"]}


@pytest.mark.parametrize("action", [Start(), AddBot("easy"), Leave(0), Pause()])
def test_only_the_host_runs_the_table(action):
    with pytest.raises(Forbidden) as raised:
        Driver("rummy").join("p0", "p1").do(1, action)
    assert raised.value.code == "not_host"


def test_bots_have_their_own_names_level_and_pace():
    table = Driver("rummy")
    table.move(HOST, AddBot("easy", 0), AddBot("expert"))
    first, second = (seat.players[0] for seat in table.view().seats)
    assert (first.name, first.bot, first.level, first.delay_ms) == ("Bot 1", True, "easy", 0)
    assert (second.name, second.level, second.delay_ms > 0) == ("Bot 2", "expert", True)


def test_seat_that_is_left_or_cleared_is_free_again():
    table = Driver("rummy").join("p0", "p1", "p2")
    left = table.do(1, Leave(1)) + table.do(HOST, Leave(2))
    assert [event.reason for event in left] == ["left", "removed"]
    assert seated(table.join("ada")) == {0: ["P0"], 1: ["Ada"]}
    with pytest.raises(Missing) as raised:
        table.do(HOST, Leave(2))
    assert raised.value.code == "no_such_seat"


def test_table_keeps_nothing_about_those_who_have_gone():
    table = Driver("rummy").join("p0")
    before = table.table.last_moves
    table.move(HOST, AddBot("easy"), Leave(1))
    assert table.table.last_moves == before


def test_partner_leaves_alone_and_only_the_host_removes_another():
    table = Driver("nertz", {"partners": True}).join("a", "b", seat=0).join("c", "d", seat=1)
    assert table.refusal("a", Leave(0, "b")) == "not_host"
    table.do("a", Leave(0))
    table.do(HOST, Leave(1, "d"))
    assert seated(table) == {0: ["B"], 1: ["C"]}


def test_gaps_close_at_the_start():
    table = Driver("rummy").join("ada", seat=4).join("bo", seat=1).start()
    assert seated(table) == {0: ["Bo"], 1: ["Ada"]}
    assert (table.view("ada").you, table.view(HOST).you) == (1, None)


def test_starting_takes_two_seats_or_all_of_a_positions():
    assert Driver("rummy").join("p0").refusal(HOST, Start()) == "too_few_seats"
    table = Driver("rummy", {}, THREE_HANDS).join("p0", "p1")
    assert table.refusal(HOST, Start()) == "too_few_seats"
    assert table.join("p2").refusal("p3", Join("Di")) == "table_full"


@pytest.mark.parametrize("action", [Start(), AddBot("easy")])
def test_lobby_business_ends_at_the_start(action):
    assert Driver("rummy").start(2).refusal(HOST, action) == "already_started"


@pytest.mark.parametrize(("seats", "position"), [(1, None), (7, None), (2, THREE_HANDS)])
def test_max_seats_must_suit_the_game_and_the_position(seats, position):
    with pytest.raises(Invalid) as raised:
        Driver("rummy", {}, position, max_seats=seats)
    assert raised.value.field == "max_seats"


def test_lobby_that_its_host_leaves_passes_on_or_is_abandoned():
    table = Driver("rummy").join("p0", "p1")
    table.do(HOST, AddBot("easy"))
    assert names(table.do(0, Leave(0))) == ["seat_left", "host_changed"]
    assert names(table.do(1, Leave(1))) == ["seat_left", "game_abandoned"]


def test_lobby_outlives_its_guests_while_its_host_stays():
    table = Driver("rummy").join("ada")
    assert names(table.do("ada", Leave(0))) == ["seat_left"]


def test_lobby_that_is_idle_for_a_day_is_abandoned():
    table = Driver("rummy")
    table.wait(1000)
    table.join("p0")
    assert table.wait(86_399.999) == []
    assert [event.reason for event in table.wait(0.001)] == ["idle"]
    assert table.view().status == "abandoned"
    assert table.refusal("p1", Join("Late")) == "game_over"


def test_max_seats_may_be_exactly_a_positions():
    assert Driver("rummy", {}, THREE_HANDS, max_seats=3).view().max_seats == 3
