"""Clubs: who belongs, who may do what, and what their tables are like."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.app.clubs.roster import MOST_CLUBS
from service.store import keys
from tests.support.client import id_of
from tests.support.clubs import club_of, club_table, join, member_ids
from tests.support.positions import GOING_OUT, go_out


def ids(page):
    return ["/v1/games/" + each["id"] for each in page["games"]]


def test_members_read_a_club_and_only_its_owner_sees_the_code(north, east, redis_server):
    made = north.post("/v1/clubs", {"name": "Thursday"}, 201)
    club = f"/v1/clubs/{made['id']}"
    assert (made["name"], made["owner"], made["options"]) == ("Thursday", north.id, {})
    east.post(f"{club}/members", {"invite": "wrong"}, 403)
    assert redis_server.client.ttl(keys.player(east.id)) > 0

    seen = east.post(f"{club}/members", {"invite": made["invite"].upper()})

    assert [each["name"] for each in seen["members"]] == ["North", "East"]
    assert "invite" not in seen
    assert north.get(club) == seen | {"invite": made["invite"]}
    assert east.get("/v1/players/me/clubs") == {"clubs": [seen]}
    assert [redis_server.client.ttl(keys.player(each.id)) for each in (north, east)] == [-1, -1]


@pytest.mark.parametrize("other", [keys.new_game_id(), "{no}"], ids=["unknown", "malformed"])
def test_to_a_stranger_a_club_is_like_one_that_does_not_exist(north, east, other):
    def told(club):
        asked = [
            *(("GET", club + route, None) for route in ("", "/games")),
            *(("DELETE", club + route, None) for route in ("", f"/members/{north.id}")),
            ("PATCH", club, {"name": "Mine"}),
            ("POST", f"{club}/members", {"invite": "guess"}),
            ("POST", "/v1/games", {"game": "rummy", "club": id_of(club)}),
        ]
        return [east.send(*each).json() for each in asked]

    answers = told(club_of(north))
    assert answers == told(f"/v1/clubs/{other}")
    assert {each["code"] for each in answers} == {"no_such_club", "wrong_club_invite"}


def test_a_removal_changes_the_code_and_leaving_does_not(north, east, south):
    club = club_of(north, east, south)
    code = north.get(club)["invite"]
    south.delete(f"{club}/members/{south.id}", 204)
    assert north.get(club)["invite"] == code
    north.delete(f"{club}/members/{east.id}", 204)
    east.post(f"{club}/members", {"invite": code}, 403)
    assert east.get("/v1/players/me/clubs") == {"clubs": []}
    assert north.delete(f"{club}/members/{east.id}", 404)["code"] == "no_such_member"
    join(north, club, east)
    assert member_ids(east, club) == [north.id, east.id]


def test_an_owner_hands_over_before_leaving_and_the_last_member_ends_the_club(north, east, south):
    club = club_of(north, east)
    assert north.delete(f"{club}/members/{north.id}", 409)["code"] == "owns_club"
    assert north.patch(club, {"owner": south.id}, 409)["code"] == "no_such_member"
    for _ in range(2):
        assert "invite" not in north.patch(club, {"owner": east.id, "name": "Friday"})
    assert north.patch(club, {"owner": north.id}, 403)["code"] == "not_owner"
    north.delete(f"{club}/members/{north.id}", 204)
    code = east.get(club)["invite"]
    east.delete(f"{club}/members/{east.id}", 204)
    east.post(f"{club}/members", {"invite": code}, 403)


def test_a_repeated_key_makes_and_joins_once_whatever_came_between(north, east):
    made = north.post("/v1/clubs", {"name": "Once"}, 201, key="make")
    assert north.post("/v1/clubs", {"name": "Once"}, 201, key="make") == made
    club, code = f"/v1/clubs/{made['id']}", {"invite": made["invite"]}
    east.post(f"{club}/members", code, key="join")
    body = {"game": "nertz", "club": made["id"]}
    table = east.post("/v1/games", body, 201, key="table")
    east.delete(f"{club}/members/{east.id}", 204)
    east.post(f"{club}/members", code, 404, key="join")
    assert east.post("/v1/games", body, 201, key="table") == table
    assert member_ids(north, club) == [north.id]
    north.delete(club, 204)
    north.post("/v1/clubs", {"name": "Once"}, 404, key="make")
    assert north.get("/v1/players/me/clubs") == {"clubs": []}


def test_racing_requests_lose_no_member_and_pass_no_limit(nobody, north, east):
    club, others = club_of(east), [nobody.player(f"P{n}") for n in range(8)]
    code = {"invite": east.get(club)["invite"]}

    def make(_):
        return north.at(north.base).send("POST", "/v1/clubs", {"name": "Many"}).status_code

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda each: each.post(f"{club}/members", code), others))
        statuses = sorted(pool.map(make, range(MOST_CLUBS + 4)))
    assert set(member_ids(east, club)) == {each.id for each in (east, *others)}
    assert statuses == [201] * MOST_CLUBS + [409] * 4
    assert north.post(f"{club}/members", code, 409)["code"] == "too_many_clubs"
    north.delete("/v1/clubs/" + north.get("/v1/players/me/clubs")["clubs"][0]["id"], 204)
    north.post(f"{club}/members", code)


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"poker": {}}, "options.poker"),
        ({"rummy": 3}, "options.rummy"),
        ({"rummy": {"buys": -1}}, "options.rummy.buys"),
        ({"nertz": {"preset": "shanghai"}}, "options.nertz.preset"),
        ({"rummy": {"preset": "may_i", "rounds": 7}}, "options.rummy.rounds"),
        ({"nertz": {"undo": "maybe"}}, "options.nertz.undo"),
    ],
)
def test_house_rules_are_checked_as_a_tables_options_are(north, options, field):
    club = club_of(north)
    assert north.patch(club, {"name": "New", "options": options}, 422)["field"] == field
    assert north.post("/v1/clubs", {"name": "New", "options": options}, 422)["field"] == field
    assert north.get(club)["name"] != "New"


def test_house_rules_are_a_tables_defaults(north):
    house = {"preset": "shanghai", "buys": 5, "rounds": 9, "turn_seconds": 45}
    club = club_of(north, options={"rummy": house, "nertz": {"open": True}})

    def options(game="rummy", **given):
        return north.get(club_table(north, club, game, options=given))["options"]

    assert options().items() >= (house | {"open": False, "wild_limit": "fewer"}).items()
    assert options(preset="shanghai") == options()
    assert options(buys=4, open=True) == options() | {
        "buys": 4,
        "open": True,
        "contracts": options(buys=4)["contracts"],
    }
    classic = {"preset": "classic", "turn_seconds": 45, "open": False}
    alone = north.post("/v1/games", {"game": "rummy", "options": classic}, 201)
    assert options(preset="classic") == alone["options"]
    assert options("nertz")["open"]


def test_members_sit_with_no_code_until_the_host_says_otherwise(nobody, north, east, south):
    west = nobody.player("West")
    club = club_of(north, east, west)
    game = club_table(north, club)
    assert south.post(f"{game}/seats", status=403)["code"] == "invite_needed"
    assert east.post(f"{game}/seats")["club"] == id_of(club)
    east.delete(f"{game}/seats/1")
    east.post(f"{game}/seats")

    north.delete(f"{game}/seats/1")
    east.post(f"{game}/seats", status=403)
    code = north.post(f"{game}/invite")["invite"]
    west.post(f"{game}/seats", status=403)
    east.post(f"{game}/seats", {"invite": code})
    assert nobody.get(f"{game}/audit")["ok"]

    running = club_table(north, club)
    north.post(f"{running}/bots")
    north.post(f"{running}/start")
    east.post(f"{running}/seats", status=403)


def test_a_rematch_stays_in_the_club_and_a_fork_does_not(north, east, south):
    club = club_of(north, south)
    game = club_table(north, club, options={"rounds": 1}, position=GOING_OUT)
    east.post(f"{game}/seats", {"invite": north.get(game)["invite"]})
    north.post(f"{game}/start")
    go_out(north, game)
    assert north.get(f"{game}/audit")["ok"]

    rematch = "/v1/games/" + east.post(f"{game}/rematch")["id"]
    assert north.post(f"{game}/forks", {"at": 5}, 201)["club"] is None
    assert ids(south.get(f"{club}/games")) == [rematch, game]
    east.delete(rematch)
    assert east.post(f"{game}/rematch")["club"] is None


def test_the_list_pages_and_filters_and_tables_outlive_their_club(north, east):
    club = club_of(north, east)
    games = [club_table(north, club, kind) for kind in ("rummy", "nertz", "rummy")]
    north.delete(games[0])
    first = east.get(f"{club}/games", limit=2)
    rest = east.get(f"{club}/games", limit=2, cursor=first["next"])
    assert (ids(first) + ids(rest), rest["next"]) == (games[::-1], None)
    assert ids(east.get(f"{club}/games", game="rummy", status="lobby")) == [games[2]]

    north.delete(club, 204)
    east.post(f"{games[2]}/seats", status=403)
    assert east.post(f"{games[2]}/seats", {"invite": north.get(games[2])["invite"]})["you"] == 1
