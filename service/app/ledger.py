"""Reading and writing games: the log in Redis is the truth, and the cache makes it cheap."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile

from service.app import chain, filing, metrics
from service.app.cache import CHECKPOINT_EVERY, Histories, History, worth_keeping
from service.app.chain import Diverged, Link
from service.app.clock import Clock
from service.app.errors import no_such_game
from service.app.metrics import Meter
from service.games.errors import Problem
from service.store.database import Unavailable
from service.store.log import PAGE, Append, Conflict, Entry, Log, Repeat
from service.table import schedule
from service.table.decide import Step
from service.table.state import Table

logger = logging.getLogger(__name__)

Propose = Callable[[Table | None], list[Step]]
"""Decides against a table, or against None if the game does not exist. May run more than once."""

PATIENCE_SECONDS = 3.0
DUE_SOON_MS = 1000
"""The clocks look at every partition more often than this, and need news only of what is nearer."""


class Ledger:
    def __init__(self, log: Log, clock: Clock, meter: Meter) -> None:
        self._log = log
        self._clock = clock
        self._meter = meter
        self._histories = Histories()
        self.on_change: Callable[[str], None] = lambda _game_id: None
        """Called with a game's id once this process knows of a new head."""

    def head(self, game_id: str) -> Link:
        """The true head, at the cost of one round trip."""
        with self._holding(game_id) as history:
            self._catch_up(game_id, history)
            if history.head is None:
                raise no_such_game()
            return history.head

    def known_head(self, game_id: str) -> Link:
        """The last head that this process saw, which may be behind."""
        return self._histories.of(game_id).head or self.head(game_id)

    def after(self, game_id: str, link: Link | None, limit: int) -> list[Link] | Diverged:
        """What follows a link, or the start of the log. It may stop short of the true head."""
        history = self._histories.of(game_id)
        recent = history.after(chain.seq_of(link))
        if recent is None:
            entries = self._log.read(game_id, chain.seq_of(link), limit + bool(link))
            return chain.folded(game_id, link, entries)
        known = recent[0].previous if recent else chain.hash_of(history.head)
        return recent[:limit] if known == chain.hash_of(link) else Diverged()

    def last_where(self, game_id: str, holds: Callable[[Table], bool]) -> Link | None:
        """The last link for which a condition holds that, once false, stays false."""
        head = self.known_head(game_id)
        history = self._histories.of(game_id)
        if holds(head.table):
            return head
        known = [link for link in (*history.checkpoints, *history.recent) if holds(link.table)]
        start = max(known, key=chain.seq_of, default=None)
        links = self.after(game_id, start, CHECKPOINT_EVERY)
        if isinstance(links, Diverged):
            # The head may be sound while a checkpoint is not, so nothing that is cached will do.
            self.forget(game_id)
            return self.last_where(game_id, holds)
        return [start, *takewhile(lambda link: holds(link.table), links)][-1]

    def at(self, game_id: str, seq: int) -> Link | None:
        """None for 0. A `seq` past the known head gives that head."""
        return self.last_where(game_id, lambda table: table.seq <= seq) if seq else None

    def commit(self, game_id: str, propose: Propose, request: str | None = None) -> Link:
        """Append what is proposed, and return the head that this leaves.

        If the idempotency key `request` has a receipt, nothing is appended, and the head is the
        one that the first success left.
        """
        with self._holding(game_id) as history:
            outcome = self._commit(game_id, history, propose, request)
        if isinstance(outcome, Link):
            return outcome
        head = self.head(game_id)
        return self.at(game_id, outcome.seq) or head

    def forget(self, game_id: str) -> None:
        self._histories.drop(game_id)

    def _commit(
        self, game_id: str, history: History, propose: Propose, request: str | None
    ) -> Link | Repeat:
        current = history.head is None
        if current:
            self._catch_up(game_id, history)
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            head = history.head
            try:
                steps = propose(head.table if head else None)
            except Problem:
                # A refusal must rest on the true head, and a repeat of a success is no refusal.
                if not current:
                    self._catch_up(game_id, history)
                    current = True
                if history.head is not head:
                    continue
                if request and head and (seq := self._log.receipt(game_id, request)):
                    return Repeat(seq)
                raise
            if outcome := self._append(game_id, history, steps, request):
                return outcome
            current = True
        raise Unavailable("too many writers compete for this game")

    def _append(
        self, game_id: str, history: History, steps: list[Step], request: str | None
    ) -> Link | Repeat | None:
        """None if another writer came first. The history has then caught up."""
        head = history.head
        links, entries = chain.forged(head, steps)
        new_head = links[-1] if links else head
        if new_head is None:
            raise no_such_game()
        due_at = schedule.due(new_head.table)
        outcome = self._log.append(
            Append(
                game_id,
                chain.seq_of(head),
                chain.hash_of(head),
                entries,
                due_at,
                due_at is not None and due_at < self._clock() + DUE_SOON_MS,
                request,
                filing.changes(head.table if head else None, steps),
            )
        )
        if isinstance(outcome, Repeat):
            return outcome
        if isinstance(outcome, Conflict):
            self._catch_up(game_id, history, outcome.entries)
            # If Redis's reply was lost and the script ran again, the other writer was this one.
            if not (entries and entries[0] in outcome.entries):
                self._meter.count(metrics.CONFLICTS)
                return None
        elif links:
            history.extend(links)
            self.on_change(game_id)
        self._meter.stored(head.table if head else None, steps, self._clock())
        return new_head

    def _catch_up(self, game_id: str, history: History, known: list[Entry] | None = None) -> None:
        """Readers take no lock, so the history changes in one go, and only to a true head."""
        start = history.head
        if known is None or len(known) == Conflict.MOST_ENTRIES:
            links = self._fold_to_end(game_id, start)
        else:
            links = chain.folded(game_id, start, known)
        if isinstance(links, Diverged):
            links = self._fold_to_end(game_id, None)
            history.clear()
            if links:
                logger.warning("Redis has lost events of game %s, whose readers reset", game_id)
                self._meter.count(metrics.LOST_HISTORIES)
        if not isinstance(links, Diverged):
            history.extend(links)
        if history.head is not start:
            self.on_change(game_id)

    def _fold_to_end(self, game_id: str, start: Link | None) -> list[Link] | Diverged:
        """The links that a history keeps, of those from a start to the head."""
        kept: list[Link] = []
        while True:
            last = kept[-1] if kept else start
            entries = self._log.read(game_id, chain.seq_of(last))
            links = chain.folded(game_id, last, entries)
            if isinstance(links, Diverged):
                return links
            kept = worth_keeping(kept + links)
            if len(entries) < PAGE:
                return kept

    @contextmanager
    def _holding(self, game_id: str) -> Iterator[History]:
        history = self._histories.of(game_id)
        if not history.lock.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable("this game is busy")
        try:
            yield history
        finally:
            history.lock.release()
            if history.head is None:
                self._histories.drop(game_id)
