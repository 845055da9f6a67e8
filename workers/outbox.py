"""The part of a worker's clock that claims what is owed."""

import threading

from service.store.outbox import Lease, Outboxes

BATCH = 128
REST_MS = 50
"""Between two claims. A job costs about 60 Redis commands, so busy tables must share them."""


class OutboxClock:
    def __init__(self, outboxes: Outboxes) -> None:
        self._outboxes = outboxes
        self._due: dict[str, int] = {}
        self._lock = threading.Lock()
        self._rested_at = 0

    def note(self, partition: str, at: int) -> bool:
        """Whether this is sooner than was known."""
        with self._lock:
            if sooner := at < self._due.get(partition, at + 1):
                self._due[partition] = at
        return sooner

    def look(self) -> None:
        for partition, at in self._outboxes.earliest().items():
            self.note(partition, at)

    def next_at(self) -> float:
        with self._lock:
            return max(min(self._due.values(), default=float("inf")), self._rested_at)

    def claim(self, now: int, until: int) -> list[Lease]:
        """A partition that cannot be reached waits for the next look."""
        if self.next_at() > now:
            return []
        with self._lock:
            partitions = [partition for partition, at in self._due.items() if at <= now]
            for partition in partitions:
                del self._due[partition]
        self._rested_at = now + REST_MS
        leases, next_due = self._outboxes.claim(partitions, now, until, BATCH // len(partitions))
        for partition, at in next_due.items():
            self.note(partition, at)
        return leases
