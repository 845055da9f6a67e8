"""Reading games: the log in Redis is the truth, and the cache makes it cheap.

What stays true here:

- A history holds only links that Redis has stored, and they form one chain up to its head.
- A history changes only under its lock, and in one go, because most readers take no lock.
- `head` answers from a read of Redis that began after the call did. `known_head` may be behind.
- If Redis no longer holds a history's head, it has lost writes. The history is then folded anew,
  and no link of the old one is ever joined to one of the new.
"""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import takewhile

from service.app.errors import ErrorCode, no_such_game
from service.app.log import chain
from service.app.log.cache import CHECKPOINT_EVERY, Histories, History
from service.app.log.chain import Cursor, Diverged, Link
from service.app.runtime import metrics
from service.app.runtime.metrics import Meter
from service.games.errors import Missing
from service.store.database import Unavailable
from service.store.log import Conflict, Entry, Log
from service.table.state import Table

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 3.0
_FIRST_PAGE = 128
_PAGE = 512
_FOLDS_AT_ONCE = 2


class LogReader:
    def __init__(self, log: Log, histories: Histories, meter: Meter) -> None:
        self._log = log
        self.histories = histories
        self._meter = meter
        # Moves run only between folds, so few folds may run at once. Cold loads have a queue of
        # their own, because readers of the past may come by the hundred.
        self._loading = threading.Semaphore(_FOLDS_AT_ONCE)
        self._rereading = threading.Semaphore(_FOLDS_AT_ONCE)
        self.on_change: Callable[[str], None] = lambda _game_id: None
        """Called with a game's id once this process knows of a new head."""

    def head(self, game_id: str) -> Link:
        """The true head. Callers who arrive during one round trip share the next."""
        history = self.histories.of(game_id)
        begun_before = history.reads_begun
        with history.readers_line:
            if history.reads_done <= begun_before:
                with self.holding(game_id, history):
                    history.reads_begun += 1
                    self.catch_up(game_id, history)
                    history.reads_done = history.reads_begun
        if history.head is None:
            raise no_such_game()
        return history.head

    def known_head(self, game_id: str) -> Link:
        """The last head that this process saw, which may be behind."""
        return self.histories.of(game_id).head or self.head(game_id)

    def stale(self, game_ids: Sequence[str]) -> list[str]:
        """Those whose known head is not the true one, for one round trip and no folding."""
        found = zip(game_ids, self._log.last_hashes(game_ids), strict=True)
        return [id_ for id_, last in found if last != chain.hash_of(self.histories.of(id_).head)]

    def after(self, game_id: str, link: Link | None, limit: int) -> list[Link] | Diverged:
        """What follows a link, or the start of the log. It may stop short of the true head."""
        history = self.histories.of(game_id)
        seq = chain.seq_of(link)
        links = history.after(seq, limit)
        if links is None:
            with self._rereading:
                # Whoever was ahead in the queue may have wanted the same.
                links = history.after(seq, limit)
                if links is None:
                    return self._reread(game_id, history, link, limit)
        known = links[0].previous if links else chain.hash_of(history.head)
        return links if known == chain.hash_of(link) else Diverged()

    def last_where(self, game_id: str, holds: Callable[[Table], bool]) -> Link | None:
        """The last link for which a condition holds that, once false, stays false."""
        head = self.known_head(game_id)
        history = self.histories.of(game_id)
        if holds(head.table):
            return head
        known = [link for link in (*history.checkpoints, *history.recent) if holds(link.table)]
        last = max(known, key=chain.seq_of, default=None)
        while True:
            links = self.after(game_id, last, CHECKPOINT_EVERY)
            if isinstance(links, Diverged):
                # The head may be sound while a checkpoint is not, so nothing cached will do.
                self.forget(game_id)
                return self.last_where(game_id, holds)
            passed = list(takewhile(lambda link: holds(link.table), links))
            last = passed[-1] if passed else last
            if len(passed) < CHECKPOINT_EVERY:
                return last

    def at(self, game_id: str, seq: int) -> Link | None:
        """None for 0. A `seq` past the known head gives that head."""
        return self.last_where(game_id, lambda table: table.seq <= seq) if seq else None

    def require(self, game_id: str, seq: int) -> Link:
        """Raises `Missing` past the true head."""
        head = self.head(game_id)
        link = self.at(game_id, seq)
        if link is None or link.seq != seq:
            detail = f"This game has events 1 to {head.seq}, and no {seq}."
            raise Missing(ErrorCode.NO_SUCH_SEQ, detail)
        return link

    def locate(self, game_id: str, cursor: Cursor) -> Link | Diverged | None:
        """None is the start of the log."""
        link = self.at(game_id, cursor.seq)
        return link if link is None or cursor.is_at(link) else Diverged()

    def page(self, game_id: str, cursor: Cursor, limit: int) -> list[Link] | Diverged:
        start = self.locate(game_id, cursor)
        return start if isinstance(start, Diverged) else self.after(game_id, start, limit)

    def forget(self, game_id: str) -> None:
        self.histories.forget(game_id)

    @contextmanager
    def holding(self, game_id: str, history: History) -> Iterator[None]:
        if not history.lock.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable("this game is busy")
        try:
            yield
        finally:
            history.lock.release()
            if history.head is None:
                self.histories.evict(game_id)

    def catch_up(self, game_id: str, history: History, known: list[Entry] | None = None) -> None:
        """`known` has the entries from the history's head on, if a conflict has brought them."""
        start = history.head
        if known is None or len(known) == Conflict.MOST_ENTRIES:
            links = self._fold_to_end(game_id, history, start)
        else:
            links = chain.fold(game_id, start, known)
        if isinstance(links, Diverged):
            links = self._fold_to_end(game_id, history, None)
            if isinstance(links, Diverged):
                raise Unavailable("Redis lost events of this game while it was being read")
            if links:
                logger.warning("Redis has lost events of game %s, whose readers reset", game_id)
                self._meter.count(metrics.LOST_HISTORIES)
            history.clear()
        history.extend(links)
        if history.head is not start:
            self.on_change(game_id)

    def _reread(
        self, game_id: str, history: History, link: Link | None, limit: int
    ) -> list[Link] | Diverged:
        remembered = history.reread
        entries = self._log.read(game_id, chain.seq_of(link), limit + bool(link))
        links = chain.fold(game_id, link, entries)
        # If the history was cleared meanwhile, these may be of the one that Redis lost.
        if isinstance(links, list) and history.reread is remembered:
            history.remember(links)
        return links

    def _fold_to_end(
        self, game_id: str, history: History, start: Link | None
    ) -> list[Link] | Diverged:
        """The links that a history keeps, of those from a start to the head."""
        kept: list[Link] = []
        while True:
            last, page = (kept[-1], _PAGE) if kept else (start, _FIRST_PAGE)
            with self._loading if kept else nullcontext():
                entries = self._log.read(game_id, chain.seq_of(last), page)
                links = chain.fold(game_id, last, entries)
            if isinstance(links, Diverged):
                return links
            kept = history.worth_keeping(kept + links)
            if len(entries) < page:
                return kept
