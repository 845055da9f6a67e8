"""Redis users with few rights. The least ACL is read from the manual."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.faults.storm import PACK_AT_ONCE
from tests.support import processes
from tests.support.client import Client
from tests.support.deployments import LOGIN, Cluster, Sentinel, Single
from tests.support.persistence import Persistent, check_game
from tests.support.processes import cardtable, eventually

MANUAL = (Path(__file__).parents[2] / "docs/redis.md").read_text()
LEAST = re.search(r"^ACL SETUSER cardtable on >PASSWORD (.*?)```", MANUAL, re.M | re.S)[1]
NOT_DANGEROUS = "~* &* +@all -@dangerous"


def as_user(deployment, rules):
    """The flags for a user with these rules."""
    for server in deployment.data_servers:
        allow(server, f"reset on >secret {rules}")
    return [flag.replace(LOGIN, "cardtable:secret@") for flag in deployment.flags]


def allow(server, rules):
    server.client.execute_command("ACL", "SETUSER", "cardtable", *rules.split())


@pytest.fixture(scope="module")
def single(tmp_path_factory):
    with Single(tmp_path_factory.mktemp("acl")) as running:
        yield running


@pytest.mark.parametrize(
    ("kind", "rules"),
    [(Single, NOT_DANGEROUS), (Sentinel, LEAST), (Cluster, LEAST)],
    ids=["not dangerous", "least on Sentinel", "least on Cluster"],
)
def test_both_games_are_played_to_their_end(kind, rules, tmp_path):
    waiting = ["--wait-for-replicas", 1] if kind is Sentinel else []
    with (
        ThreadPoolExecutor() as pool,
        kind(tmp_path) as deployment,
        processes.serve(*as_user(deployment, rules), *waiting, *PACK_AT_ONCE) as server,
    ):
        north = Persistent([server.url])
        for name in ("rummy", "nertz"):
            game = north.start(name)
            reading = pool.submit(Persistent([server.url], north.token).follow, game)
            north.play(game)
            check_game(game, [north], reading.result())
        north.ask("POST", f"{game}/review")
        eventually(lambda: north.ask("GET", f"{game}/review")["status"] == "done")
        assert len(north.ask("GET", "/v1/players/me/games")["games"]) == 2
        eventually(lambda: 'outcome="packed"' in north.send("GET", "/metrics").text)
        for each in north.ask("GET", "/v1/players/me/games")["games"]:
            assert north.ask("GET", f"/v1/games/{each['id']}/audit")["ok"]
        eventually(lambda: north.games_played() == {"nertz": 1, "rummy": 1})
        assert north.ask("GET", "/readyz") == {"status": "ok"}
        refused = {
            entry["object"]
            for each in deployment.data_servers
            for entry in each.client.acl_log(128)
            if entry["username"] == "cardtable"
        }
    assert refused == {"info", "config|get"}
    assert "refuses INFO" in "".join(server.output)


@pytest.mark.parametrize(
    ("command", "change", "named"),
    [
        ("serve", "resetchannels", "SUBSCRIBE cardtable:news"),
        ("api", "resetchannels &cardtable:news", "PUBLISH cardtable:due"),
        ("worker", "-publish", "PUBLISH cardtable:news"),
        ("worker", "resetkeys ~cardtable:*", "RPUSH rq:*"),
        ("api", "-@stream", "XADD cardtable:*"),
        ("api", "-@scripting", "evalsha"),
    ],
)
def test_start_is_refused_with_what_is_denied(single, command, change, named):
    port = [] if command == "worker" else ["--port", 0]
    done = cardtable(command, *as_user(single, f"{LEAST} {change}"), *port)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert named in line
    assert "secret" not in line


def test_channels_that_are_taken_away_later_fail_no_write(single):
    flags = as_user(single, LEAST)
    with processes.serve(*flags) as server, processes.api(flags[1]) as other:
        north = Client(server.url).player()
        spare = north.post("/v1/players/me/tokens", status=201)
        elsewhere = Client(other.url, spare["token"])
        elsewhere.get("/v1/players/me")
        allow(single.primary, "resetchannels")
        other.expect("Redis denies cardtable:news")

        north.delete(f"/v1/players/me/tokens/{spare['id']}", 204)
        elsewhere.get("/v1/players/me", 401)
        game = north.started("nertz", bots=1)
        seq = north.move(game, "flip")["seq"]
        eventually(lambda: north.get(game)["seq"] > seq)


def test_optional_rights_give_what_the_manual_says(single, tmp_path):
    optional = " ".join(re.findall(r"^\| `(\+.*?)` \|", MANUAL, re.M)).replace("\\", "")
    backup = ["backup", tmp_path / "games.rdb"]
    assert "sync" in cardtable(*backup, *as_user(single, LEAST)).stderr
    flags = as_user(single, f"{LEAST} {optional}")
    assert cardtable(*backup, *flags).returncode == 0
    with processes.api(flags[1]) as node:
        assert "Warning" not in "".join(node.output)
