"""What is owed after an append, on a database that no worker serves."""

import pytest
import redis

from service.app.access.gate import Visitor
from service.app.log import outbox
from service.app.log.outbox import Task
from service.app.notices.rules import Notify
from service.store import keys, notices
from service.store.outbox import Owed
from tests.support.client import NO_CLOCKS
from tests.support.inprocess import Node
from tests.support.positions import ACE_AND_OUT, THREE_HANDS, TWO_HANDS
from tests.support.processes import RedisServer


class Site(Node):
    def __init__(self, url):
        super().__init__(url)
        self.redis = redis.Redis.from_url(url)
        self.redis.flushdb()
        self.outbox, self.outboxes = self.service.outbox, self.service.store.outboxes
        self.players = [self.player(name) for name in ("North", "East", "South")]
        self.cursors = {}

    def start(self, game, position, **options):
        body = {"game": game, "options": NO_CLOCKS[game] | options, "position": position}
        view = self.post(self.players[0], "/v1/games", body)
        self.id, self.game = view["id"], f"/v1/games/{view['id']}"
        for seat in range(1, view["max_seats"]):
            self.do(seat, "seats", {"invite": view["invite"]})
        self.do(0, "start")

    def do(self, seat, route, body=None):
        self.now += 10
        return self.post(self.players[seat], f"{self.game}/{route}", body)

    def move(self, seat, kind, **fields):
        return self.do(
            seat, "moves", {"type": kind, **{k.strip("_"): v for k, v in fields.items()}}
        )

    def unpause(self):
        assert self.ask(self.players[0], "DELETE", f"{self.game}/pause").status_code == 200

    def page(self, seat, after=None):
        return self.ask(self.players[seat], "GET", "/v1/players/me/notices", after=after).json

    def news(self):
        """The types of each player's notices since the last call."""
        self.carry_out_what_is_owed()
        pages = [self.page(seat, self.cursors.get(seat)) for seat in range(3)]
        self.cursors = {seat: page["next"] for seat, page in enumerate(pages)}
        return [" ".join(notice["type"] for notice in page["notices"]) for page in pages]

    def invite(self, *seqs):
        for seq in seqs:
            to = (self.players[0]["id"],)
            self.outbox.owe(Notify("a" * 22, seq, self.now, "invited", to))


@pytest.fixture
def site(redis_server):
    made = Site(f"{redis_server.url}/9")
    yield made
    made.redis.close()
    made.service.store.database.close()


def test_rummy_tells_of_each_turn_and_each_offer_that_it_waits_for(site):
    site.start("rummy", THREE_HANDS)
    assert site.news() == ["game_started your_turn", "game_started", "game_started"]
    site.move(0, "draw", from_="discard")
    assert site.news() == ["", "", ""]
    site.move(0, "discard", card="9S")
    assert site.news() == ["", "your_turn", ""]
    site.move(1, "draw", from_="main")
    assert site.news() == ["", "", "your_turn"]
    site.move(2, "pass", card="9S")
    assert site.news() == ["", "your_turn", ""]


def test_an_undo_calls_its_voters_once_and_then_whoever_is_on_turn(site):
    site.start("rummy", THREE_HANDS)
    site.move(0, "draw", from_="discard")
    site.move(0, "discard", card="9S")
    site.news()
    votes = f"undos/{site.do(0, 'undos', {})['id']}/votes"
    assert site.news() == ["", "your_turn", "your_turn"]
    assert site.page(2)["notices"][-1]["deadline"]["kind"] == "undo"
    site.do(1, votes, {"approve": True})
    assert site.news() == ["", "", ""]
    site.do(2, votes, {"approve": True})
    assert site.news() == ["your_turn", "", ""]


def test_a_claim_is_told_to_the_host_and_the_end_of_a_pause_to_the_seat_on_turn(site):
    site.start("rummy", TWO_HANDS)
    site.do(0, "pause")
    site.news()
    claim = site.do(1, "host")["host_claim"]
    assert site.news() == ["host_claimed", "", ""]
    assert site.page(0)["notices"][-1]["deadline"] == {"kind": "host_claim", "at": claim["at"]}
    site.unpause()
    assert site.news() == ["your_turn", "", ""]


def test_nertz_tells_once_a_round_and_a_move_owes_nothing(site):
    site.start("nertz", ACE_AND_OUT, countdown_seconds=3)
    assert site.news() == ["game_started", "game_started", ""]
    site.now += 3000
    site.move(0, "flip")
    assert site.news() == ["your_turn", "your_turn", ""]
    site.move(1, "stuck")
    site.do(0, "pause")
    site.unpause()
    site.move(0, "play", card="AS", from_="nertz", to="foundation")
    site.service.commands.fire_clocks(site.id)
    assert site.outboxes.size() == 0


def test_a_table_of_bots_alone_owes_nothing(site):
    view = site.post(site.players[0], "/v1/games", {"game": "rummy", "sit": False})
    site.game = f"/v1/games/{view['id']}"
    for route in ("bots", "bots", "start"):
        site.do(0, route)
    assert site.outboxes.size() == 0


