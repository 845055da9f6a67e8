"""Waking those who wait for a player's notices in this process."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from service.app.streaming.watches import POLL_SECONDS, Watches
from service.store.database import Unavailable
from service.store.notices import TOPIC, Inboxes
from service.store.subscriptions import Subscriptions

_POLLED_AT_ONCE = 200
_TICK_SECONDS = 0.25


@dataclass(eq=False, slots=True)
class Waiter:
    player: str
    cursor: str
    wakeup: threading.Event = field(default_factory=threading.Event)
    """Clear it before reading, and wait on it after, to miss no notice."""


class Waiters:
    def __init__(self, inboxes: Inboxes, subscriptions: Subscriptions, watches: Watches) -> None:
        self._inboxes = inboxes
        self._subscriptions = subscriptions
        self._watches = watches
        self._waiters: set[Waiter] = set()

    @property
    def closing(self) -> bool:
        return self._watches.closing

    @contextmanager
    def waiting(self, player: str, cursor: str) -> Iterator[Waiter]:
        waiter = Waiter(player, cursor)

        def hear(topic: str | None) -> None:
            if topic in (TOPIC, None):
                waiter.wakeup.set()

        stop_listening = self._subscriptions.listen(player, hear)
        self._waiters.add(waiter)
        try:
            yield waiter
        finally:
            self._waiters.discard(waiter)
            stop_listening()

    def poll_for_ever(self) -> None:
        """Until the process closes its streams. It then wakes every waiter, to end."""
        poll_at = time.monotonic() + POLL_SECONDS
        while not self.closing:
            time.sleep(_TICK_SECONDS)
            if time.monotonic() >= poll_at:
                self.poll()
                poll_at = time.monotonic() + POLL_SECONDS
        self._wake_all()

    def poll(self) -> None:
        """Find the notices whose wake-up was lost, for a few round trips in all."""
        waiters = list(self._waiters)
        for start in range(0, len(waiters), _POLLED_AT_ONCE):
            some = waiters[start : start + _POLLED_AT_ONCE]
            with suppress(Unavailable):
                lasts = self._inboxes.last_ids([waiter.player for waiter in some])
                for waiter, last in zip(some, lasts, strict=True):
                    if last not in (None, waiter.cursor):
                        waiter.wakeup.set()

    def game_changed(self, game_id: str) -> None:
        """Release 1.0 owes no notices."""

    def player_changed(self, player_id: str) -> None:
        for waiter in list(self._waiters):
            if waiter.player == player_id:
                waiter.wakeup.set()

    def subscribed(self, connected: bool) -> None:
        if connected:
            self._wake_all()

    def _wake_all(self) -> None:
        for waiter in list(self._waiters):
            waiter.wakeup.set()
