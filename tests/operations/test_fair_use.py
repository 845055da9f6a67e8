"""The daily quota, and each account's share of a worker."""

import pytest

from service.app.access.quota import DAILY_QUOTA
from service.app.log.appended import Appended
from service.store import keys
from service.store.database import Database
from service.store.store import Store
from service.table.times import DAY
from tests.support import processes
from tests.support.client import NO_CLOCKS, Client
from tests.support.inprocess import Node
from tests.support.processes import RedisServer, eventually
from workers.shares import SLOWED_MS
from workers.waker import Waker

FLIP = {"type": "flip"}


@pytest.fixture(scope="module")
def quiet_redis(tmp_path_factory):
    """No worker runs here but the test's own."""
    with RedisServer(tmp_path_factory.mktemp("fair")) as running:
        yield running


@pytest.fixture
def node(quiet_redis):
    return Node(quiet_redis.url, limited=True)


def table(node, host, *, sit=False, delay_ms=0):
    options = NO_CLOCKS["nertz"] | {"target_score": 10_000, "break_seconds": 0}
    made = node.post(host, "/v1/games", {"game": "nertz", "sit": sit, "options": options})
    for _ in range(2):
        node.post(host, f"/v1/games/{made['id']}/bots", {"delay_ms": delay_ms})
    node.post(host, f"/v1/games/{made['id']}/start")
    return made["id"]


def used(node, player):
    node.service.quota.send()
    return node.service.store.usage.of(node.now // DAY, player["id"])


def use_up(node, player):
    node.service.store.usage.add(node.now // DAY, {player["id"]: DAILY_QUOTA - 1})
    node.service.quota.charge(Appended(None, [], [f"{player['id']}:key"]))
    node.service.quota.send()


def score(redis, game):
    return redis.client.zscore(keys.due(game), game)


def seq(node, game):
    return node.service.reader.head(game).seq


def test_a_player_pays_for_own_events_and_keys_and_the_maker_for_the_bots(node):
    host, guest = node.player("North"), node.player("East")
    game = table(node, host, sit=True)
    path, invite = f"/v1/games/{game}", node.service.reader.head(game).table.setup.opened.invite
    node.post(guest, f"{path}/seats", {"invite": invite})
    assert node.ask(guest, "POST", f"{path}/moves", FLIP, key="one").status_code == 200
    assert node.ask(guest, "POST", f"{path}/moves", FLIP, key="one").status_code == 200
    assert node.ask(guest, "POST", f"{path}/start", key="refused").status_code == 403
    before = seq(node, game)
    Waker(node.service).wake([game])
    assert seq(node, game) > before
    assert (used(node, guest), used(node, host)) == (3 + 1, seq(node, game) - 3)


def test_past_the_quota_new_tables_wait_for_the_next_day_and_nothing_is_forgotten(node):
    host, body = node.player("North"), {"game": "nertz"}
    first = node.ask(host, "POST", "/v1/games", body, key="first").json
    game = table(node, host, sit=True)
    use_up(node, host)

    refused = node.ask(host, "POST", "/v1/games", body)
    assert (refused.status_code, refused.json["code"]) == (429, "quota_used_up")
    assert node.ask(host, "POST", "/v1/games", body, key="first").json == first
    assert node.post(node.player("East"), "/v1/games", body)
    flips = [node.ask(host, "POST", f"/v1/games/{game}/moves", FLIP) for _ in range(400)]
    assert [each.status_code for each in flips[:100]] == [200] * 100
    assert "rate_limited" in [each.json.get("code") for each in flips]

    node.now += 1000 * int(refused.headers["Retry-After"])
    assert node.post(host, "/v1/games", body)
    assert node.post(host, f"/v1/games/{game}/moves", FLIP)


def test_past_the_quota_only_tables_of_bots_alone_slow_down(node, quiet_redis):
    host, waker = node.player("North"), Waker(node.service)
    alone, manned = [table(node, host) for _ in range(3)], table(node, host, sit=True)
    use_up(node, host)
    before = [seq(node, game) for game in alone]
    waker.wake([*alone, manned])
    assert [seq(node, game) for game in alone] == [each + 1 for each in before]
    assert [score(quiet_redis, game) - node.now for game in alone] == [
        SLOWED_MS * turn for turn in (1, 2, 3)
    ]
    assert score(quiet_redis, manned) <= node.now


def test_without_limits_nothing_is_counted_or_refused(quiet_redis):
    node = Node(quiet_redis.url)
    host = node.player("North")
    table(node, host)
    assert used(node, host) == 0
    node.service.store.usage.add(node.now // DAY, {host["id"]: DAILY_QUOTA})
    assert table(node, host)


def test_the_tables_of_an_account_that_is_over_its_share_yield(node, quiet_redis):
    greedy, modest, waker = node.player("North"), node.player("East"), Waker(node.service)
    many, one = [table(node, greedy) for _ in range(20)], table(node, modest, delay_ms=500)

    def all_yield():
        waker.wake(many)
        return all(score(quiet_redis, game) < 0 for game in many)

    eventually(all_yield)
    waker.wake([one])
    claimed = node.service.store.due.claim(keys.PARTITIONS, node.now + 1000, node.now, 99, 99)
    assert one in claimed.prompt
    assert set(many) <= set(claimed.yielding)


def test_real_processes_add_up_what_an_account_stores(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        processes.serve("--redis-url", redis.url, limits="on") as server,
    ):
        host, store = Client(server.url).player(), Store(Database(redis.url))
        events = host.until_ended(host.started("nertz", bots=2, sit=False))["seq"]
        today = store.due.latest_time(0) // DAY
        eventually(lambda: sum(store.usage.of(today + n, host.id) for n in (-1, 0, 1)) == events)


def test_only_a_request_that_is_granted_makes_its_player_permanent(node, quiet_redis):
    host, guest = node.player("North"), node.player("East")
    lobby = node.post(host, "/v1/games", {"game": "nertz", "options": {"open": False}})
    seats = f"/v1/games/{lobby['id']}/seats"
    use_up(node, guest)
    for path, body, status in [
        (seats, {}, 403),
        (seats, {"invite": "wrong"}, 403),
        ("/v1/games/0123456789abcdefghjkmn/seats", {}, 404),
        ("/v1/games", {"game": "nertz"}, 429),
    ]:
        assert node.ask(guest, "POST", path, body).status_code == status
        assert quiet_redis.client.pttl(keys.player(guest["id"])) > 0
    node.post(guest, seats, {"invite": lobby["invite"]})
    assert [quiet_redis.client.pttl(keys.player(each["id"])) for each in (host, guest)] == [-1, -1]
