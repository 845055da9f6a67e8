"""Waking the readers of a game. However many they are, the game is fetched once."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from service.app.access.players import Players
from service.app.errors import Damaged
from service.app.log.chain import Link
from service.app.log.reader import LogReader
from service.games.errors import Missing
from service.store.database import Unavailable
from service.store.subscriptions import LOG, Subscriptions

POLL_SECONDS = 5.0
"""How late a reader can be if a wake-up is lost."""
HEARTBEAT_SECONDS = 10.0
_BEAT_STEP_SECONDS = 0.25
_POLLED_AT_ONCE = 200
_TURNS_AT_ONCE = 4


class Watch:
    def __init__(self) -> None:
        self.readers = 0
        self.wakeup = threading.Event()
        """Set when the game may have changed, and must be fetched."""
        self.changed = threading.Event()
        """Take it before looking at the game, and wait on it after, to miss no change."""
        self.beats = 0
        """Grows at each heartbeat, which wakes the readers, so that none needs a timer."""
        self.beat_at = time.monotonic() + HEARTBEAT_SECONDS - _BEAT_STEP_SECONDS

    def wake(self) -> None:
        changed, self.changed = self.changed, threading.Event()
        changed.set()


class Watches:
    def __init__(self, reader: LogReader, players: Players, subscriptions: Subscriptions) -> None:
        self._reader = reader
        self._players = players
        self._subscriptions = subscriptions
        self._watches: dict[str, Watch] = {}
        self._turns = threading.Semaphore(_TURNS_AT_ONCE)
        self.closing = False
        reader.on_change = self.wake

    @contextmanager
    def watching(self, game_id: str) -> Iterator[Watch]:
        """Within it, the reader's known head follows the true head."""
        first = game_id not in self._watches
        watch = self._watches[game_id] = self._watches.get(game_id) or Watch()
        watch.readers += 1
        try:
            if first:
                self._reader.histories.pinned.add(game_id)
                threading.Thread(target=self._fetch, args=(game_id, watch), daemon=True).start()
            yield watch
        finally:
            watch.readers -= 1

    def take_turn(self) -> None:
        """For a reader with catching up to do. Only a few pass between two looks at the sockets,
        so that moves come before a crowd that reconnects.
        """
        with self._turns:
            time.sleep(1e-6)  # gevent does not look at the sockets for a sleep of 0.

    def until(self, game_id: str, holds: Callable[[Link], bool], seconds: float) -> Link:
        """The head, once a condition holds for it, the game has ended or the time is up."""
        give_up = time.monotonic() + seconds
        head = self._reader.head(game_id)
        if holds(head) or head.table.ended:
            return head
        with self.watching(game_id) as watch:
            while True:
                changed, left = watch.changed, give_up - time.monotonic()
                head = self._reader.known_head(game_id)
                if holds(head) or head.table.ended or left <= 0 or self.closing:
                    return head
                changed.wait(left)

    def beat_for_ever(self) -> None:
        while True:
            time.sleep(_BEAT_STEP_SECONDS)
            now = time.monotonic()
            for watch in [each for each in self._watches.values() if each.beat_at <= now]:
                watch.beats += 1
                watch.beat_at += HEARTBEAT_SECONDS - 2 * _BEAT_STEP_SECONDS
                watch.wake()

    def poll_for_ever(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            self.poll()

    def poll(self) -> None:
        """Find the changes whose wake-up was lost, and end the watches that nobody needs."""
        watched = []
        for game_id, watch in list(self._watches.items()):
            if watch.readers:
                watched.append(game_id)
            else:
                watch.wakeup.set()
        for start in range(0, len(watched), _POLLED_AT_ONCE):
            with suppress(Unavailable):
                for game_id in self._reader.stale(watched[start : start + _POLLED_AT_ONCE]):
                    self.game_changed(game_id)

    def close(self) -> None:
        """End every stream and long poll, so that its client moves to another process."""
        self.closing = True
        self._wake_all()

    def game_changed(self, game_id: str) -> None:
        if watch := self._watches.get(game_id):
            watch.wakeup.set()

    def player_changed(self, player_id: str) -> None:
        self._players.changed(player_id)
        self._wake_all()

    def subscribed(self, connected: bool) -> None:
        self._players.subscribed(connected)
        if connected:
            for watch in list(self._watches.values()):
                watch.wakeup.set()
            self._wake_all()

    def wake(self, game_id: str) -> None:
        """Have a game's readers look again at what this process knows."""
        if watch := self._watches.get(game_id):
            watch.wake()

    def _wake_all(self) -> None:
        for watch in list(self._watches.values()):
            watch.wake()

    def _fetch(self, game_id: str, watch: Watch) -> None:
        def hear(topic: str | None) -> None:
            if topic in (LOG, None):
                watch.wakeup.set()

        stop_listening = self._subscriptions.listen(game_id, hear)
        try:
            while watch.readers:
                watch.wakeup.clear()
                with suppress(Unavailable, Missing, Damaged):
                    self._reader.head(game_id)
                watch.wakeup.wait()
        finally:
            stop_listening()
            del self._watches[game_id]
            self._reader.histories.pinned.discard(game_id)
