import shutil
import socket
import stat
from pathlib import Path

import pytest
import redis

from service.cli import redis_program
from tests.support import processes
from tests.support.client import Client
from tests.support.processes import cardtable, environment, eventually


def one_line(done):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def test_after_a_stop_and_a_start_every_game_is_where_it_was_and_goes_on(tmp_path):
    with processes.serve("--data-dir", tmp_path) as first:
        north = Client(first.url).player()
        east = north.player("East")
        waiting = north.started("rummy", east)
        before = north.post(f"{waiting}/moves", {"type": "draw", "from": "discard"}, key="one")
        bots = north.started("rummy", bots=3, delay_ms=50, sit=False)
        clocks = north.started("rummy", east, options={"turn_seconds": 2, "buy_seconds": 0.1})
        assert first.stop() == 0
    assert not [line for line in first.output if "error" in line.lower()]
    assert not (tmp_path / "redis" / "redis.sock").exists()

    with processes.serve("--data-dir", tmp_path) as second:
        north = north.at(second.url)
        assert north.get(waiting) | {"command": before["command"]} == before
        assert (
            north.post(f"{waiting}/moves", {"type": "draw", "from": "discard"}, key="one") == before
        )
        for game in (bots, clocks):
            seq = north.get(game)["seq"]
            assert north.get(f"{game}/events", after=seq, wait=30)["events"]


def test_the_private_redis_is_durable_and_for_this_user_alone(tmp_path):
    with processes.serve("--data-dir", tmp_path):
        private = redis.Redis(unix_socket_path=str(tmp_path / "redis" / "redis.sock"))
        found = private.config_get("appendfsync", "appendonly", "port", "maxmemory-policy")
    assert found == {
        "appendfsync": "always",
        "appendonly": "yes",
        "port": "0",
        "maxmemory-policy": "noeviction",
    }
    assert stat.S_IMODE((tmp_path / "redis").stat().st_mode) == 0o700


def test_the_queue_costs_the_private_redis_no_fsync(tmp_path):
    with processes.serve("--data-dir", tmp_path) as server:
        host = Client(server.url).player()
        host.until_ended(host.started("nertz", bots=2, sit=False))
    assert b"rq:" not in b"".join(map(Path.read_bytes, tmp_path.glob("redis/appendonlydir/*")))


def test_near_the_private_redis_memory_limit_new_games_are_refused(tmp_path):
    with processes.serve("--data-dir", tmp_path, "--max-memory-mb", 100) as server:
        north = Client(server.url).player()
        game = north.started("nertz", north.player("East"))
        private = redis.Redis(unix_socket_path=str(tmp_path / "redis" / "redis.sock"))
        while private.info("memory")["used_memory"] < 92 * 2**20:
            private.setrange(f"ballast{private.dbsize()}", 2**20 - 100, "x")
        assert north.post("/v1/games", {"game": "nertz"}, 503)["code"] == "unavailable"
        north.move(game, "flip")


def test_a_data_folder_too_deep_for_a_socket_path_works(tmp_path):
    with processes.serve("--data-dir", tmp_path / ("deep " * 25)) as server:
        assert Client(server.url).player().get("/v1/players/me")["name"] == "North"


def test_a_service_module_in_the_users_folder_is_not_imported(tmp_path, redis_server):
    (tmp_path / "service.py").write_text("raise SystemExit('the wrong service')")
    (tmp_path / "workers.py").write_text("raise SystemExit('the wrong workers')")
    with processes.serve("--redis-url", redis_server.url, cwd=tmp_path) as server:
        assert Client(server.url).get("/readyz") == {"status": "ok"}


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = cardtable("serve", "--data-dir", tmp_path, env=environment(CARDTABLE_PORT=str(port)))
    assert f"Port {port} is in use" in one_line(done)


def test_a_data_folder_in_use_gets_one_line(tmp_path):
    with processes.serve("--data-dir", tmp_path) as first:
        done = cardtable("serve", "--data-dir", tmp_path, "--port", 0)
        assert f"in use by another cardtable (process {first.pid})" in one_line(done)
        assert Client(first.url).get("/readyz")


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("api", "--port", 0), ("worker",)])
def test_an_unreachable_redis_gets_one_line_without_its_password(command):
    url = f"redis://:hunter2@127.0.0.1:{processes.free_port()}"
    line = one_line(cardtable(*command, "--redis-url", url))
    assert "Cannot reach Redis at redis://127.0.0.1" in line
    assert "hunter2" not in line


def test_a_redis_that_can_lose_writes_gets_a_warning(tmp_path):
    with (
        processes.RedisServer(tmp_path, "--appendfsync", "everysec") as weak,
        processes.api(weak.url) as node,
    ):
        assert any("appendfsync is everysec" in line for line in node.output)
        assert Client(node.url).get("/readyz", 503)["code"] == "no_worker"
        with processes.worker(weak.url):
            assert eventually(lambda: Client(node.url).send("GET", "/readyz").ok)


def _bare_path(tmp_path, **programs):
    """An environment whose PATH holds only these shell scripts."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name, script in programs.items():
        (folder / name.replace("_", "-")).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name.replace("_", "-")).chmod(0o755)
    cache = str(tmp_path / "cache")
    return environment(PATH=str(folder), XDG_CACHE_HOME=cache, HOME=cache)


def test_with_no_redis_the_install_command_for_this_system_is_printed(tmp_path):
    env = _bare_path(tmp_path, apt_get="exit 1", redis_server="echo Redis server v=6.2.1")
    line = one_line(cardtable("serve", "--port", 0, "--data-dir", tmp_path / "data", env=env))
    assert "apt-get install -y redis-server" in line


def test_with_no_redis_a_conda_is_asked_for_conda_forges(tmp_path):
    real, mkdir, ln = redis_program.provide(), shutil.which("mkdir"), shutil.which("ln")
    script = (
        f'echo "$@" > {tmp_path}/asked; {mkdir} -p "$5/bin"; {ln} -s {real} "$5/bin/redis-server"'
    )
    env = _bare_path(tmp_path, mamba=script)
    with processes.serve("--data-dir", tmp_path / "data", env=env) as server:
        assert any("Installing conda-forge's redis-server" in line for line in server.output)
    assert "-c conda-forge redis-server>=7" in (tmp_path / "asked").read_text()


def test_help_and_version():
    assert cardtable("--version").stdout.startswith("cardtable, version 1.")
    shown = cardtable("--help").stdout
    assert all(name in shown for name in ("serve", "api", "worker", "verify"))
