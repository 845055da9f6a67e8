"""A full memory or disk is named, and all goes on when there is room again."""

import subprocess

import pytest

from service.cli import redis_program
from tests.support import processes
from tests.support.client import Client
from tests.support.disks import SmallDisk
from tests.support.inprocess import Node
from tests.support.persistence import Persistent
from tests.support.processes import RedisServer, command_line, eventually, free_port


@pytest.fixture
def disk(tmp_path):
    with SmallDisk(tmp_path / "disk") as small:
        yield small


def readiness(url):
    return Client(url).send("GET", "/readyz").json()


def write_until_it_stops(server, url):
    """The last block of the append-only file still has room for a few writes."""

    def stopped():
        Client(url).send("POST", "/v1/players", {"name": "N"})
        return any("is full. No game is lost" in line for line in server.output)

    eventually(stopped)


def test_full_memory_is_named(tmp_path):
    with RedisServer(tmp_path) as redis, processes.serve("--redis-url", redis.url) as server:
        redis.client.setrange("ballast", 60_000_000, "x")
        used = redis.client.info()["used_memory"]

        redis.client.config_set("maxmemory", int(used / 0.95))
        warning = "Redis's memory is nearly full, so new games are refused."
        assert readiness(server.url) == {"status": "ok", "warnings": [warning]}
        server.expect("memory is nearly full")

        redis.client.config_set("maxmemory", used // 2)
        server.expect("memory is full")  # Before any request.
        for _ in ("while the worker's last sign of life stands", "and after"):
            problem = Client(server.url).get("/readyz", 503)
            assert (problem["code"], problem["detail"]) == (
                "unavailable",
                "Redis's memory is full.",
            )
            eventually(lambda: not redis.client.exists("cardtable:{0}:worker-alive"))
        assert (
            "memory is full" in Client(server.url).post("/v1/players", {"name": "N"}, 503)["detail"]
        )

        redis.client.config_set("maxmemory", 0)
        eventually(lambda: readiness(server.url) == {"status": "ok"})


def test_serve_names_a_full_disk_is_backed_up_and_goes_on(disk, tmp_path):
    data, file = disk.path / "data", tmp_path / "games.rdb"
    serve = [*disk.enter, *command_line("serve", "--data-dir", data, "--port", 0)]
    backup = command_line("backup", file, "--data-dir", data)
    with processes.Process(command=serve) as server:
        url = server.expect(r"ready at (\S+)")[1]
        north = Persistent([url])
        game = north.start("rummy")
        north.play(game, moves=2)
        events = north.events(game)

        disk.fill()
        write_until_it_stops(server, url)
        assert readiness(url)["detail"] == "Redis's disk is full."
        server.expect("Redis's disk is full")
        assert disk.run(*backup).returncode == 0

        disk.make_room()
        assert north.play(game)["status"] == "finished"
        assert north.events(game)[: len(events)] == events
        assert readiness(url) == {"status": "ok"}
        assert sum("is full. No game is lost" in line for line in server.output) == 1
    assert game.rpartition("/")[2].encode() in file.read_bytes()

    # With no server: it does not start, and a backup still works, and changes nothing.
    disk.fill()
    refused = disk.run(*serve[len(disk.enter) :])
    assert refused.returncode == 1
    assert f"The disk of {data}/redis is full" in refused.stderr
    before = disk.listing()
    assert disk.run(*backup).returncode == 0
    assert disk.listing() == before
    assert (
        "No space left" in disk.run(*command_line("backup", data / "b", "--data-dir", data)).stderr
    )
    assert disk.listing() == before

    assert processes.cardtable("restore", file, "--data-dir", tmp_path / "new").returncode == 0
    with processes.serve("--data-dir", tmp_path / "new") as server:
        assert Persistent([server.url], north.token).ask("GET", f"{game}/audit")["ok"]


def test_unfinished_rewrite_does_not_keep_the_disk_full(disk):
    serve = command_line("serve", "--data-dir", disk.path, "--port", 0)
    with processes.Process(command=[*disk.enter, *serve]) as server:
        url = server.expect(r"ready at (\S+)")[1]
        disk.fill("redis/temp-rewriteaof-1.aof")
        write_until_it_stops(server, url)
        eventually(lambda: readiness(url) == {"status": "ok"})


@pytest.mark.parametrize(
    ("settings", "provocation", "detail"),
    [
        (["--appendonly", "yes"], ["SET", "k", "x" * 9999], "Redis's disk is full."),
        (["--save", "60 1"], ["BGSAVE"], "Redis cannot write to its disk, which may be full."),
    ],
    ids=["everysec", "snapshots"],
)
def test_full_disk_of_an_outside_redis_is_named(disk, tmp_path, settings, provocation, detail):
    port = free_port()
    url = f"redis://127.0.0.1:{port}"
    flags = ["--bind", "127.0.0.1", "--port", str(port), "--dir", disk.path, *settings]
    command = [*disk.enter, redis_program.provide(), *flags]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as redis:
        try:
            node = Node(url)
            eventually(lambda: node.ask(None, "GET", "/readyz").json["code"] == "no_worker")
            disk.fill()
            node.service.store.database.call("0", *provocation)
            eventually(lambda: node.ask(None, "GET", "/readyz").json["detail"] == detail)

            # A Redis that runs on a full disk can still be copied.
            node.service.store.database.call("0", "CONFIG", "SET", "repl-diskless-sync-delay", 0)
            done = processes.cardtable("backup", tmp_path / "games.rdb", "--redis-url", url)
            assert done.returncode == 0, done.stderr
        finally:
            redis.kill()
    assert node.ask(None, "GET", "/readyz").json["detail"] == "Redis cannot be reached."
