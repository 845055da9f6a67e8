import time

import pytest

from service.store import keys
from service.table.times import DAY
from tests.support import processes
from tests.support.inprocess import Node
from tests.support.positions import ACE_AND_OUT
from tests.support.processes import RedisServer, cardtable, eventually

ACE = {"type": "play", "card": "AS", "from": "nertz", "to": "foundation"}


class Past:
    """Makes games days ago, on a node that keeps them all in its cache."""

    def __init__(self, redis):
        self.redis, self.node = redis, Node(redis.url)
        self.north, self.east = self.node.player("North"), self.node.player("East")

    def lobby(self, days_ago):
        self.node.now = int(time.time() * 1000 - days_ago * DAY)
        options = {"countdown_seconds": 0, "stuck_seconds": None, "listed": True}
        body = {"game": "nertz", "position": ACE_AND_OUT, "options": options}
        game = self.node.post(self.north, "/v1/games", body)["id"]
        self.node.post(self.north, f"/v1/games/{game}/chat", {"text": "Hello"})
        return game

    def running(self, days_ago):
        game = self.lobby(days_ago)
        self.node.post(self.east, f"/v1/games/{game}/seats")
        self.node.post(self.north, f"/v1/games/{game}/start")
        return game

    def finished(self, days_ago):
        game = self.running(days_ago)
        for move in (ACE, {"type": "call_nertz"}):
            self.node.post(self.north, f"/v1/games/{game}/moves", move)
        return game

    def abandoned(self, days_ago):
        game = self.lobby(days_ago + 1)
        self.node.now += DAY
        assert self.node.service.commands.fire_clocks(game).table.status == "abandoned"
        return game

    def traces(self, game):
        client = self.redis.client
        sets = client.keys("cardtable:*:index:*") + client.keys("cardtable:*:due")
        sets += client.keys("cardtable:*:chat-authors")
        members = [member for name in sets for member in client.zrange(name, 0, -1)]
        return [text for text in members + client.keys() if game.encode() in text]

    def listed(self):
        return {game["id"] for game in self.node.ask(None, "GET", "/v1/games").json["games"]}


@pytest.fixture
def past(tmp_path):
    with RedisServer(tmp_path) as redis:
        yield Past(redis)


def test_by_default_only_old_lobbies_that_never_started_go(past):
    kept, gone = {past.finished(4000), past.abandoned(6.9)}, past.abandoned(7.1)
    with processes.worker(past.redis.url):
        eventually(lambda: not past.traces(gone))
    assert past.listed() == kept


def test_ended_games_go_without_a_trace_and_no_cache_brings_them_back(past):
    kept = {past.finished(1.9), past.running(20)}
    gone, damaged = [past.finished(2.1), past.abandoned(2.1)], past.finished(2.05)
    past.redis.client.xadd(keys.log(damaged), {"h": "", "e": ""})
    with processes.worker(past.redis.url, "--retention-days", 2):
        eventually(lambda: not any(map(past.traces, gone)))
        eventually(lambda: not past.redis.client.exists(keys.log(damaged)))

    for game, (method, route) in zip(gone, [("POST", "/seats"), ("GET", "/events")], strict=True):
        for each in (route, "/rematch" if method == "POST" else ""):
            assert past.node.ask(past.north, method, f"/v1/games/{game}{each}").status_code == 404
        assert not past.traces(game)
    assert past.listed() == kept


@pytest.mark.parametrize("days", ["0", "nan"])
def test_retention_of_no_time_is_refused(days):
    done = cardtable("worker", "--redis-url", "redis://127.0.0.1:1", "--retention-days", days)
    assert done.returncode == 2
    assert "must be above 0" in done.stderr
