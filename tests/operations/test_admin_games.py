"""The operator finds, closes and deletes games, beside a running server."""

import re
import uuid
from pathlib import Path
from unittest.mock import patch

import pytest

from service.cli.private_redis import PrivateRedis
from service.store import journal, keys
from service.store.chat import ChatLines
from service.store.database import Database, Unavailable
from tests.support import processes
from tests.support.client import id_of
from tests.support.commands import Operator
from tests.support.inprocess import Node
from tests.support.positions import ACE_AND_OUT, TWO_HANDS, finish_nertz

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def operator(redis_server):
    return Operator("--redis-url", redis_server.url)


@pytest.fixture(scope="module")
def own_redis(tmp_path_factory):
    with processes.RedisServer(tmp_path_factory.mktemp("admin"), "--appendfsync", "no") as running:
        yield running


@pytest.fixture
def alone(own_redis):
    """A node and an operator on an empty Redis."""
    own_redis.client.flushall()
    return Node(own_redis.url), Operator("--redis-url", own_redis.url)


def traces(client, game_id):
    """All but the mark that keeps its id from being used again."""
    found = list(client.scan_iter(f"cardtable:*{game_id}*", 1000))
    for key in client.scan_iter(keys.pattern(game_id[0], "*"), 1000, "zset"):
        if not key.endswith(b":outbox"):
            found += client.zscan_iter(key, f"*{game_id}*", 1000)
    return [each for each in found if each != keys.deleted(game_id).encode()]


def test_games_are_found_by_a_name_that_only_looks_alike(operator, nobody, east):
    word = uuid.uuid4().hex[:8]
    pest = nobody.player(f"Zo\u00eb Sp\u0430m {word}")
    running, lobby = pest.started("rummy", east), pest.make_table("nertz")

    def found(*filters):
        return [game["id"] for game in operator.ask("games", *filters)["games"]]

    assert found("--name", f"zoe SPAM {word}") == [id_of(lobby), id_of(running)]
    assert found("--name", word, "--game", "Contract Rummy") == [id_of(running)]
    assert found("--player", pest.id, "--status", "lobby") == [id_of(lobby)]
    assert found("--player", pest.id, "--status", "ended") == []
    assert "1 of 2" in operator.run("admin", "games", "--player", pest.id, "--limit", 1).stdout


def test_a_live_game_is_shown_with_no_card_seed_or_code(operator, north, east, server):
    game = north.started("rummy", east, position=TWO_HANDS)
    link = f"{server.url}{game.removeprefix('/v1')}#invite=x"
    shown = "".join(operator.run("admin", "game", link, *json).stdout for json in ([], ["--json"]))
    assert east.id in shown
    assert not re.search(rf"\b(9S|9H|KD|QD|2C|seed|{north.get(game)['invite']})\b", shown)
    assert "has not ended" in operator.run("export", "--game", link, status=1).stderr


def test_a_running_game_is_closed_and_its_readers_are_told(operator, north, east):
    game = north.started("nertz", east)
    north.move(game, "flip")
    north.post(f"{game}/undos", status=201)
    with east.stream(f"{game}/stream", after=east.get(game)["seq"], text=True) as stream:
        assert operator.ask("close", id_of(game), "--yes", "--reason", "Spam")["closed_by_operator"]
        lapsed, last = (message["data"]["event"] for message in stream)
    assert (lapsed["type"], last["reason"]) == ("undo_lapsed", "everyone_left")
    assert last["text"] == "The server's operator closes the table."
    view = north.get(game)
    assert (view["status"], view["closed_by_operator"]) == ("abandoned", True)
    assert north.get(f"{game}/audit")["ok"]
    assert "ended already" in operator.run("admin", "close", id_of(game)).stdout
    [act] = operator.ask("log", "--limit", 1)["log"]
    assert (act["action"], act["subject"], act["reason"]) == ("close", id_of(game), "Spam")
    assert act["outcome"] == "done"


