import io
import os
import stat

import pytest

from service.store import snapshot
from service.store.database import Unavailable
from tests.support import processes
from tests.support.deployments import Single
from tests.support.persistence import Persistent
from tests.support.processes import cardtable


def succeeds(*args):
    done = cardtable(*args)
    assert done.returncode == 0, done.stderr


def fails(*args):
    done = cardtable(*args)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_backup_of_a_running_server_is_restored_and_played_on(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "games.rdb"
    with processes.serve("--data-dir", old) as server:
        north = Persistent([server.url])
        ended, running = north.start("nertz"), north.start("rummy")
        north.play(ended)
        north.play(running, moves=1)
        audit, events = north.ask("GET", f"{ended}/audit"), north.events(running)
        club = north.ask("POST", "/v1/clubs", {"name": "Thursday"})
        succeeds("backup", file, "--data-dir", old)
    assert not list(old.rglob("dump.rdb"))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "holds data already" in fails("restore", file, "--data-dir", old)

    succeeds("restore", file, "--data-dir", new)
    with processes.serve("--data-dir", new) as server:
        north = Persistent([server.url], north.token)
        assert north.ask("GET", f"{ended}/audit") == audit
        assert north.ask("GET", "/v1/players/me/clubs")["clubs"] == [club]
        assert north.events(running)[: len(events)] == events
        assert north.play(running)["status"] == "finished"

    # With no server running, and then a file that has lost its end.
    succeeds("backup", file, "--data-dir", new)
    file.write_bytes(file.read_bytes()[:-20])
    assert "did not start" in fails("restore", file, "--data-dir", tmp_path / "third")
    assert not list(tmp_path.glob("third/redis/appendonlydir"))


def test_backup_of_an_outside_redis_and_what_is_refused(tmp_path):
    file = tmp_path / "games.rdb"
    with Single(tmp_path) as redis:
        redis.primary.client.set("needle", 1)
        succeeds("backup", file, "--redis-url", redis.url)
    copy = file.read_bytes()
    assert b"needle" in copy
    assert "Cannot copy Redis" in fails("backup", file, "--redis-url", redis.url)
    assert file.read_bytes() == copy
    assert "holds no games" in fails("backup", file, "--data-dir", tmp_path / "nothing")
    assert "is no backup" in fails("restore", __file__, "--data-dir", tmp_path / "new")


@pytest.mark.parametrize("diskless", ["yes", "no"])
def test_only_a_backup_is_replaced_unless_forced(tmp_path, diskless):
    notes, empty, pipe = tmp_path / "notes.txt", tmp_path / "empty", tmp_path / "pipe"
    notes.write_text("REDIS notes")
    empty.touch()
    os.mkfifo(pipe)
    with Single(tmp_path) as redis:
        redis.primary.client.config_set("repl-diskless-sync", diskless)
        assert "--force" in fails("backup", notes, *redis.flags)
        assert notes.read_text() == "REDIS notes"
        assert "no ordinary file" in fails("backup", pipe, "--force", *redis.flags)
        [base] = tmp_path.glob("*/appendonlydir/*.base.rdb")
        assert "Redis's own folder" in fails("backup", base, "--force", *redis.flags)
        succeeds("backup", notes, "--force", *redis.flags)
        redis.primary.client.set("needle", 1)
        for file in (notes, empty):
            succeeds("backup", file, *redis.flags)
            assert b"needle" in file.read_bytes()
    assert diskless == "no" or not list(tmp_path.rglob("dump.rdb"))
    assert not list(tmp_path.glob(".*"))


def test_backup_of_a_crashed_folder_changes_nothing_in_it(tmp_path):
    data, file = tmp_path / "data", tmp_path / "games.rdb"
    with processes.serve("--data-dir", data) as server:
        north = Persistent([server.url])
    [last] = data.glob("redis/appendonlydir/*.incr.aof")
    whole = last.read_bytes()

    def contents():
        return {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}

    last.write_bytes(whole + b"*3\r\n$3\r\nSET\r\n$1")
    before = contents()
    succeeds("backup", file, "--data-dir", data)
    assert north.id.encode() in file.read_bytes()
    assert contents() == before

    last.write_bytes(whole.replace(b"$4\r\nHSET", b"$?\r\nHSET", 1))
    assert f"{last} is damaged" in fails("backup", file, "--data-dir", data)
    assert sorted(tmp_path.iterdir()) == [data, file]


@pytest.mark.parametrize("piece", [1, 7, 39, 40, 41, 1000])
def test_copy_from_memory_ends_at_its_mark_however_it_arrives(monkeypatch, piece):
    monkeypatch.setattr(snapshot, "_PIECE", piece)
    mark, content = b"0123456789" * 4, bytes(range(256)) + b"0123456789x"
    sent, copy = b"\n\n$EOF:" + mark + b"\r\n" + content + mark, io.BytesIO()
    snapshot._receive(io.BytesIO(sent), copy)
    assert copy.getvalue() == content
    with pytest.raises(Unavailable, match="before the copy was whole"):
        snapshot._receive(io.BytesIO(sent[:-1]), io.BytesIO())
