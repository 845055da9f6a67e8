"""Commands of several callers that travel to one server together, for one round trip and one fsync.

A process on gevent hears of many requests in one turn of its loop. The first to have a command lets
the others that can run catch up, and sends for all. Nobody waits for a request yet to come.
"""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

import redis

Command = Sequence[str | bytes | int | float]


class _Trip:
    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.outcome: list[Any] | Exception = redis.ConnectionError("the sender was stopped")
        self.done = threading.Event()


class Convoy:
    def __init__(self, send: Callable[[Sequence[Command]], list[Any]]) -> None:
        """`send` gives an error among the replies, and raises only what befalls all commands."""
        self._send = send
        self._boarding: dict[int, _Trip] = {}
        """For each thread of the operating system, so that no two of them share a trip."""

    def send(self, commands: Sequence[Command]) -> list[Any]:
        thread = threading.get_native_id()
        trip = self._boarding.get(thread)
        first = len(trip.commands) if trip else 0
        if trip:
            trip.commands += commands
            trip.done.wait()
        else:
            trip = self._lead(thread, commands)
        if isinstance(trip.outcome, Exception):
            raise trip.outcome
        return trip.outcome[first : first + len(commands)]

    def _lead(self, thread: int, commands: Sequence[Command]) -> _Trip:
        trip = self._boarding[thread] = _Trip()
        trip.commands += commands
        try:
            try:
                time.sleep(0)
            finally:
                del self._boarding[thread]
            trip.outcome = self._send(trip.commands)
        except Exception as error:
            trip.outcome = error
        finally:
            trip.done.set()
        return trip