@pytest.mark.parametrize("verb", ["close", "delete"])
def test_what_destroys_asks_first(operator, north, verb):
    game = north.make_table("nertz")
    assert "--yes" in operator.run("admin", verb, id_of(game), status=1, piped="y\n").stderr
    assert "North" in operator.run("admin", verb, id_of(game), status=1, typed="\n").stderr
    assert north.get(game)["status"] == "lobby"
    operator.run("admin", verb, id_of(game), typed="y\n")
    assert north.get("/v1/players/me/games", waiting=True)["games"] == []
    assert north.send("GET", game).status_code == {"close": 200, "delete": 404}[verb]


def test_a_deleted_game_leaves_nothing_and_its_streams_end(operator, north, east, redis_server):
    game = north.started("nertz", east)
    north.post(f"{game}/moves", {"type": "flip"}, key="k")
    north.post(f"{game}/chat", {"text": "Hello"}, 201, key="c")
    assert len(traces(redis_server.client, id_of(game))) > 8
    with east.stream(f"{game}/stream", **{"with": "chat"}) as stream:
        next(stream)
        operator.run("admin", "delete", id_of(game), "--yes")
        list(stream)
    north.get(game, 404)
    assert traces(redis_server.client, id_of(game)) == []
    assert "no game" in operator.run("admin", "delete", id_of(game), "--yes", status=1).stderr


def a_lobby(node, name="North"):
    player = node.player(name)
    game_id = node.post(player, "/v1/games", {"game": "nertz"})["id"]
    node.post(player, f"/v1/games/{game_id}/chat", {"text": "Hello"})
    return game_id


def test_a_damaged_game_can_be_deleted_from_a_full_redis(alone, own_redis):
    node, operator = alone
    damaged, sound = a_lobby(node), a_lobby(node)
    own_redis.client.xdel(keys.log(damaged), "1-0")
    assert "damaged" in operator.ask("game", damaged)["problem"]
    own_redis.client.config_set("maxmemory", 1)
    try:
        for game_id in (damaged, sound):
            operator.run("admin", "delete", game_id, "--yes")
    finally:
        own_redis.client.config_set("maxmemory", 0)
    assert traces(own_redis.client, damaged) + traces(own_redis.client, sound) == []


def test_no_new_game_is_made_under_a_deleted_id(operator, north, east):
    body = {"game": "nertz"}
    made = north.post("/v1/games", body, 201, key="once")["id"]
    first = north.started("nertz", east, position=ACE_AND_OUT)
    finish_nertz(north, first)
    again = north.post(f"{first}/rematch")["id"]
    for game_id in (made, again):
        operator.run("admin", "delete", game_id, "--yes")
    north.post("/v1/games", body, 404, key="once")
    assert north.post(f"{first}/rematch")["id"] == east.get(first)["rematch"] != again


def test_a_member_is_erased_from_a_full_redis_and_again_after_a_crash(alone, own_redis):
    node, operator = alone
    owner, *members = map(node.player, ("North", "East", "South"))
    club = node.post(owner, "/v1/clubs", {"name": "Thursday"})
    path = f"/v1/clubs/{club['id']}"
    for member in members:
        node.post(member, f"{path}/members", {"invite": club["invite"]})
    own_redis.client.config_set("maxmemory", 1)
    try:
        operator.run("admin", "erase", members[0]["id"], "--yes")
    finally:
        own_redis.client.config_set("maxmemory", 0)
    assert node.ask(owner, "GET", path).json["invite"] != club["invite"]

    assert node.service.store.accounts.erase(members[1]["id"], b"")
    operator.run("admin", "erase", members[1]["id"], "--yes", status=1)
    assert node.service.clubs.members(club["id"]) == {owner["id"]}


