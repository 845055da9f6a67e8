"""The record of what the operator has changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from service.app.runtime.clock import Clock
from service.games.errors import Problem
from service.store import keys
from service.store.journal import JournalEntries
from service.table.times import Timestamp, timestamp

MOST_REASON_LENGTH = 200


class Operator(Struct, frozen=True):
    """Who acts, and why."""

    user: str
    reason: str | None = None


class Act(Struct, frozen=True):
    """One that is `unfinished` was cut short, or still runs. Doing it again finishes it."""

    at: Timestamp
    user: str
    action: str
    subject: str
    description: str
    reason: str | None
    outcome: Literal["done", "refused", "unfinished"]


class Journal:
    def __init__(self, entries: JournalEntries, clock: Clock) -> None:
        self._entries = entries
        self._clock = clock

    @contextmanager
    def recording(
        self, by: Operator, action: str, subject: str, description: str
    ) -> Iterator[None]:
        """The entry is stored before the act begins, so that no crash leaves an act without one."""
        entry_id, at = keys.random_text(12), timestamp(self._clock())
        act = Act(at, by.user, action, subject, description, by.reason, "unfinished")
        self._write(entry_id, act)
        try:
            yield
        except Problem:
            self._write(entry_id, replace(act, outcome="refused"))
            raise
        self._write(entry_id, replace(act, outcome="done"))

    def latest(self, count: int) -> list[Act]:
        return [msgspec.json.decode(each, type=Act) for each in self._entries.latest(count)]

    def _write(self, entry_id: str, act: Act) -> None:
        self._entries.write(entry_id, msgspec.json.encode(act))
