"""Keeping child processes running, and stopping them in order."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Callable, Sequence

import click

STOP_SECONDS = 8
_LONGEST_PAUSE = 5.0
_RETRY_SECONDS = 0.5


class NotYet(click.ClickException):
    """From a `launch` that must wait for something, which the message names."""


class Child:
    def __init__(self, name: str, launch: Callable[[], "subprocess.Popen[bytes]"]) -> None:
        """`launch` gives it a process group of its own, which Ctrl-C does not reach."""
        self.name = name
        self._launch = launch
        self._process = launch()
        self._started_at = time.monotonic()
        self._pause = 0.0
        self._obstacle: str | None = None
        """Why the last try to start it again failed."""

    @property
    def status(self) -> int | None:
        """None while it runs."""
        return self._process.poll()

    def revive(self) -> None:
        """Start it again if it has died: at once, but more slowly if it keeps dying."""
        lived = time.monotonic() - self._started_at
        if self.status is None or lived < self._pause:
            return
        if self._obstacle is None:
            _say(f"The {self.name} stopped with status {self.status}. Starting it again.")
            self._kill_group()
        self._pause = (
            0 if lived > 2 * _LONGEST_PAUSE else min(2 * self._pause + 0.2, _LONGEST_PAUSE)
        )
        try:
            self._process = self._launch()
        except (NotYet, OSError) as error:
            if str(error) != self._obstacle:
                _say(f"The {self.name} cannot start yet: {error}")
            self._obstacle, self._pause = str(error), _RETRY_SECONDS
        else:
            if self._obstacle is not None:
                _say(f"The {self.name} is started again.")
            self._obstacle = None
        self._started_at = time.monotonic()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def wait(self) -> None:
        if self._obstacle is not None:
            return  # Its group is long gone, and the number may be another's by now.
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(STOP_SECONDS)
        self._kill_group()
        self._process.wait()

    def _kill_group(self) -> None:
        """gunicorn's own children outlive a master that was killed."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)


def _say(text: str) -> None:
    """The log may be on the very disk that is full."""
    with contextlib.suppress(OSError):
        click.echo(text, err=True)


def stop(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    for child in children:
        child.wait()


class StopSignal:
    """Notes Ctrl-C, a hang-up or SIGTERM."""

    def __init__(self) -> None:
        self.received = False
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, self._receive)

    def _receive(self, _number: int, _frame: object) -> None:
        self.received = True
