"""Writing games: decide on the cached head, append if that is the true head, or else try again."""

import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

from service.app import batch, chain, filing, metrics
from service.app.attempts import Attempt
from service.app.batch import Order, Propose, Verdicts
from service.app.cache import History
from service.app.chain import Link
from service.app.clock import Clock
from service.app.ledger import PATIENCE_SECONDS, Ledger
from service.app.metrics import Meter
from service.app.quota import Quota
from service.store.database import Unavailable
from service.store.log import Append, Conflict, Log, Outcome, Repeat
from service.table import schedule
from service.table.state import Table

DUE_SOON_MS = 1000
"""Workers poll faster than this, so only a sooner due time needs a wake-up."""


class Due(NamedTuple):
    at: int
    yields: bool = False
    """Whether other games go first."""


Pace = Callable[[Table, int], Due]
"""When a table is to be woken, given when it is due."""


@dataclass(slots=True)
class _Batch:
    """One game's orders on their way to the log. The game's lock is held throughout."""

    game_id: str
    history: History
    orders: list[Order]
    current: bool = False
    """Whether the history has been seen to be at the true head since the orders arrived."""

    def fail(self, error: Exception) -> None:
        for order in self.orders:
            order.outcome = order.outcome or error


@dataclass(slots=True)
class _Draft:
    batch: _Batch
    verdicts: Verdicts
    links: list[Link]
    append: Append


