"""The Redis that `serve` runs for itself: every write fsynced, and no port, only a Unix socket in
a folder that this user alone can enter.
"""

import contextlib
import ctypes
import fcntl
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import IO, Self
from urllib.parse import quote

import click
import redis

from service.cli import append_only, disk
from service.cli.supervisor import Child, NotYet, StopSignal
from service.store import address
from service.store.node import Node
from service.store.outage import DISK_FULL_MARKER

FOLDER = "redis"

_LONGEST_SOCKET_PATH = 100
_ORPHAN_SECONDS = 30
_PR_SET_PDEATHSIG = 1


class PrivateRedis:
    def __init__(self, program: str, data_dir: Path, max_memory_mb: int = 0) -> None:
        self._program = program
        self._max_memory_mb = max_memory_mb
        self.folder = _private_folder(data_dir / FOLDER)
        self._socket = _socket_of(self.folder)
        _private_folder(self._socket.parent)
        self._log = self.folder / "redis.log"
        self._process: subprocess.Popen[bytes] | None = None
        self._lock: IO[bytes] | None = None
        self.url = url_of(self._socket)

    def start(self, stop: StopSignal) -> Child:
        """Returns once it has loaded its data."""
        lock = self._lock = self._take_over(stop)
        child = Child("private Redis", lambda: self._launch(lock))
        while not stop.received and not self.answers():
            if child.status is not None:
                self._require_room()
                if not append_only.mend(self.folder):
                    raise click.ClickException(f"Redis did not start: {self._last_words()}")
                self._process = None
                child = Child(child.name, lambda: self._launch(lock))
            time.sleep(0.02)
        return child

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Give up this process's share of the lock. A Redis that still runs keeps its own."""
        if self._lock:
            self._lock.close()

    def answers(self) -> bool:
        return obeys(self.url, "PING")

    def _launch(self, lock: IO[bytes]) -> "subprocess.Popen[bytes]":
        self._require_room()
        # Status 1 is how Redis says that it cannot load its files.
        if self._process and self._process.returncode == 1:
            append_only.mend(self.folder)
        settings = {
            "port": "0",
            "unixsocket": self._socket,
            "unixsocketperm": "600",
            "dir": self.folder,
            "logfile": self._log,
            "appendonly": "yes",
            "appendfsync": "always",
            "aof-load-truncated": "no",  # Redis would cut the file and keep no copy.
            "maxmemory": f"{self._max_memory_mb}mb",
            "maxmemory-policy": "noeviction",
            "save": "",
            "repl-diskless-sync": "yes",  # A backup then needs no room on this disk.
            "repl-diskless-sync-delay": "0",
        }
        self._process = launch(self._program, settings, [lock.fileno()])
        return self._process

    def _require_room(self) -> None:
        """Redis exits at the first write that does not fit, so it would only stop again."""
        marker = self._socket.with_name(DISK_FULL_MARKER)
        full = disk.is_full(self.folder)
        # A rewrite that died with Redis leaves its file, which may be what fills the disk.
        for unfinished in self.folder.glob("temp-rewriteaof-*.aof"):
            unfinished.unlink()
        if not full:
            marker.unlink(missing_ok=True)
            return
        with contextlib.suppress(OSError):
            marker.touch()
        raise NotYet(f"The disk of {self.folder} is full. No game is lost. Free some room on it.")

    def _take_over(self, stop: StopSignal) -> IO[bytes]:
        """A lock that Redis inherits. So one that has lost its supervisor is waited for even while
        it does not answer, and two never write to the same files.
        """
        try:
            lock = (self.folder / "redis.lock").open("ab")
        except OSError as error:
            raise click.ClickException(f"Cannot use {self.folder}: {error.strerror}.") from None
        give_up = time.monotonic() + _ORPHAN_SECONDS
        while not stop.received and time.monotonic() < give_up:
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return lock
            obeys(self.url, "SHUTDOWN", "NOSAVE")
            time.sleep(0.05)
        raise click.ClickException(f"An earlier Redis still uses {self.folder}, and does not stop.")

    def _last_words(self) -> str:
        lines = self._log.read_text(errors="replace").splitlines() if self._log.exists() else []
        return f"{''.join(lines[-1:])} ({self._log})"


def launch(
    program: str, settings: Mapping[str, object], files: Sequence[int] = ()
) -> "subprocess.Popen[bytes]":
    flags = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
    return subprocess.Popen(
        [program, *flags],
        stdin=subprocess.DEVNULL,
        pass_fds=files,
        start_new_session=True,
        umask=0o077,
        preexec_fn=end_with_parent,  # noqa: PLW1509 - the supervisor has no threads
    )


def running_url(data_dir: Path) -> str | None:
    """Of the folder's Redis, if one answers. Nothing is made or changed."""
    socket = _socket_of(data_dir / FOLDER)
    # Anyone could have made a folder of that name in /tmp.
    with contextlib.suppress(OSError):
        owned = socket.parent.lstat().st_uid == (data_dir / FOLDER).lstat().st_uid
        if owned and obeys(url_of(socket), "PING"):
            return url_of(socket)
    return None


def _socket_of(folder: Path) -> Path:
    socket = folder / "redis.sock"
    if len(os.fsencode(socket)) <= _LONGEST_SOCKET_PATH:
        return socket
    name = sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
    return Path("/tmp", f"cardtable-{name}", socket.name)


def url_of(socket: Path) -> str:
    return f"unix://{quote(os.fsencode(socket))}"


def obeys(url: str, *command: str) -> bool:
    where = address.parse(url)
    try:
        with contextlib.closing(Node(where.hosts[0], where.options, tls=False)) as node:
            node.send([command])
    except redis.RedisError:
        return False
    return True


def _private_folder(path: Path) -> Path:
    try:
        path.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise click.ClickException(f"Cannot make {path}: {error.strerror}.") from None
    if path.lstat().st_uid != os.geteuid():
        raise click.ClickException(f"{path} belongs to another user.")
    path.chmod(0o700)
    return path


def end_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