def test_a_deletion_that_is_cut_short_is_logged_and_can_be_finished(alone, own_redis):
    node, operator = alone
    game_id = a_lobby(node)
    with patch.object(ChatLines, "purge", side_effect=Unavailable("gone")):
        operator.run("admin", "delete", game_id, "--yes", status=1)
    operator.run("admin", "delete", game_id, "--yes")
    assert [act["outcome"] for act in operator.ask("log")["log"]] == ["done", "unfinished"]
    assert traces(own_redis.client, game_id) == []


def test_the_log_keeps_only_its_latest_entries(alone, own_redis):
    old = {str(number): number for number in range(journal.MOST_ENTRIES)}
    own_redis.client.zadd(keys.JOURNAL_ORDER, old)
    own_redis.client.hset(keys.JOURNAL, mapping=old)
    entries = journal.JournalEntries(Database(own_redis.url))
    for text in (b"begun", b"done"):
        entries.write("new", text)
    assert entries.latest(2) == [b"done", b"9999"]
    assert own_redis.client.hlen(keys.JOURNAL) == journal.MOST_ENTRIES


def test_names_cannot_steer_a_terminal(alone):
    node, operator = alone
    player = node.service.players.register("\x1b[2J\x9b\u202eX\n")
    game_id = node.post({"token": player.token}, "/v1/games", {"game": "nertz"})["id"]
    for words in (["games"], ["game", game_id], ["memory"], ["close", game_id], ["log"]):
        shown = operator.run("admin", *words, typed="y\n").output
        assert r"\x1b[2J\x9b\u202eX\n" in shown
        assert operator.run("admin", *words, "--json").stdout.isascii()


def test_memory_names_the_largest_also_under_the_least_acl(alone, own_redis):
    node, operator = alone
    a_lobby(node)
    game_id, east = a_lobby(node), node.player("East")
    large = node.post(east, "/v1/games", {"game": "rummy"})["id"]
    for action in ("bots", "bots", "start"):
        node.post(east, f"/v1/games/{large}/{action}")
    page = (Path(__file__).parents[2] / "docs" / "redis.md").read_text()
    acl = re.search(r"ACL SETUSER[^`]+", page)[0].replace("PASSWORD", "secret")
    own_redis.client.execute_command(*acl.split())
    least = Operator("--redis-url", own_redis.url.replace("//", "//cardtable:secret@"))
    for who in (operator, least):
        use = who.ask("memory", "--top", 1)
        assert use["measured"] is (who is operator)
        assert (use["games"][0]["id"], use["accounts"][0]["name"]) == (large, "East")
        assert {kind["kind"]: kind["keys"] for kind in use["kinds"]}["log"] == 3
        assert use["data_bytes"] > use["accounts"][0]["bytes"] > use["games"][0]["bytes"] > 1000
    least.run("admin", "delete", game_id, "--yes")
    least.run("import", FIXTURES / "format-1" / "nertz.export.json")
    assert least.ask("games")["total"] == 3


def test_a_game_of_the_first_release_is_closed_with_the_server_stopped(tmp_path, monkeypatch):
    # Nothing of a command is collected here, and it must let go of Redis's lock all the same.
    kept, start = [], PrivateRedis.start
    monkeypatch.setattr(PrivateRedis, "start", lambda *args: kept.append(start(*args)) or kept[-1])
    operator = Operator("--data-dir", tmp_path / "data")
    assert "holds no games" in operator.run("admin", "games", status=1).stderr
    done = processes.cardtable(
        "restore", FIXTURES / "format-1" / "rummy.rdb", "--data-dir", tmp_path / "data"
    )
    assert done.returncode == 0, done.stderr
    live = operator.ask("games", "--status", "live")["games"][0]["id"]
    operator.run("admin", "close", live, "--yes")
    line = operator.run("export", "--game", live).stdout
    assert '"rules_version":1' in line
    assert "Sound: Contract Rummy, abandoned" in Operator().run("verify", "-", piped=line).stdout
    assert not (tmp_path / "data" / "redis" / "redis.sock").exists()
