"""What a newer version wrote is refused whole, and is told apart from damage."""

import json

import pytest

from service.app.fairness import verify
from service.app.log import codec
from service.store import keys
from tests.support.inprocess import Node
from tests.support.positions import ACE_AND_OUT
from tests.support.processes import RedisServer

OPENED, DEALT, FLIPPED = 0, 4, 5
ACTION, EVENT = 3, 4
NEWER = {
    "format": (OPENED, lambda r: r[EVENT].update(format=99)),
    "rules version": (OPENED, lambda r: r[EVENT].update(rules_version=99)),
    "game": (OPENED, lambda r: r[EVENT].update(game="whist")),
    "option of the game": (OPENED, lambda r: r[EVENT]["game_options"].update(unheard_of=1)),
    "option of the table": (OPENED, lambda r: r[EVENT]["table_options"].update(unheard_of=1)),
    "value of an option": (OPENED, lambda r: r[EVENT]["table_options"].update(undo="unheard_of")),
    "field deep in an event": (DEALT, lambda r: r[EVENT]["layouts"][1].update(unheard_of=[])),
    "event": (FLIPPED, lambda r: r[EVENT].update(type="unheard_of")),
    "field of an event": (FLIPPED, lambda r: r[EVENT].update(unheard_of=None)),
    "move": (FLIPPED, lambda r: r[ACTION].update(type="unheard_of")),
    "field of a move": (FLIPPED, lambda r: r[ACTION].update(unheard_of=True)),
    "part of a record": (FLIPPED, lambda r: r.append(0)),
}


@pytest.fixture(scope="module")
def quiet_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("newer"), "--appendonly", "no") as running:
        yield running


def started(node, north):
    body = {"game": "nertz", "position": ACE_AND_OUT, "options": {"countdown_seconds": 0}}
    game = "/v1/games/" + node.post(north, "/v1/games", body)["id"]
    node.post(north, f"{game}/bots")
    node.post(north, f"{game}/start")
    node.post(north, f"{game}/moves", {"type": "flip"})
    return game


def rewrite(redis, game, index, change):
    """With a sound chain of hashes, as its writer would have left it."""
    key, previous = keys.log(game.rpartition("/")[2]), codec.GENESIS
    entries = [fields[b"e"] for _, fields in redis.client.xrange(key)]
    entries[index] = change(entries[index])
    redis.client.delete(key)
    for seq, data in enumerate(entries, 1):
        previous = codec.chained(previous, data)
        redis.client.xadd(key, {"h": previous, "e": data}, f"{seq}-0")


def amended(change):
    def amend(data):
        change(record := json.loads(data))
        return codec.canonical(record)

    return amend


@pytest.mark.parametrize("what", NEWER)
def test_a_game_with_anything_unknown_is_refused_and_spoils_no_list(quiet_redis, what):
    (index, change), writer = NEWER[what], Node(quiet_redis.url)
    north = writer.player("North")
    game, sound = started(writer, north), started(writer, north)
    rewrite(quiet_redis, game, index, amended(change))

    node = Node(quiet_redis.url)
    for method, route in [("GET", ""), ("GET", "/audit"), ("GET", "/events"), ("POST", "/pause")]:
        answer = node.ask(north, method, game + route)
        assert (answer.status_code, answer.json["code"]) == (503, "unavailable")
        assert "written by a newer version" in answer.json["detail"]
    waiting = node.ask(north, "GET", "/v1/players/me/games", waiting="true").json["games"]
    assert [f"/v1/games/{each['id']}" for each in waiting] == [sound]
    assert len(node.ask(north, "GET", "/v1/players/me/games").json["games"]) == 2


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-5],
        lambda _: b"\xff",
        lambda _: b"{}",
        lambda data: data.replace(b",", b", "),
        amended(lambda record: record[EVENT].pop("type")),
        amended(lambda record: record.__setitem__(0, "noon")),
    ],
    ids=["cut off", "no text", "no record", "not canonical", "no event", "no time"],
)
def test_what_no_version_would_write_is_damage(quiet_redis, spoil):
    writer = Node(quiet_redis.url)
    game = started(writer, writer.player("North"))
    rewrite(quiet_redis, game, FLIPPED, spoil)
    node = Node(quiet_redis.url)
    assert node.ask(None, "GET", game).json["code"] == "game_damaged"
    assert node.ask(None, "GET", f"{game}/audit").json == {"ok": False, "seq": 6, "failed": "chain"}


def test_verify_asks_for_a_newer_version_and_calls_nothing_unsound(quiet_redis):
    node = Node(quiet_redis.url)
    north = node.player("North")
    game = started(node, north)
    node.ask(north, "DELETE", f"{game}/seats/0")
    document, previous = node.ask(None, "GET", f"{game}/export").json, codec.GENESIS
    document["entries"][FLIPPED]["event"]["unheard_of"] = 1
    for e in document["entries"]:
        record = [e["at"], e["command"], list(e["by"].values()), e["action"], e["event"], e["more"]]
        previous = codec.chained(previous, codec.canonical(record))
        e["hash"] = previous.hex()
    with pytest.raises(verify.NotAnExport, match="event 6 was written by a newer version"):
        verify.verify(json.dumps(document).encode())
