"""Folded games, held in memory. Any of it can be thrown away at any time."""

import threading
import time
from collections import OrderedDict, deque
from contextlib import suppress
from itertools import pairwise
from weakref import WeakValueDictionary

from service.app.log.batch import Gathering
from service.app.log.chain import Link, seq_of

RECENT_LINKS = 32
CHECKPOINT_EVERY = 256
MOST_REREAD = 1024

MOST_GAMES = 2_000
MOST_EVENTS = 150_000
IN_USE_SECONDS = 3
"""A game that was used this recently stays, however large: folding it again would cost more."""
IDLE_SECONDS = 600


class History:
    """What this process knows of one game. Whoever changes it holds `lock`."""

    def __init__(self, *, checkpoints: bool) -> None:
        self.lock = threading.Lock()
        self.gathering = Gathering()
        self.readers_line = threading.Lock()
        """Readers queue here and not at `lock`, so that a writer waits for one of them at most."""
        self.reads_begun = 0
        self.reads_done = 0
        self.used_at = 0.0
        self.recent: deque[Link] = deque(maxlen=RECENT_LINKS)
        self.checkpoints: list[Link] = []
        self.reread: dict[int, Link] = {}
        """Older links that were folded lately, by `seq`, for a crowd that resumes at one place."""
        self.reread_at = 0.0
        self._keeps_checkpoints = checkpoints

    @property
    def head(self) -> Link | None:
        return self.recent[-1] if self.recent else None

    @property
    def size(self) -> int:
        """The events that it keeps in memory. A table holds those of its running round."""
        head = self.head
        if head is None or head.table.round is None or self._keeps_checkpoints:
            return seq_of(head)
        return head.seq - head.table.round.first_seq + RECENT_LINKS

    def extend(self, links: list[Link]) -> None:
        self.recent.extend(links)
        self.checkpoints += self._checkpoints(links)

    def worth_keeping(self, links: list[Link]) -> list[Link]:
        return self._checkpoints(links[:-RECENT_LINKS]) + links[-RECENT_LINKS:]

    def clear(self) -> None:
        self.recent.clear()
        self.checkpoints = []
        self.reread = {}

    def remember(self, links: list[Link]) -> None:
        """Only those up to the head: `recent` takes the others when the history catches up."""
        if len(self.reread) > MOST_REREAD:
            self.reread = {}
        self.reread.update((link.seq, link) for link in links if link.seq <= seq_of(self.head))
        self.reread_at = time.monotonic()

    def after(self, seq: int, limit: int) -> list[Link] | None:
        """So many links after `seq`, or all up to the head. None if they are not at hand."""
        recent = self.recent
        count = recent[-1].table.seq - seq if recent else -1
        if 0 <= count <= len(recent):
            return [recent[i] for i in range(-count, min(0, limit - count))]
        wanted = range(seq + 1, seq + 1 + min(count, limit))
        first_recent = seq + count + 1 - len(recent)
        if not wanted or not all(n in self.reread for n in wanted if n < first_recent):
            return None
        links = [self.reread[n] if n < first_recent else recent[n - first_recent] for n in wanted]
        # They were read at different times, and Redis may have lost writes in between.
        return links if all(b.previous == a.hash for a, b in pairwise(links)) else None

    def _checkpoints(self, links: list[Link]) -> list[Link]:
        if not self._keeps_checkpoints:
            return []
        return [link for link in links if link.table.seq % CHECKPOINT_EVERY == 0]


class Histories:
    def __init__(self, *, checkpoints: bool = True) -> None:
        self.pinned: set[str] = set()
        """Games with readers. These hold the table anyway, so dropping it would free nothing."""
        self._checkpoints = checkpoints
        self._games: OrderedDict[str, History] = OrderedDict()
        self._evicted: WeakValueDictionary[str, History] = WeakValueDictionary()
        """Those that a caller still holds. With a second history of the same game, its readers
        would miss what that caller writes.
        """
        self._trimmed_at = 0.0

    def of(self, game_id: str) -> History:
        history = self._games.get(game_id) or self._games.setdefault(
            game_id, self._evicted.get(game_id) or History(checkpoints=self._checkpoints)
        )
        self._games.move_to_end(game_id)
        history.used_at = now = time.monotonic()
        if now - self._trimmed_at > 1:
            self._trim(now)
        return history

    def evict(self, game_id: str) -> None:
        """Frees its memory, once no caller holds it."""
        if history := self._games.pop(game_id, None):
            self._evicted[game_id] = history

    def forget(self, game_id: str) -> None:
        """For a history that is wrong. The next caller gets an empty one."""
        self._games.pop(game_id, None)
        with suppress(KeyError):
            del self._evicted[game_id]

    def _trim(self, now: float) -> None:
        self._trimmed_at = now
        for history in self._games.values():
            if history.reread and now - history.reread_at > IN_USE_SECONDS:
                history.reread = {}
        loose = [(id_, h, h.size) for id_, h in self._games.items() if id_ not in self.pinned]
        games, events = len(loose), sum(size for _, _, size in loose)
        for game_id, history, size in loose:
            crowded = games > MOST_GAMES or events > MOST_EVENTS
            if now - history.used_at < (IN_USE_SECONDS if crowded else IDLE_SECONDS):
                return
            if not history.lock.locked():
                self.evict(game_id)
                games, events = games - 1, events - size
