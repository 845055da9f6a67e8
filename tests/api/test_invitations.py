"""Inviting the members of a club to a lobby."""

import pytest

from service.games.errors import Refusal
from service.table.commands import EndInvitation, Invite
from service.table.invitations import MOST_INVITATIONS
from tests.support.client import id_of
from tests.support.clubs import club_of
from tests.support.driver import HOST, Driver


@pytest.fixture
def game(north, east):
    """A closed lobby outside the club, at which nobody sits."""
    club_of(east, north)
    return north.make_table("rummy", {"open": False}, sit=False)


def invite(host, game, player, status=200):
    return host.post(f"{game}/invitations", {"player": player.id}, status)


def test_an_invitation_arrives_by_itself_and_takes_the_place_of_the_code(north, east, game):
    east.post(f"{game}/seats", status=403)
    view = invite(north, game, east)
    assert view["invitations"] == [{"player": east.id, "name": "East"}]
    assert invite(north, game, east) == view

    [notice] = east.get("/v1/players/me/notices", wait=20)["notices"]
    assert (notice["type"], notice["game"], notice["seq"]) == ("invited", id_of(game), view["seq"])
    assert "invite" not in east.get(game)
    seated = east.post(f"{game}/seats")
    assert (seated["you"], seated["invitations"]) == (0, [])
    assert north.get(f"{game}/audit")["ok"]


def test_only_a_fellow_member_can_be_invited(north, south, game):
    stranger = invite(north, game, south, 403)
    assert stranger["code"] == "cannot_invite"
    assert north.post(f"{game}/invitations", {"player": "nobody"}, 403) == stranger


@pytest.mark.parametrize("end", ["withdrawn", "declined", "replaced", "started"])
def test_an_invitation_ends(north, east, game, end):
    invite(north, game, east)
    if end == "replaced":
        north.post(f"{game}/invite")
    elif end == "started":
        for route in ("bots", "bots", "start"):
            north.post(f"{game}/{route}")
        assert invite(north, game, east, 409)["code"] == "already_started"
    else:
        for _ in range(2):
            (east if end == "declined" else north).delete(f"{game}/invitations/{east.id}")
        assert [event.get("reason") for event in north.events(game)] == [None, None, end]
    assert east.get(game)["invitations"] == []
    assert east.post(f"{game}/seats", status=403)["code"] == "invite_needed"
    assert north.get(f"{game}/audit")["ok"]


def test_a_new_invitation_lets_back_in_whom_the_host_removed(north, east, game):
    invite(north, game, east)
    east.post(f"{game}/seats")
    north.post(f"{game}/invite", {"remove": east.id})
    east.post(f"{game}/seats", status=403)
    invite(north, game, east)
    assert east.post(f"{game}/seats")["you"] == 0


def test_withdrawing_makes_no_room_for_more():
    table = Driver("rummy")
    for _ in range(MOST_INVITATIONS):
        table.do(HOST, Invite("guest", "Guest"))
        table.do(HOST, EndInvitation("guest"))
    with pytest.raises(Refusal, match=f"may send {MOST_INVITATIONS} invitations"):
        table.do(HOST, Invite("guest", "Guest"))
