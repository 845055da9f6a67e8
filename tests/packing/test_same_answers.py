"""No client can tell that a game has been packed."""

import os
import random
from collections import defaultdict

import pytest

from service.store.database import Database
from service.store.store import Store
from tests.api.test_access import ACCESS, ROUTES
from tests.support.client import id_of
from tests.support.inprocess import Node
from tests.support.positions import GOING_OUT, go_out
from tests.support.sockets import Socket

MOVES = (
    {"type": "draw", "from": "main"},
    {"type": "lay_off", "card": "5C", "meld": 0},
    {"type": "discard", "card": "7C"},
)
QUERIES = ({}, {"at": 5}, {"after": 3, "limit": 2}, {"after": 0}, {"after": 99}, {"text": "true"})


def pack(store, game_id):
    assert store.log.packs.pack(game_id, list(store.log.whole(game_id)))
    assert store.log.packs.are_packed([game_id]) == [True]


@pytest.mark.parametrize("cache", ["warm", "cold"])
def test_every_route_gives_the_same_bytes(redis, monkeypatch, cache):
    """Two databases differ only in the form of one log, and get the same random numbers."""
    plain, packed = Node(redis.url), Node(f"{redis.url}/1")
    north, east = plain.player("North"), plain.player("East")
    options = {"rounds": 1, "listed": True, "broadcast_seconds": 30}
    body = {"game": "rummy", "options": options, "position": GOING_OUT}
    game_id = plain.post(north, "/v1/games", body)["id"]
    game = f"/v1/games/{game_id}"
    plain.post(east, f"{game}/seats")
    plain.post(north, f"{game}/start")
    for number, move in enumerate(MOVES):
        assert plain.ask(north, "POST", f"{game}/moves", move, f"move-{number}").status_code == 200
    said = plain.post(north, f"{game}/chat", {"text": "Hello"})["id"]
    for key in redis.client.scan_iter():
        redis.client.copy(key, key, destination_db=1)
    plain.now = packed.now = plain.now + 60_000
    assert packed.ask(north, "GET", game).json["status"] == "finished"
    pack(Store(Database(f"{redis.url}/1")), game_id)

    chance, seeds, succeeded = random.Random(), iter(range(10**6)), set()
    monkeypatch.setattr(os, "urandom", chance.randbytes)
    monkeypatch.setattr(random, "_urandom", chance.randbytes)

    def compare(player, method, path, body=None, key=None, **query):
        answers, seed = [], next(seeds)
        for node in (plain, packed):
            if cache == "cold":
                node.service.reader.forget(game_id)
                node.service.store.log.packs.forget(game_id)
            chance.seed(seed)
            with node.ask(player, method, path, body, key, **query) as answer:
                endless = answer.mimetype == "text/event-stream" and game not in path
                data = b"" if endless or path == "/metrics" else answer.data
                answers.append((answer.status_code, answer.headers.get("ETag"), data))
        assert answers[0] == answers[1], (method, path, query)
        return answers[0][0]

    assert compare(north, "POST", f"{game}/moves", MOVES[0], "move-0") == 200
    assert compare(north, "POST", f"{game}/moves", MOVES[0], "another") == 409
    names = defaultdict(lambda: game_id, message=said, seat=0, undo=5)
    # The game's own routes go first, since others may end an account.
    for route in sorted(ROUTES, key=lambda route: not route.path.startswith("/v1/games")):
        name, path = route.handler.__name__, route.path.format_map(names)
        for player in (None, east, north):
            for query in QUERIES if route.method == "GET" and game in path else [{}]:
                if compare(player, route.method, path, ACCESS[name][1], **query) < 300:
                    succeeded.add(name)
    assert succeeded >= {"rematch", "fork_game", "post_chat", "delete_chat", "export_game"}
    assert succeeded >= {"get_game", "audit_game", "replay_game", "stream_game", "spectate_game"}
    assert compare(None, "GET", game) == 200
    assert packed.service.store.log.packs.are_packed([game_id]) == [True]


def test_sockets_and_open_streams_notice_nothing(redis_server, second_node, north, east):
    game = north.started("rummy", east, options={"rounds": 1}, position=GOING_OUT)
    last, store = go_out(north, game)["seq"], Store(Database(redis_server.url))

    def over_a_socket(client):
        with Socket(client) as socket:
            socket.ask("follow", game, after=0, views=True)
            frames = [socket.pushed("frame") for _ in range(last)]
            refusal = socket.ask("move", game, 409, move=MOVES[0])
            return frames, refusal, socket.ask("unfollow", game)

    nodes = [north, north.at(second_node.url)]
    before = [over_a_socket(each) for each in nodes]
    with nodes[1].stream(f"{game}/stream", after=last - 1, **{"with": "chat"}) as messages:
        assert next(messages)["id"] == last
        pack(store, id_of(game))
        assert [over_a_socket(each) for each in nodes] == before
        east.post(f"{game}/chat", {"text": "Still here"}, 201)
        message = next(messages)
        assert message["event"] == "chat"
        assert "Still here" in str(message["data"])
    assert store.log.packs.unpack(id_of(game))
    assert [over_a_socket(each) for each in nodes] == before
