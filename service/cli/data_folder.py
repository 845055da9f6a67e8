"""The folder that holds the private Redis's data, for one server at a time."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

import click


class DataFolder:
    """The lock is the kernel's, so it ends with the process, however that ends."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = (self.path / "serve.lock").open("a+")
        except OSError as error:
            raise click.ClickException(
                f"Cannot use the data folder {self.path}: {error.strerror}."
            ) from None
        self._lock.seek(0)
        holder = self._lock.read().strip()
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise click.ClickException(
                f"The data folder {self.path} is in use by another cardtable (process {holder}). "
                "Stop that, or choose another folder with --data-dir."
            ) from None
        self.after_crash = bool(holder)
        self._lock.truncate(0)
        # The number is only for messages, and a full disk is reported by what needs the room.
        with suppress(OSError):
            os.write(self._lock.fileno(), str(os.getpid()).encode())

    def release(self) -> None:
        self._lock.truncate(0)
        self._lock.close()