class Writer:
    def __init__(self, log: Log, ledger: Ledger, clock: Clock, meter: Meter, quota: Quota) -> None:
        self._log = log
        self._ledger = ledger
        self._clock = clock
        self._meter = meter
        self._quota = quota

    def commit(self, game_id: str, propose: Propose, attempt: Attempt | None = None) -> Link:
        """Append what is proposed, and return the head that this leaves.

        If the attempt's idempotency key has a receipt, nothing is appended, and the head is the
        one that the first success left.
        """
        order = Order(propose, attempt.request if attempt else None)
        history = self._ledger.histories.of(game_id)
        history.orders.append(order)
        try:
            with self._ledger.holding(game_id, history):
                while order.outcome is None:
                    # Requests that have arrived join this batch; at a busy table, also those
                    # that are about to.
                    time.sleep(batch.GATHER_SECONDS if history.busy else 0)
                    orders = batch.take(history.orders)
                    self._settle([_Batch(game_id, history, orders)], _on_time)
                    history.busy = len(orders) > 1 or bool(history.orders)
        finally:
            if order in history.orders:
                history.orders.remove(order)
        if isinstance(order.outcome, Exception):
            raise order.outcome
        if isinstance(order.outcome, Repeat):
            head = self._ledger.head(game_id)
            return self._ledger.at(game_id, order.outcome.seq) or head
        if attempt and attempt.request:
            self._quota.charge_key(attempt.caller.id)
        return order.outcome

    def commit_each(
        self, proposals: Mapping[str, Propose], pace: Pace
    ) -> dict[str, Link | Exception]:
        """Commit to several games, which share a round trip and an fsync, and fail apart."""
        orders = {game_id: Order(propose, None) for game_id, propose in proposals.items()}
        batches = [_Batch(id_, self._ledger.histories.of(id_), [o]) for id_, o in orders.items()]
        with ExitStack() as held:
            for each in batches:
                held.enter_context(self._ledger.holding(each.game_id, each.history))
            self._settle(batches, pace)
        return {
            game_id: order.outcome
            for game_id, order in orders.items()
            if isinstance(order.outcome, Link | Exception)
        }

    def _settle(self, batches: list[_Batch], pace: Pace) -> None:
        """Give every order its outcome, even if this greenlet is killed: others wait for them."""
        try:
            for each in batches:
                if each.history.head is None:
                    self._load(each)
            give_up = time.monotonic() + PATIENCE_SECONDS
            while (batches := _unsettled(batches)) and time.monotonic() < give_up:
                self._try(batches, pace)
        finally:
            for each in batches:
                each.fail(Unavailable("too many writers compete for this game"))

    def _load(self, each: _Batch) -> None:
        try:
            self._ledger.catch_up(each.game_id, each.history)
            each.current = True
        except Exception as error:
            each.fail(error)

    def _try(self, batches: list[_Batch], pace: Pace) -> None:
        """Orders get no outcome if their head was stale. Their history has then caught up."""
        drafts = []
        for each in batches:
            try:
                if draft := self._draft(each, pace):
                    drafts.append(draft)
            except Exception as error:
                each.fail(error)
        outcomes = self._log.append_each([draft.append for draft in drafts])
        for draft, outcome in zip(drafts, outcomes, strict=True):
            if isinstance(outcome, Unavailable):
                draft.batch.fail(outcome)
                continue
            try:
                self._conclude(draft, outcome)
            except Exception as error:
                draft.batch.fail(error)

    def _draft(self, each: _Batch, pace: Pace) -> _Draft | None:
        """None if every order is refused, which counts only at the true head."""
        head = each.history.head
        before = head.table if head else None
        verdicts = Verdicts(before, each.orders)
        if not verdicts.accepted or verdicts.table is None:
            if not each.current:
                self._ledger.catch_up(each.game_id, each.history)
                each.current = True
            if each.history.head is head:
                self._refuse(each, verdicts)
            return None
        links, entries = chain.forged(head, verdicts.steps)
        due_at = schedule.due(verdicts.table)
        due = None if due_at is None else pace(verdicts.table, due_at)
        append = Append(
            each.game_id,
            chain.seq_of(head),
            chain.hash_of(head),
            entries,
            due.at if due else None,
            due is not None and due.at < self._clock() + DUE_SOON_MS,
            verdicts.receipts,
            filing.changes(before, verdicts.steps),
            due is not None and due.yields,
        )
        return _Draft(each, verdicts, links, append)

    def _conclude(self, draft: _Draft, outcome: Outcome) -> None:
        each, verdicts, entries = draft.batch, draft.verdicts, draft.append.entries
        head = each.history.head
        if isinstance(outcome, Repeat):
            # A receipt is found before the head is checked, and so says nothing about the head.
            next(o for o in verdicts.accepted if o.request == outcome.request).outcome = outcome
            return
        if isinstance(outcome, Conflict):
            self._ledger.catch_up(each.game_id, each.history, outcome.entries)
            each.current = True
            # If Redis's reply was lost and the script ran again, the other writer was this one.
            if not (entries and entries[0] in outcome.entries):
                self._meter.count(metrics.CONFLICTS)
                return
        elif draft.links:
            each.history.extend(draft.links)
            self._ledger.on_change(each.game_id)
        self._meter.stored(head.table if head else None, verdicts.steps, self._clock())
        self._quota.charge_events(verdicts.steps)
        heads = {link.seq: link for link in (head, *draft.links) if link}
        for order, seq in verdicts.accepted.items():
            order.outcome = heads[seq]
        self._refuse(each, verdicts)

    def _refuse(self, each: _Batch, verdicts: Verdicts) -> None:
        for order, refusal in verdicts.refused.items():
            order.outcome = self._earlier_success(each, order) or refusal

    def _earlier_success(self, each: _Batch, order: Order) -> Repeat | None:
        """The rules may well refuse the repeat of a move that succeeded."""
        if order.request is None or each.history.head is None:
            return None
        seq = self._log.receipt(each.game_id, order.request)
        return Repeat(order.request, seq) if seq else None


def _on_time(_table: Table, due_at: int) -> Due:
    return Due(due_at)


def _unsettled(batches: list[_Batch]) -> list[_Batch]:
    for each in batches:
        each.orders = [order for order in each.orders if order.outcome is None]
    return [each for each in batches if each.orders]