def test_a_task_outlives_its_worker_and_its_game_and_a_repeat_is_not_seen(site):
    site.start("rummy", TWO_HANDS)
    assert "cardtable_outbox_backlog 2.0" in site.ask(None, "GET", "/metrics").text
    lost, _ = site.outboxes.claim(keys.PARTITIONS, site.now, site.now + 2000, 10)
    site.service.store.log.delete(site.id, [])
    assert site.news() == ["", "", ""]
    site.now += 2000
    assert site.news() == ["game_started your_turn", "game_started", ""]
    site.outbox.carry_out(lost)
    assert (site.news(), site.outboxes.size()) == (["", "", ""], 0)


def test_tasks_that_fail_or_cannot_be_read_back_off_alone(site):
    class Count(Task, frozen=True):
        pass

    def count(tasks):
        tries.extend(task.seq for task in tasks)
        assert healed or all(task.seq != 2 for task in tasks)

    tries, healed = [], False
    site.outbox.handle(Count, count, together=3)
    for seq in (1, 2, 3):
        site.outbox.owe(Count("a" * 22, seq, site.now))
    for text in ("0 {", f'0 {{"type":"Newer","at":{site.now}}}'):
        site.outboxes.add("a", Owed(site.now, text))
    site.invite(4)
    assert site.news() == ["invited", "", ""]
    assert (tries, site.outboxes.size()) == ([1, 2, 3, 1, 2, 3], 3)
    site.now += outbox.LEAST_BACK_OFF_MS
    healed = True
    site.news()
    assert (tries[6:], site.outboxes.size()) == ([2], 2)


def test_a_job_whose_time_is_up_gives_the_rest_back(site, monkeypatch):
    monkeypatch.setattr(outbox, "WORKING_SECONDS", 0)
    site.invite(*range(70))
    site.outbox.carry_out(site.outboxes.claim("a", site.now, site.now + 2000, 100)[0])
    assert site.outboxes.earliest() == {"a": site.now}
    site.news()
    assert [notice["seq"] for notice in site.page(0)["notices"]] == list(range(70))


def test_a_reader_is_reset_exactly_if_a_notice_after_its_cursor_is_gone(site, monkeypatch):
    def after(cursor):
        return [notice["seq"] or notice["type"] for notice in site.page(0, cursor)["notices"]]

    monkeypatch.setattr(notices, "MOST_KEPT", 3)
    start = site.page(0, "now")["next"]
    site.invite(1, 2, 3)
    site.news()
    assert after(start) == [1, 2, 3]
    ids = [notice["id"] for notice in site.page(0)["notices"]]
    site.invite(4, 5)
    site.news()
    assert after(None) == after(ids[1]) == [3, 4, 5]
    assert after(start) == after(ids[0]) == ["reset", 3, 4, 5]
    assert after(site.page(0, start)["notices"][0]["id"]) == [3, 4, 5]

    key = keys.notices(site.players[0]["id"])
    assert 0 < site.redis.pttl(key) <= notices.KEPT_MS
    site.redis.delete(key)
    site.now += notices.KEPT_MS
    assert after(ids[2]) == after(start) == ["reset"]
    assert after(site.page(0, start)["next"]) == []


def test_a_player_who_is_gone_is_kept_no_notice(site):
    site.redis.delete(keys.player(site.players[0]["id"]))
    site.invite(1)
    site.carry_out_what_is_owed()
    assert (site.redis.keys("*:notices:*"), site.outboxes.size()) == ([], 0)


def test_a_stream_holds_a_place_finds_a_notice_by_the_poll_and_ends_at_shutdown(site):
    service = site.service
    visitor = Visitor("::1", service.players.authenticate(site.players[0]["token"]))
    site.invite(1)
    site.news()
    stream = service.notices.follow(visitor, None)
    assert service.notices._limits.open_streams == 1
    assert b'"seq":1' in next(stream.batches)[0].data
    site.invite(2)
    site.news()
    service._waiters.poll()
    assert b'"seq":2' in next(stream.batches)[0].data
    service.watches.close()
    assert list(stream.batches) == []
    stream.close()
    assert service.notices._limits.open_streams == 0


def test_a_full_redis_keeps_a_task_until_there_is_room(tmp_path):
    with RedisServer(tmp_path, "--appendonly", "no") as server:
        site = Site(server.url)
        site.invite(1)
        leases, _ = site.outboxes.claim("a", site.now, site.now + 2000, 10)
        server.client.config_set("maxmemory", 1)
        site.outbox.carry_out(leases)
        assert (site.news(), site.outboxes.size()) == (["", "", ""], 1)
        server.client.config_set("maxmemory", 0)
        site.now += outbox.LEAST_BACK_OFF_MS
        assert (site.news(), site.outboxes.size()) == (["invited", "", ""], 0)
