"""Redis away, frozen or full, and one damaged game among sound ones."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest

from service.api.schemas.derived import read_move
from service.app.access.idempotency import Attempt
from service.games.registry import GAMES
from service.store import keys
from service.store.database import Database, Unavailable
from service.store.node import POOL_SIZE
from tests.support import processes
from tests.support.client import Client
from tests.support.inprocess import Node
from tests.support.persistence import Persistent
from tests.support.positions import ACE_AND_OUT
from tests.support.processes import RedisServer, eventually
from tests.support.relay import Relay

FLIP = {"type": "flip"}


@pytest.fixture(scope="module")
def own_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("outages")) as running:
        yield running


@pytest.fixture(scope="module")
def own_server(own_redis):
    with processes.serve("--redis-url", own_redis.url) as running:
        yield running


@pytest.fixture
def north(own_server):
    return Client(own_server.url).player()


@pytest.fixture
def game(north):
    return north.started("nertz", north.player("East"), position=ACE_AND_OUT)


@contextmanager
def away(redis):
    redis.stop()
    try:
        yield
    finally:
        redis.start()


@contextmanager
def frozen(redis):
    os.kill(redis.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(redis.pid, signal.SIGCONT)


@contextmanager
def filled(redis, share):
    """With ballast, so that what the connections take hardly moves the share."""
    redis.client.setrange("ballast", 60_000_000, "x")
    redis.client.config_set("maxmemory", int(redis.client.info()["used_memory"] / share))
    try:
        yield
    finally:
        redis.client.config_set("maxmemory", 0)
        redis.client.delete("ballast")


def full(redis):
    return filled(redis, 1.2)


@pytest.mark.parametrize("outage", [away, frozen, full])
def test_every_request_gets_a_503_and_the_service_recovers(outage, own_redis, north, game):
    def flip(key):
        headers = {"Idempotency-Key": key} if key else {}
        return north.at(north.base).send("POST", f"{game}/moves", FLIP, headers=headers)

    before = north.get(game)["seq"]
    with north.stream(f"{game}/stream", after=before) as stream:
        with outage(own_redis), ThreadPoolExecutor(POOL_SIZE + 16) as pool:
            answers = list(pool.map(flip, ["once"] * (POOL_SIZE + 16)))
            Client(north.base).get("/healthz")
        assert {(a.status_code, a.json()["code"]) for a in answers} == {(503, "unavailable")}
        assert all(answer.headers["Retry-After"] for answer in answers)
        eventually(lambda: flip("once").status_code == 200)
        assert north.get(game)["seq"] == before + 1
        assert next(stream)["id"] == before + 1
    host = Persistent([north.base])
    assert host.play(host.start("nertz"))["winners"]


def test_only_the_first_request_waits_for_a_frozen_redis(tmp_path):
    def answers():
        with suppress(Unavailable):
            return database.call("0", "PING")

    with RedisServer(tmp_path) as redis:
        database = Database(redis.url)
        with frozen(redis):
            with pytest.raises(Unavailable, match="Timeout"):
                database.call("0", "PING")
            with pytest.raises(Unavailable, match="has stopped answering"):
                database.call("0", "PING")
        assert eventually(answers) == b"PONG"


def test_new_games_are_refused_first(own_redis, north, game):
    with filled(own_redis, 0.95):
        north.post("/v1/games", {"game": "nertz"}, status=503)
        north.move(game, "flip")
    north.make_table("nertz")


@pytest.mark.parametrize("outage", [away, frozen])
def test_worker_stops_on_sigterm_without_redis(outage, tmp_path):
    with RedisServer(tmp_path) as redis, processes.worker(redis.url) as worker:
        eventually(lambda: redis.client.scard("rq:workers"))
        with outage(redis):
            worker.expect("the clock stands still")
            assert worker.stop(signal.SIGTERM) == 0


def test_move_without_a_key_is_stored_once_when_its_reply_is_lost(own_redis, north, game):
    before = north.get(game)["seq"]
    with Relay(own_redis.port) as relay:
        relay.drop_replies(b":summary:")
        node = Node(relay.url)
        node.now = 0
        view = node.post({"token": north.token}, f"{game}/moves", FLIP)
        assert relay.dropped == 1
    assert [event["command"] for event in north.events(game)[before:]] == [view["command"]]


def test_damaged_game_harms_no_other(own_redis, own_server, north):
    damaged = north.make_table("nertz", {"listed": True})
    sound = north.make_table("nertz", {"listed": True})
    game_id, seq = damaged.rpartition("/")[2], north.get(damaged)["seq"] + 1
    redis = own_redis.client
    redis.xadd(keys.log(game_id), {"h": "no hash", "e": "no event"}, id=seq)
    redis.set(keys.summary(game_id), b"\xff{")
    redis.zadd(keys.due(game_id), {game_id: 0})

    own_server.expect(f"game {game_id} failed, and backs off")
    assert north.get(damaged, 500)["code"] == "game_damaged"
    assert north.get(f"{damaged}/audit")["seq"] == seq
    for path in ("/v1/games", "/v1/players/me/games"):
        assert [f"/v1/games/{each['id']}" for each in north.get(path)["games"]] == [sound]
    north.get("/v1/players/me/games", waiting=True)
    host = Persistent([north.base])
    assert host.play(host.start("nertz"))["winners"]


def test_batch_with_and_without_keys_is_stored_once_when_its_reply_is_lost(own_redis, north, game):
    before, game_id = north.get(game)["seq"], game.rpartition("/")[2]
    with Relay(own_redis.port) as relay, ThreadPoolExecutor() as pool:
        node = Node(relay.url)
        node.now = 0  # A command is never earlier than the last event.
        caller = node.service.players.authenticate(north.token)
        history = node.service.reader.histories.of(game_id)
        flip, _ = read_move(GAMES["nertz"], FLIP)
        sent = []
        with history.lock:
            for request in ("keyed", None):
                attempt = Attempt(caller, request)
                sent.append(pool.submit(node.service.commands.submit, game_id, attempt, flip))
                eventually(lambda: len(history.gathering.queue) == len(sent))
            relay.drop_replies(b":summary:")
        commands = [each.result().record.command for each in sent]
        assert relay.dropped == 1
    assert [event["command"] for event in north.events(game)[before:]] == commands
