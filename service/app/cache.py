"""Folded games, held in memory. Any of it can be thrown away at any time."""

import threading
import time
from collections import OrderedDict, deque

from service.app.batch import Order
from service.app.chain import Link

RECENT_LINKS = 32
CHECKPOINT_EVERY = 256

MOST_GAMES = 2_000
MOST_EVENTS = 150_000
IN_USE_SECONDS = 3
"""A game that was used this recently stays, however large: folding it again would cost more."""
IDLE_SECONDS = 600


def worth_keeping(links: list[Link]) -> list[Link]:
    return _checkpoints(links[:-RECENT_LINKS]) + links[-RECENT_LINKS:]


def _checkpoints(links: list[Link]) -> list[Link]:
    return [link for link in links if link.table.seq % CHECKPOINT_EVERY == 0]


class History:
    """What this process knows of one game. Whoever changes it holds `lock`."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.orders: list[Order] = []
        self.busy = False
        """Whether the last append had company."""
        self.used_at = 0.0
        self.recent: deque[Link] = deque(maxlen=RECENT_LINKS)
        self.checkpoints: list[Link] = []

    @property
    def head(self) -> Link | None:
        return self.recent[-1] if self.recent else None

    def extend(self, links: list[Link]) -> None:
        self.recent.extend(links)
        self.checkpoints += _checkpoints(links)

    def clear(self) -> None:
        self.recent.clear()
        self.checkpoints = []

    def after(self, seq: int) -> list[Link] | None:
        """None if the links that follow `seq` are no longer at hand."""
        recent = self.recent
        count = recent[-1].table.seq - seq if recent else -1
        return [recent[i] for i in range(-count, 0)] if 0 <= count <= len(recent) else None


class Histories:
    def __init__(self) -> None:
        self._games: OrderedDict[str, History] = OrderedDict()
        self._trimmed_at = 0.0

    def of(self, game_id: str) -> History:
        history = self._games.get(game_id) or self._games.setdefault(game_id, History())
        self._games.move_to_end(game_id)
        history.used_at = now = time.monotonic()
        if now - self._trimmed_at > 1:
            self._trim(now)
        return history

    def drop(self, game_id: str) -> None:
        self._games.pop(game_id, None)

    def _trim(self, now: float) -> None:
        self._trimmed_at = now
        sizes = [(id_, h, h.head.seq if h.head else 0) for id_, h in self._games.items()]
        events = sum(size for _, _, size in sizes)
        for game_id, history, size in sizes:
            crowded = len(self._games) > MOST_GAMES or events > MOST_EVENTS
            if now - history.used_at < (IN_USE_SECONDS if crowded else IDLE_SECONDS):
                return
            self.drop(game_id)
            events -= size
