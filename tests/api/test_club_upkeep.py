"""Clubs under crashes, limits, erasure and retention, on a clock that the tests set."""

from itertools import count

import pytest

from service.app.catalog import indexes
from service.app.catalog.retention import Retention
from service.app.clubs import club as rules
from service.store import keys
from service.store.database import Unavailable
from service.table.times import DAY
from tests.support.inprocess import Node


@pytest.fixture
def node(redis_server):
    return Node(redis_server.url)


def made(node, owner, *members):
    club = node.post(owner, "/v1/clubs", {"name": "Thursday"})
    for member in members:
        node.now += 1
        node.post(member, f"/v1/clubs/{club['id']}/members", {"invite": club["invite"]})
    return club


def my_clubs(node, player):
    return [each["id"] for each in node.ask(player, "GET", "/v1/players/me/clubs").json["clubs"]]


@pytest.mark.parametrize("repeated", [True, False])
def test_a_join_that_stops_at_any_write_leaves_both_sides_agreed(node, monkeypatch, repeated):
    database = node.service.store.database
    run = database.run
    for writes in count():
        owner, player, left = node.player("North"), node.player("East"), [None] * writes
        club = made(node, owner)
        path = f"/v1/clubs/{club['id']}"
        request = (player, "POST", f"{path}/members", {"invite": club["invite"]}, "key")

        def failing(*args, left=left, **options):
            if not left:
                raise Unavailable("gone")
            left.pop()
            return run(*args, **options)

        with monkeypatch.context() as patch:
            patch.setattr(database, "run", failing)
            if node.ask(*request).status_code == 200:
                break
        if repeated:
            assert node.ask(*request).status_code == 200
        node.now += DAY
        member = node.ask(player, "GET", path).status_code == 200
        assert member or not repeated
        expected = [club["id"]] * member
        assert my_clubs(node, player) == expected
        assert list(node.service.store.clubs.notes(player["id"])) == expected
    assert writes >= 4


def test_only_the_operator_erases_an_owner_whose_clubs_then_pass_on_or_end(node, redis_server):
    north, east, south = map(node.player, ("North", "East", "South"))
    shared, alone = made(node, north, east, south), made(node, north)
    clubs = node.service.clubs
    assert node.ask(north, "DELETE", "/v1/players/me").json["code"] == "owns_club"
    assert node.ask(south, "DELETE", "/v1/players/me").status_code == 204

    node.service.erasure.erase(north["id"])
    clubs.forget(north["id"])

    assert node.ask(east, "GET", f"/v1/clubs/{shared['id']}").json["owner"] == east["id"]
    assert clubs.members(shared["id"]) == {east["id"]}
    assert not redis_server.client.exists(keys.club(alone["id"]), keys.clubs_of(north["id"]))


def test_a_full_club_takes_nobody_more(node, monkeypatch):
    monkeypatch.setattr(rules, "MOST_MEMBERS", 2)
    club, late = made(node, node.player("North"), node.player("East")), node.player("South")
    answer = node.ask(late, "POST", f"/v1/clubs/{club['id']}/members", {"invite": club["invite"]})
    assert (answer.status_code, answer.json["code"]) == (409, "club_full")
    assert my_clubs(node, late) == []


def test_after_many_guesses_even_the_right_code_must_wait(redis_server):
    node = Node(redis_server.url, limited=True)
    club, guesser = made(node, node.player("North")), node.player("East")

    def guess(code):
        path = f"/v1/clubs/{club['id']}/members"
        return node.ask(guesser, "POST", path, {"invite": code}).status_code

    assert 429 in map(guess, map(str, range(60)))
    assert guess(club["invite"]) == 429


def test_retention_takes_a_game_off_its_clubs_list(node, redis_server):
    north, service = node.player("North"), node.service
    club = made(node, north)["id"]
    game = node.post(north, "/v1/games", {"game": "nertz", "club": club})["id"]
    node.ask(north, "DELETE", f"/v1/games/{game}")
    assert list(service.lists.club_game_ids(club)) == [game]

    retention = Retention(service.store, service.reader, service.clock, None)
    retention.delete((indexes.UNPLAYED, indexes.member(node.now, game)))

    assert node.ask(north, "GET", f"/v1/clubs/{club}/games").json["games"] == []
    assert not redis_server.client.keys(f"*index:club:{club}*")
