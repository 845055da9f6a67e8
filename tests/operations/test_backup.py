import stat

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
        succeeds("backup", file, "--data-dir", old)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "holds data already" in fails("restore", file, "--data-dir", old)

    succeeds("restore", file, "--data-dir", new)
    with processes.serve("--data-dir", new) as server:
        north = Persistent([server.url], north.token)
        assert north.ask("GET", f"{ended}/audit") == audit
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
