"""After an outage, each clock has the time that it had."""

import time

import pytest

from service.app.runtime.outages import OUTAGE_MS
from service.games.registry import GAMES, VERSIONS
from service.store import keys
from service.table import schedule
from tests.support import processes
from tests.support.client import Client
from tests.support.inprocess import Node
from tests.support.positions import THREE_HANDS
from tests.support.processes import RedisServer, eventually
from workers.waker import Waker

DRAW = {"type": "draw", "from": "discard"}


class Site:
    """An API process and a worker on one simulated clock. Either can be down."""

    def __init__(self, redis):
        redis.client.flushall()
        self.api, self.worker = Node(redis.url), Node(redis.url)
        self.api.service.outages.role, self.worker.service.outages.role = "api", "worker"
        self.players = [self.api.player(name) for name in ("North", "East", "South")]
        self._waker = Waker(self.worker.service)
        self.run(0.5)

    def lobby(self, **options):
        body = {"game": "rummy", "position": THREE_HANDS, "options": {"turn_seconds": 30} | options}
        made = self.api.post(self.players[0], "/v1/games", body)
        self.id, self.game = made["id"], f"/v1/games/{made['id']}"
        for player in self.players[1:]:
            self.api.post(player, f"{self.game}/seats", {"invite": made["invite"]})

    def start(self, **options):
        self.lobby(**options)
        self.post(0, "start")

    def post(self, seat, route, body=None):
        return self.api.post(self.players[seat], f"{self.game}/{route}", body)

    def run(self, seconds, *, api=True, worker=True):
        for _ in range(round(2 * seconds)):
            self.api.now = self.worker.now = now = self.api.now + 500
            if api:
                self.api.service.outages.beat()
            if worker:
                service = self.worker.service
                service.outages.beat()
                service.outages.wake_affected()
                due = service.store.due.claim(keys.PARTITIONS, now, now + 2000, 9, 9)
                if games := due.prompt + due.yielding:
                    self._waker.wake(games)

    def left(self):
        return schedule.next_tick(self.api.service.reader.head(self.id).table).at - self.api.now

    def events(self, after=0):
        assert self.api.ask(None, "GET", f"{self.game}/audit").json["ok"]
        return self.api.ask(None, "GET", f"{self.game}/events", after=after).json["events"]

    def types(self):
        return [event["type"] for event in self.events()]


@pytest.fixture(scope="module")
def quiet_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("credit"), "--appendonly", "no") as running:
        yield running


@pytest.fixture
def site(quiet_redis):
    return Site(quiet_redis)


DOWN = pytest.mark.parametrize(
    "down", [{"api": False}, {"worker": False}, {"api": False, "worker": False}], ids=str
)


@DOWN
@pytest.mark.parametrize("turn", [30, 3600])
def test_a_turn_has_its_time_back(site, down, turn):
    site.start(turn_seconds=turn)
    site.run(25)
    had, before = site.left(), len(site.events())
    site.run(35, **down)
    site.run(0.5)
    [event] = site.events(before)
    assert (event["type"], event["outage_ms"], site.left()) == ("unpaused", 35_500, had)
    site.run(20)
    assert site.types().count("unpaused") == 1


@DOWN
def test_a_gap_of_ten_seconds_is_no_outage(site, down):
    site.start()
    site.run(OUTAGE_MS / 1000 - 0.5, **down)
    site.run(5)
    assert "unpaused" not in site.types()


def test_a_move_that_comes_before_any_beat_or_worker_is_in_time(site):
    site.start()
    site.run(35, api=False, worker=False)
    site.post(0, "moves", DRAW)
    assert site.types()[-2:] == ["unpaused", "discard_taken"]
    assert site.left() == 30_000


def test_while_only_the_workers_are_out_people_play_on_and_lose_no_turn(site):
    site.start()
    site.run(15, worker=False)
    site.post(0, "moves", DRAW)
    site.run(40, worker=False)
    card = site.api.ask(site.players[0], "GET", site.game).json["legal_moves"][-1]
    site.post(0, "moves", card)
    assert site.types()[-4:] == ["discard_taken", "unpaused", "discarded", "turn_began"]


def test_bots_wait_while_the_api_is_out(site):
    made = site.api.post(site.players[0], "/v1/games", {"game": "nertz"})
    site.id, site.game = made["id"], f"/v1/games/{made['id']}"
    site.post(0, "bots")
    site.post(0, "start")
    site.run(5)
    site.run(3, api=False)
    before = len(site.events())
    site.run(30, api=False)
    assert site.events(before) == []
    site.run(5)
    assert [event["by"]["kind"] for event in site.events(before)[:2]] == ["clock", "bot"]


def test_a_vote_has_its_time_back(site):
    site.start()
    site.post(0, "moves", DRAW)
    site.post(0, "undos")
    site.run(10)
    site.run(35, api=False, worker=False)
    site.run(0.5)
    assert (site.types()[-1], site.left()) == ("unpaused", 20_000)


def test_a_pause_stays_and_a_claim_has_its_time_back(site):
    site.start()
    site.post(0, "pause")
    site.run(35, api=False, worker=False)
    site.run(1)
    assert site.types()[-1] == "paused"
    site.post(1, "host")
    site.run(100, api=False, worker=False)
    site.run(0.5)
    assert (site.types()[-1], site.left()) == ("host_claim_delayed", 60_000)
    assert site.api.ask(None, "GET", site.game).json["paused"]


def test_a_table_that_the_first_release_made_gets_no_credit(site, monkeypatch):
    monkeypatch.setitem(GAMES, "rummy", VERSIONS["rummy", 1])
    site.start()
    site.run(35, api=False, worker=False)
    site.run(0.5)
    assert "turn_timed_out" in site.types()
    assert "unpaused" not in site.types()


def test_a_real_server_that_was_down_gives_the_time_back(tmp_path):
    with processes.serve("--data-dir", tmp_path) as server:
        north = Client(server.url).player()
        game = north.started("rummy", north.player("East"), options={"turn_seconds": 3600})
        before = north.get(game)
    time.sleep(OUTAGE_MS / 1000)
    with processes.serve("--data-dir", tmp_path) as server:
        north = north.at(server.url)
        event = eventually(lambda: north.events(game)[before["seq"] :])[0]
        assert (event["type"], event["outage_ms"] > OUTAGE_MS) == ("unpaused", True)
        assert north.get(game)["deadline"]["at"] > before["deadline"]["at"]
        assert north.get(f"{game}/audit")["ok"]
