"""The Redis that `serve` runs for itself: every write fsynced, and no port, only a Unix socket in
a folder that this user alone can enter.
"""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import time
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

import click
import redis

from service.cli.supervisor import Child, StopSignal
from service.store.database import connect

_LONGEST_SOCKET_PATH = 100
_PR_SET_PDEATHSIG = 1


class PrivateRedis:
    def __init__(self, program: str, data_dir: Path) -> None:
        self._program = program
        self._folder = _private_folder(data_dir / "redis")
        self._socket = self._folder / "redis.sock"
        if len(os.fsencode(self._socket)) > _LONGEST_SOCKET_PATH:
            name = sha256(os.fsencode(self._folder)).hexdigest()[:16]
            self._socket = _private_folder(Path("/tmp", f"cardtable-{name}")) / "redis.sock"
        self._log = self._folder / "redis.log"
        self.url = f"unix://{quote(str(self._socket))}"

    def start(self, stop: StopSignal) -> Child:
        """Returns once it has loaded its data."""
        self._stop_orphan()
        child = Child("private Redis", self._launch)
        while not stop.received and not self._answers():
            if child.status is not None:
                lines = (
                    self._log.read_text(errors="replace").splitlines() if self._log.exists() else []
                )
                raise click.ClickException(
                    f"Redis did not start: {''.join(lines[-1:])} ({self._log})"
                )
            time.sleep(0.02)
        return child

    def _launch(self) -> "subprocess.Popen[bytes]":
        settings = {
            "port": "0",
            "unixsocket": self._socket,
            "unixsocketperm": "600",
            "dir": self._folder,
            "logfile": self._log,
            "appendonly": "yes",
            "appendfsync": "always",
            "maxmemory-policy": "noeviction",
            "save": "",
        }
        flags = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
        return subprocess.Popen(
            [self._program, *flags],
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            umask=0o077,
            preexec_fn=_end_with_parent,  # noqa: PLW1509 - the supervisor has no threads
        )

    def _answers(self) -> bool:
        try:
            return bool(connect(self.url).ping())
        except redis.RedisError:
            return False

    def _stop_orphan(self) -> None:
        """The data folder is locked, so a Redis that answers here has lost its supervisor."""
        while self._answers():
            with contextlib.suppress(redis.RedisError):
                connect(self.url).shutdown(nosave=True)
            time.sleep(0.1)


def _private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, exist_ok=True)
    if path.lstat().st_uid != os.geteuid():
        raise click.ClickException(f"{path} belongs to another user.")
    path.chmod(0o700)
    return path


def _end_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
