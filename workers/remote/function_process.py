"""A user's function in a process of its own.

Each table has one. So a function sees one game at a time and on its main thread, as in the arena,
and whatever it does, the other tables go on.
"""

import selectors
import subprocess
import sys
from contextlib import suppress

import msgspec

from workers.arena.functions import Json
from workers.remote import child

MOST_SECONDS = 60
"""For one call."""


class Fault(Exception):
    """The function failed. The message starts with its name."""


class FunctionProcess:
    def __init__(self, name: str) -> None:
        """Raises `Fault`."""
        self._name = name
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", child.__name__, name],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise Fault(f"{name} could not be started: {error.strerror}.") from None
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        loaded = self._answer(None)
        if "fault" in loaded:
            self.close()
            raise Fault(loaded["fault"])
        self.wants_events: bool = loaded["wants_events"]

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, view: Json, events: list[Json]) -> Json:
        """The body of its move. Raises `Fault`."""
        with suppress(BrokenPipeError):
            self._requests.write(msgspec.json.encode([view, events]) + b"\n")
            self._requests.flush()
        answer = self._answer(MOST_SECONDS)
        if "fault" in answer:
            raise Fault(f"{self._name} {answer['fault']}")
        move: Json = answer["move"]
        return move

    def close(self) -> None:
        with suppress(BrokenPipeError):
            self._requests.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(child.GRACE_SECONDS)
        self._process.kill()
        self._process.wait()
        self._answers.close()

    def _answer(self, seconds: float | None) -> Json:
        with selectors.DefaultSelector() as selector:
            selector.register(self._answers, selectors.EVENT_READ)
            in_time = selector.select(seconds)
        line = self._answers.readline() if in_time else b""
        if line.endswith(b"\n"):
            return msgspec.json.decode(line, type=Json)
        self.close()
        if in_time:
            raise Fault(f"{self._name} ended its process, with status {self._process.returncode}.")
        raise Fault(f"{self._name} gave no move within {seconds} s.")
