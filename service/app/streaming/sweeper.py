"""Background work on many games, in batches."""

import logging
import threading
import time
from collections.abc import Callable

from service.store.database import Unavailable

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5

Sweep = Callable[[set[str], bool], bool]
"""Given the games that were marked, and whether the beat has come. Returns whether to go on."""


class Sweeper:
    """Sweeps soon after a game is marked, and at every beat. Its thread runs only while it has
    work. Have one for each partition, so that a shard that is away delays no other's games.
    """

    def __init__(self, sweep: Sweep, *, beat_seconds: float, gap_seconds: float) -> None:
        """Marks that come within `gap_seconds` of a sweep share the next."""
        self._sweep = sweep
        self._beat_seconds = beat_seconds
        self._gap_seconds = gap_seconds
        self._marked: set[str] = set()
        self._later: dict[str, float] = {}
        self._work = threading.Event()
        self._running = False

    def mark(self, game_id: str) -> None:
        """Never waits, once the thread runs."""
        self._marked.add(game_id)
        self._work.set()
        if not self._running:
            self._running = True
            threading.Thread(target=self._run, daemon=True).start()

    def mark_in(self, game_id: str, seconds: float) -> None:
        """From within a sweep."""
        self._later[game_id] = time.monotonic() + seconds

    def _run(self) -> None:
        beat_at, needed = time.monotonic() + self._beat_seconds, True
        while needed or self._marked:
            self._work.wait(max(0, min([beat_at, *self._later.values()]) - time.monotonic()))
            self._work.clear()
            marked, self._marked = self._marked, set()
            now = time.monotonic()
            marked.update(game_id for game_id, at in self._later.items() if at <= now)
            self._later = {game_id: at for game_id, at in self._later.items() if at > now}
            if beat := now >= beat_at:
                beat_at = now + self._beat_seconds
            try:
                needed = self._sweep(marked, beat)
                time.sleep(self._gap_seconds)
            except Exception as error:
                if not isinstance(error, Unavailable):
                    logger.exception("a sweep failed")
                self._marked |= marked
                time.sleep(_RETRY_SECONDS)
        self._running = False
