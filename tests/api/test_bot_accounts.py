"""Bot accounts: signing up, being listed and invited, and what they may not do at a table."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.app.access.players import UNSEATED_LIFE
from service.app.catalog import indexes
from service.app.streaming import presence
from service.games.registry import GAMES, VERSIONS
from service.store import keys
from service.store.online_bots import MOST_A_PARTITION
from tests.support.client import Client, id_of
from tests.support.inprocess import Node
from tests.support.positions import GOING_OUT, go_out
from tests.support.processes import RedisServer, eventually
from tests.support.sockets import Socket

NOTICES = "/v1/players/me/notices"


@pytest.fixture
def bot(nobody):
    return nobody.player("Counter", plays=["rummy", "rummy"])


@pytest.fixture(scope="module")
def quiet_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("bots"), "--appendonly", "no") as running:
        yield running


@pytest.fixture
def node(quiet_redis):
    quiet_redis.client.flushall()
    return Node(quiet_redis.url)


def seat(host, game, bot):
    host.post(f"{game}/invitations", {"player": bot.id})
    return bot.post(f"{game}/seats")


def listed(node, **params):
    return [each["id"] for each in node.ask(None, "GET", "/v1/bots", **params).json["bots"]]


def test_the_account_shows_in_profiles_seats_events_and_lists(north, bot):
    game = north.make_table("rummy", {"open": False})
    seat(north, game, bot)
    view = north.post(f"{game}/bots")
    [summary] = bot.get("/v1/players/me/games")["games"]
    assert summary["seats"] == view["seats"]
    kinds = [(p["account"], p["bot"]) for each in view["seats"] for p in each["players"]]
    assert kinds == [("person", False), ("bot", False), (None, True)]
    seated = [each for each in north.events(game) if each["type"] == "player_seated"]
    assert [each.get("account") for each in seated] == [None, "bot"]
    for who, expected in ((bot, ("bot", ["rummy"])), (north, ("person", []))):
        for shown in (who.get("/v1/players/me"), north.get(f"/v1/players/{who.id}")):
            assert (shown["account"], shown["plays"]) == expected
    assert north.get(f"{game}/audit")["ok"]


def test_a_summary_that_was_stored_with_no_accounts_gains_them(north, redis_server):
    game = north.started("rummy", bots=1, delay_ms=60_000)
    stored = redis_server.client.get(keys.summary(id_of(game)))
    old = json.loads(stored)
    for each in old["seats"]:
        del each["players"][0]["account"]
    assert indexes.read_summary(json.dumps(old).encode()) == indexes.read_summary(stored)


@pytest.mark.parametrize("plays", [[], ["whist"], "rummy", [None]])
def test_plays_names_games(nobody, plays):
    assert "plays" in str(nobody.post("/v1/players", {"name": "Counter", "plays": plays}, 422))


def test_it_is_invited_only_to_a_game_that_it_plays(north, bot):
    refused = north.post(f"{north.make_table('nertz')}/invitations", {"player": bot.id}, 403)
    assert refused["code"] == "cannot_invite"
    assert refused["detail"] == "This bot account does not play Nertz."


def test_it_sees_the_invite_only_of_a_table_that_it_made(north, bot):
    game = north.make_table("rummy")
    assert "invite" not in seat(north, game, bot)
    assert "invite" not in bot.get(game, at=3)
    assert "invite" in bot.get(bot.make_table("rummy"))


def test_the_hosts_role_passes_over_it(north, east, bot):
    game = north.make_table("rummy", {"open": False})
    seat(north, game, bot)
    east.post(f"{game}/seats", {"invite": north.get(game)["invite"]})
    assert bot.post(f"{game}/host", status=403)["code"] == "people_only"
    north.post(f"{game}/start")
    assert north.delete(f"{game}/seats/0")["host"] == east.id
    assert east.delete(f"{game}/seats/2")["status"] == "abandoned"
    assert north.get(f"{game}/audit")["ok"]


def test_it_joins_a_rematch_and_makes_none_of_anothers_table(north, bot):
    game = north.started("rummy", bot, options={"rounds": 1}, position=GOING_OUT)
    go_out(north, game)
    assert bot.post(f"{game}/rematch", status=403)["code"] == "people_only"
    again = north.post(f"{game}/rematch")
    joined = bot.post(f"{game}/rematch")
    assert (joined["id"], joined["host"], joined["you"]) == (again["id"], north.id, 1)
    assert joined["seats"][1]["players"][0]["account"] == "bot"
    assert "invite" not in joined


def test_it_finds_its_live_games_without_reading_its_past(north, bot):
    ended, live = north.make_table("rummy"), north.make_table("rummy")
    for game in (ended, live):
        seat(north, game, bot)
    north.delete(ended)
    found = bot.get("/v1/players/me/games", live="true")["games"]
    assert [each["id"] for each in found] == [id_of(live)]


def test_release_1_knows_none_of_its_tokens(nobody, bot, redis_server):
    """That release reads one hash, and would take a bot account for a person."""
    further = bot.post("/v1/players/me/tokens", {"label": "Spare"}, 201)
    assert redis_server.client.hkeys(keys.player(bot.id)) == [b"name"]
    bot.delete(f"/v1/players/me/tokens/{further['id']}", 204)
    Client(nobody.base, further["token"]).get("/v1/players/me", 401)
    code = bot.post("/v1/players/me/recovery", status=201)["code"]
    back = Client(nobody.base, nobody.post("/v1/recoveries", {"code": code}, 201)["token"])
    bot.get("/v1/players/me", 401)
    assert back.patch("/v1/players/me", {"name": "Sorter"})["account"] == "bot"
    assert redis_server.client.hkeys(keys.player(bot.id)) == [b"name"]


def test_a_table_of_release_1_seats_none(node, monkeypatch):
    monkeypatch.setitem(GAMES, "rummy", VERSIONS["rummy", 1])
    host, bot = node.player("North"), node.player("Counter", plays=["rummy"])
    game = "/v1/games/" + node.post(host, "/v1/games", {"game": "rummy"})["id"]
    invited = node.ask(host, "POST", f"{game}/invitations", {"player": bot["id"]})
    seated = node.ask(bot, "POST", f"{game}/seats")
    assert invited.json["code"] == seated.json["code"] == "people_only"


def test_every_way_to_read_notices_lists_it_at_every_node(nobody, north, second_node):
    polls, streams, listens, silent = (nobody.player(plays=["nertz"]) for _ in range(4))
    polls.get(NOTICES)
    north.get(NOTICES)
    with streams.stream("/v1/players/me/stream"), Socket(listens) as socket:
        socket.ask("notices")
        found = {each["id"]: each for each in nobody.at(second_node.url).get("/v1/bots")["bots"]}
    assert found[polls.id] == {"id": polls.id, "name": "North", "plays": ["nertz"]}
    assert found.keys() >= {streams.id, listens.id}
    assert not found.keys() & {silent.id, north.id}


def test_it_is_listed_for_30_seconds_unless_it_is_suspended_or_erased(node):
    bot = node.player("Counter", plays=["rummy"])
    node.ask(bot, "GET", NOTICES)
    node.now += 29_999
    assert listed(node) == [bot["id"]]
    node.service.accounts.suspend(bot["id"])
    assert listed(node) == []
    node.service.accounts.unsuspend(bot["id"])
    node.now += 1
    assert listed(node) == []
    node.ask(bot, "GET", NOTICES)
    assert listed(node) == [bot["id"]]
    assert node.ask(bot, "DELETE", "/v1/players/me").status_code == 204
    assert node.service.store.online_bots.ids(node.now) == []


def test_a_quiet_stream_keeps_it_listed(node, monkeypatch):
    monkeypatch.setattr("service.app.notices.reading.HEARTBEAT_SECONDS", 0.01)
    bot = node.player("Counter", plays=["rummy"])
    with node.ask(bot, "GET", "/v1/players/me/stream") as stream:
        for _ in zip(range(5), stream.response, strict=False):
            node.now += 20_000
        assert listed(node) == [bot["id"]]


def test_it_is_present_at_every_node_while_it_waits_at_its_seat(north, bot, second_node):
    game = north.make_table("rummy")
    seq, host = seat(north, game, bot)["seq"], north.at(second_node.url)
    with ThreadPoolExecutor() as pool:
        pool.submit(bot.get, f"{game}/events", after=seq, wait=30)
        try:
            eventually(lambda: host.get(f"{game}/presence")["online"] == [bot.id])
        finally:
            north.delete(f"{game}/seats/1")
    assert north.get(f"{game}/presence") == {"online": [], "spectators": 0}


def test_it_is_present_for_a_while_after_a_read_and_a_person_is_not(quiet_redis, monkeypatch):
    monkeypatch.setattr(presence, "BEAT_SECONDS", 0.01)
    node = Node(quiet_redis.url)
    host, bot = node.player("North"), node.player("Counter", plays=["rummy"])
    game = "/v1/games/" + node.post(host, "/v1/games", {"game": "rummy"})["id"]
    node.post(bot, f"{game}/seats")

    def online():
        return node.ask(host, "GET", f"{game}/presence").json["online"]

    for each in host, bot:
        node.ask(each, "GET", game)
    assert online() == [bot["id"]]
    monkeypatch.setattr(presence, "READER_SECONDS", 0)
    node.ask(bot, "GET", game)
    eventually(lambda: not online())


def test_a_crowd_pushes_nobody_out_and_the_list_is_paged(node, monkeypatch):
    ids = [f"0{number:012}" for number in range(MOST_A_PARTITION, -1, -1)]
    monkeypatch.setattr(keys, "new_player_id", iter(ids).__next__)
    for _ in ids:
        node.ask(node.player("Counter", plays=["rummy"]), "GET", NOTICES)
    first = node.ask(None, "GET", "/v1/bots", limit=60).json
    found = [each["id"] for each in first["bots"]] + listed(node, cursor=first["next"])
    assert found == sorted(ids[:-1])


def test_one_that_waits_for_invitations_does_not_expire(node, quiet_redis):
    bot, redis = node.player("Counter", plays=["rummy"]), quiet_redis.client
    hashes = [keys.player(bot["id"]), keys.account(bot["id"])]
    for key in hashes:
        redis.pexpire(key, 60_000)
    node.ask(bot, "GET", NOTICES)
    assert all(redis.pttl(key) > UNSEATED_LIFE - 60_000 for key in hashes)
    node.post(bot, "/v1/games", {"game": "rummy"})
    node.ask(bot, "GET", NOTICES)
    assert [redis.pttl(key) for key in hashes] == [-1, -1]
