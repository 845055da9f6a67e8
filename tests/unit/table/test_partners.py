"""Seats with two places: who shares one, and who replaces whom."""

from service.table.commands import AddBot, AskUndo, Join, Leave
from tests.support.driver import HOST, INVITE, NO_CLOCKS, Driver, names


def lobby(**options):
    return Driver("nertz", NO_CLOCKS["nertz"] | {"partners": True} | options)


def members(table, seat):
    return [member.id for member in table.table.seat(seat).members]


def test_bots_id_is_the_seq_at_which_it_sat_down():
    """Stored games hold these ids, and their audits work them out again."""
    table = lobby()
    table.do(HOST, AddBot("easy"))
    assert members(table, 0) == [f"bot{table.table.seq}"]


def test_in_the_lobby_a_player_becomes_a_bots_partner():
    table = lobby()
    (bot,) = table.do(HOST, AddBot("easy"))
    table.join("p1", seat=0)
    assert members(table, 0) == [bot.player, "p1"]


def test_latecomer_replaces_a_bot_though_the_place_beside_it_is_free():
    table = lobby().start(humans=1, bots=1)
    assert names(table.do("late", Join("Late", 1, INVITE))) == ["seat_left", "player_seated"]
    assert members(table, 1) == ["late"]


def test_latecomer_takes_the_free_place_beside_a_player():
    table = lobby().start(2).join("late", seat=1, invite=INVITE)
    assert members(table, 1) == ["p1", "late"]


def test_player_who_sits_down_during_a_vote_has_a_whole_minute_to_answer():
    table = lobby(undo_seconds=600).start(2)
    table.move(0, "flip", AskUndo())
    table.wait(50)
    table.join("late", seat=1, invite=INVITE)
    table.wait(59)
    assert table.refusal(HOST, Leave(1, "late")) == "seat_is_active"
    table.wait(1)
    assert "seat_left" in names(table.do(HOST, Leave(1, "late")))
