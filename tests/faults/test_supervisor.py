"""`cardtable serve` when its children die, when it dies itself, and after a crash."""

import os
import signal
import subprocess
from contextlib import suppress

from tests.support import processes
from tests.support.client import Client
from tests.support.persistence import Persistent
from tests.support.positions import ACE_AND_OUT
from tests.support.processes import cardtable, eventually, free_port


def children(parent):
    """Of the test's own server, by the last word of their command, or as `redis` or `queue`."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="])
    rows = [line.split() for line in listing.decode(errors="replace").splitlines()]
    return {
        row[-1] if "service.cli" in row else "queue" if "queue.sock" in str(row) else "redis": int(
            row[0]
        )
        for row in rows
        if row[1] == str(parent) and not row[2].startswith("Z")
    }


def last_file(folder):
    [path] = folder.glob("redis/appendonlydir/*.incr.aof")
    return path


def test_dead_children_are_started_again_in_a_folder_with_an_odd_name(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd") / "a b%20?#@:\"'\\é"
    with processes.serve("--data-dir", folder) as server:
        north = Persistent([server.url])
        game = north.start("rummy")
        before = children(server.pid)
        assert before.keys() == {"redis", "queue", "api", "worker"}
        os.kill(before["redis"], signal.SIGSTOP)
        with last_file(folder).open("ab") as file:
            file.write(b"*3\r\n$3\r\nSET\r\n$1")
        for pid in before.values():
            os.kill(pid, signal.SIGKILL)
        assert north.play(game)["status"] == "finished"
        after = children(server.pid)
        assert after.keys() == before.keys()
        assert not set(after.values()) & set(before.values())


def test_killing_only_the_supervisor_blocks_no_next_start(tmp_path):
    flags = ("--data-dir", tmp_path, "--port", free_port())
    with processes.serve(*flags) as first:
        north = Persistent([first.url])
        game = north.start("rummy")
        orphans = children(first.pid)
        # A Redis that is slow to stop still holds the files, and must be waited for.
        os.kill(orphans["redis"], signal.SIGSTOP)
        first.stop(signal.SIGKILL)
    try:
        with processes.Process("serve", *flags) as second:
            second.expect("Games are kept")
            with suppress(ProcessLookupError):
                os.kill(orphans["redis"], signal.SIGCONT)
            second.expect("is ready")
            assert north.play(game)["status"] == "finished"
        eventually(lambda: not any(map(is_running, orphans.values())))
    finally:
        for pid in filter(is_running, orphans.values()):
            os.killpg(pid, signal.SIGKILL)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, check=False)
    return state.stdout.strip()[:1] not in (b"", b"Z")


def test_half_written_file_is_mended_and_damage_before_its_end_is_not(tmp_path):
    with processes.serve("--data-dir", tmp_path) as server:
        north = Client(server.url).player()
        game = north.started("nertz", north.player("East"), position=ACE_AND_OUT)
        north.move(game, "flip")
        view = north.get(game)
    file = last_file(tmp_path)
    whole = file.read_bytes()

    damaged = whole.replace(b"$4\r\nXADD", b"$?\r\nXADD", 1)
    file.write_bytes(damaged)
    done = cardtable("serve", "--data-dir", tmp_path, "--port", 0)
    assert done.returncode == 1
    assert "acknowledged moves follow" in done.stderr
    assert file.read_bytes() == damaged

    tail = b"*1\r\n$5\r\nMULTI\r\n*2\r\n$3\r\nDEL\r\n$1\r\nx\r\n*7\r\n$4\r\nXA" + bytes(99)
    file.write_bytes(whole + tail)
    with processes.serve("--data-dir", tmp_path) as server:
        assert north.at(server.url).get(game) == view
    [copy] = tmp_path.glob("redis/*.cut-*")
    assert copy.read_bytes() == tail
    assert str(copy) in "".join(server.output)
