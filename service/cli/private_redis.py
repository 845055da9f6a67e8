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
from hashlib import sha256
from pathlib import Path
from typing import IO
from urllib.parse import quote

import click

from service.cli import append_only
from service.cli.supervisor import Child, StopSignal
from service.store import keys
from service.store.database import Database, Unavailable

FOLDER = "redis"

_LONGEST_SOCKET_PATH = 100
_ORPHAN_SECONDS = 30
_PR_SET_PDEATHSIG = 1


class PrivateRedis:
    def __init__(self, program: str, data_dir: Path, max_memory_mb: int = 0) -> None:
        self._program = program
        self._max_memory_mb = max_memory_mb
        self.folder = _private_folder(data_dir / FOLDER)
        self._socket = self.folder / "redis.sock"
        if len(os.fsencode(self._socket)) > _LONGEST_SOCKET_PATH:
            name = sha256(os.fsencode(self.folder.resolve())).hexdigest()[:16]
            self._socket = _private_folder(Path("/tmp", f"cardtable-{name}")) / "redis.sock"
        self._log = self.folder / "redis.log"
        self._process: subprocess.Popen[bytes] | None = None
        self.url = f"unix://{quote(os.fsencode(self._socket))}"

    def start(self, stop: StopSignal) -> Child:
        """Returns once it has loaded its data."""
        lock = self._take_over(stop)
        child = Child("private Redis", lambda: self._launch(lock))
        while not stop.received and not self.answers():
            if child.status is not None:
                if not append_only.mend(self.folder):
                    raise click.ClickException(f"Redis did not start: {self._last_words()}")
                self._process = None
                child = Child(child.name, lambda: self._launch(lock))
            time.sleep(0.02)
        return child

    def answers(self) -> bool:
        return self._obeys("PING")

    def _launch(self, lock: IO[bytes]) -> "subprocess.Popen[bytes]":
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
        }
        flags = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
        self._process = subprocess.Popen(
            [self._program, *flags],
            stdin=subprocess.DEVNULL,
            pass_fds=[lock.fileno()],
            start_new_session=True,
            umask=0o077,
            preexec_fn=_end_with_parent,  # noqa: PLW1509 - the supervisor has no threads
        )
        return self._process

    def _take_over(self, stop: StopSignal) -> IO[bytes]:
        """A lock that Redis inherits. So one that has lost its supervisor is waited for even while
        it does not answer, and two never write to the same files.
        """
        lock = (self.folder / "redis.lock").open("ab")
        give_up = time.monotonic() + _ORPHAN_SECONDS
        while not stop.received and time.monotonic() < give_up:
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return lock
            self._obeys("SHUTDOWN", "NOSAVE")
            time.sleep(0.05)
        raise click.ClickException(f"An earlier Redis still uses {self.folder}, and does not stop.")

    def _obeys(self, *command: str) -> bool:
        try:
            with contextlib.closing(Database(self.url)) as database:
                database.call(keys.HOME, *command)
        except Unavailable:
            return False
        return True

    def _last_words(self) -> str:
        lines = self._log.read_text(errors="replace").splitlines() if self._log.exists() else []
        return f"{''.join(lines[-1:])} ({self._log})"


def _private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, exist_ok=True)
    if path.lstat().st_uid != os.geteuid():
        raise click.ClickException(f"{path} belongs to another user.")
    path.chmod(0o700)
    return path


def _end_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
