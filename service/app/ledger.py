"""Reading and writing games: the log in Redis is the truth, and the cache makes it cheap."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile

from service.app import batch, chain, filing, metrics
from service.app.batch import Order, Propose, Verdicts
from service.app.cache import CHECKPOINT_EVERY, Histories, History, worth_keeping
from service.app.chain import Diverged, Link
from service.app.clock import Clock
from service.app.errors import no_such_game
from service.app.metrics import Meter
from service.store.database import Unavailable
from service.store.log import PAGE, Append, Conflict, Entry, Log, Repeat
from service.table import schedule
from service.table.state import Table

logger = logging.getLogger(__name__)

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
        history = self._histories.of(game_id)
        with self._holding(game_id, history):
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
        order, history = Order(propose, request), self._histories.of(game_id)
        history.orders.append(order)
        try:
            with self._holding(game_id, history):
                while order.outcome is None:
                    # Requests that have arrived join this batch; at a busy table, also those
                    # that are about to.
                    time.sleep(batch.GATHER_SECONDS if history.busy else 0)
                    orders = batch.take(history.orders)
                    self._settle(game_id, history, orders)
                    history.busy = len(orders) > 1 or bool(history.orders)
        finally:
            if order in history.orders:
                history.orders.remove(order)
        if isinstance(order.outcome, Exception):
            raise order.outcome
        if isinstance(order.outcome, Link):
            return order.outcome
        head = self.head(game_id)
        return self.at(game_id, order.outcome.seq) or head

    def forget(self, game_id: str) -> None:
        self._histories.drop(game_id)

    def _settle(self, game_id: str, history: History, orders: list[Order]) -> None:
        """Give every order its outcome."""
        failure: Exception = Unavailable("too many writers compete for this game")
        try:
            current = history.head is None
            if current:
                self._catch_up(game_id, history)
            give_up = time.monotonic() + PATIENCE_SECONDS
            while orders and time.monotonic() < give_up:
                head = history.head
                self._try(game_id, history, orders, current=current)
                orders = [order for order in orders if order.outcome is None]
                # A receipt is found before the head is checked, and so says nothing about it.
                current = current or history.head is not head
        except Exception as error:
            failure = error
        finally:
            for order in orders:
                order.outcome = order.outcome or failure

    def _try(self, game_id: str, history: History, orders: list[Order], *, current: bool) -> None:
        """Orders get no outcome if the head was stale. The history has then caught up."""
        head = history.head
        verdicts = Verdicts(head.table if head else None, orders)
        if verdicts.accepted:
            if not self._append(game_id, history, verdicts):
                return
        elif not current:
            self._catch_up(game_id, history)
            if history.head is not head:
                return
        for order, refusal in verdicts.refused.items():
            # The repeat of a move that succeeded is no refusal.
            seq = self._log.receipt(game_id, order.request) if order.request and head else None
            order.outcome = Repeat(order.request, seq) if order.request and seq else refusal

    def _append(self, game_id: str, history: History, verdicts: Verdicts) -> bool:
        head, steps = history.head, verdicts.steps
        before = head.table if head else None
        links, entries = chain.forged(head, steps)
        heads = {link.seq: link for link in (head, *links) if link}
        due_at = schedule.due(heads[max(heads)].table)
        outcome = self._log.append(
            Append(
                game_id,
                chain.seq_of(head),
                chain.hash_of(head),
                entries,
                due_at,
                due_at is not None and due_at < self._clock() + DUE_SOON_MS,
                verdicts.receipts,
                filing.changes(before, steps),
            )
        )
        if isinstance(outcome, Repeat):
            next(o for o in verdicts.accepted if o.request == outcome.request).outcome = outcome
            return False
        if isinstance(outcome, Conflict):
            self._catch_up(game_id, history, outcome.entries)
            # If Redis's reply was lost and the script ran again, the other writer was this one.
            if not (entries and entries[0] in outcome.entries):
                self._meter.count(metrics.CONFLICTS)
                return False
        elif links:
            history.extend(links)
            self.on_change(game_id)
        self._meter.stored(before, steps, self._clock())
        for order, seq in verdicts.accepted.items():
            order.outcome = heads[seq]
        return True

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
    def _holding(self, game_id: str, history: History) -> Iterator[None]:
        if not history.lock.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable("this game is busy")
        try:
            yield
        finally:
            history.lock.release()
            if history.head is None:
                self._histories.drop(game_id)
