"""Writing games: decide on the cached head, append if that is the true head, or else try again.

What stays true here:

- An acceptance is given only once Redis has stored it, on the head that it was decided on.
- A refusal is given only once the head that it rests on has been seen to be the true one, after
  the command arrived.
- A command has one effect. Its idempotency key's receipt is stored with its events, and an append
  whose reply was lost is recognised by its own entries.
- Every pending command gets an outcome, from whichever caller holds the game's lock.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

from service.app.log import chain
from service.app.log.appended import AfterAppend, Appended
from service.app.log.batch import Decisions, PendingCommand, Propose
from service.app.log.cache import History
from service.app.log.chain import Link
from service.app.log.outbox import Outbox
from service.app.log.reader import PATIENCE_SECONDS, LogReader
from service.app.runtime import metrics
from service.app.runtime.clock import Clock
from service.app.runtime.metrics import Meter
from service.store.database import Unavailable
from service.store.log import Append, Conflict, IndexChanges, Log, Outcome, Repeat
from service.table import schedule
from service.table.decide import Step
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
    """One game's commands on their way to the log. The game's lock is held throughout."""

    game_id: str
    history: History
    pending: list[PendingCommand]
    current: bool = False
    """Whether the history has been seen to be at the true head since the commands arrived."""

    def fail(self, error: Exception) -> None:
        for command in self.pending:
            command.outcome = command.outcome or error


@dataclass(slots=True)
class _Draft:
    batch: _Batch
    decisions: Decisions
    links: list[Link]
    append: Append


class LogWriter:
    def __init__(
        self,
        log: Log,
        reader: LogReader,
        clock: Clock,
        meter: Meter,
        index_changes: Callable[[Table | None, Sequence[Step]], IndexChanges],
        outbox: Outbox,
        after_append: Sequence[AfterAppend],
    ) -> None:
        """`index_changes` and `outbox` give what must be stored together with some steps."""
        self._log = log
        self._reader = reader
        self._clock = clock
        self._meter = meter
        self._index_changes = index_changes
        self._outbox = outbox
        self._after_append = after_append

    def commit(self, game_id: str, propose: Propose, request: str | None = None) -> Link:
        """Append what is proposed, and return the head that this leaves.

        If the idempotency key `request` has a receipt, nothing is appended, and the head is the
        one that the first success left.
        """
        command = PendingCommand(propose, request)
        history = self._reader.histories.of(game_id)
        gathering = history.gathering

        def settle(pending: list[PendingCommand]) -> None:
            self._settle([_Batch(game_id, history, pending)], _on_time)

        try:
            gathering.join(command)
            if command.outcome is None:
                with self._reader.holding(game_id, history):
                    while command.outcome is None:
                        gathering.settle_next(settle)
        except Unavailable:
            # The wait for the lock ran out, but an earlier holder may have settled the command.
            if command.outcome is None:
                raise
        finally:
            if command in gathering.queue:
                gathering.queue.remove(command)
        if isinstance(command.outcome, Exception):
            raise command.outcome
        if isinstance(command.outcome, Repeat):
            head = self._reader.head(game_id)
            return self._reader.at(game_id, command.outcome.seq) or head
        return command.outcome

    def commit_each(
        self, proposals: Mapping[str, Propose], pace: Pace
    ) -> dict[str, Link | Exception]:
        """Commit to several games, which share a round trip and an fsync, and fail apart."""
        pending = {game_id: PendingCommand(propose, None) for game_id, propose in proposals.items()}
        batches = [_Batch(id_, self._reader.histories.of(id_), [c]) for id_, c in pending.items()]
        with ExitStack() as held:
            for each in batches:
                held.enter_context(self._reader.holding(each.game_id, each.history))
            self._settle(batches, pace)
        return {
            game_id: command.outcome
            for game_id, command in pending.items()
            if isinstance(command.outcome, Link | Exception)
        }

    def _settle(self, batches: list[_Batch], pace: Pace) -> None:
        """Give every command its outcome, even if this greenlet is killed: others wait for them."""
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
            self._reader.catch_up(each.game_id, each.history)
            each.current = True
        except Exception as error:
            each.fail(error)

    def _try(self, batches: list[_Batch], pace: Pace) -> None:
        """Commands get no outcome if their head was stale. Their history has then caught up."""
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
        """None if every command is refused, which counts only at the true head."""
        head = each.history.head
        before = head.table if head else None
        decisions = Decisions(before, each.pending)
        if not decisions.accepted or decisions.table is None:
            if not each.current:
                self._reader.catch_up(each.game_id, each.history)
                each.current = True
            if each.history.head is head:
                self._refuse(each, decisions)
            return None
        links, entries = chain.extend(head, decisions.steps)
        due_at = schedule.due(decisions.table)
        due = None if due_at is None else pace(decisions.table, due_at)
        append = Append(
            each.game_id,
            chain.seq_of(head),
            chain.hash_of(head),
            entries,
            due.at if due else None,
            due is not None and due.at < self._clock() + DUE_SOON_MS,
            decisions.receipts,
            self._index_changes(before, decisions.steps),
            due is not None and due.yields,
            self._outbox.owed(before, decisions.steps),
        )
        return _Draft(each, decisions, links, append)

    def _conclude(self, draft: _Draft, outcome: Outcome) -> None:
        each, decisions, entries = draft.batch, draft.decisions, draft.append.entries
        head = each.history.head
        if isinstance(outcome, Repeat):
            # A receipt is found before the head is checked, and so says nothing about the head.
            next(c for c in decisions.accepted if c.request == outcome.request).outcome = outcome
            return
        if isinstance(outcome, Conflict):
            self._reader.catch_up(each.game_id, each.history, outcome.entries)
            each.current = True
            # If Redis's reply was lost and the script ran again, the other writer was this one.
            if not (entries and entries[0] in outcome.entries):
                self._meter.count(metrics.CONFLICTS)
                return
        elif draft.links:
            each.history.extend(draft.links)
            self._reader.on_change(each.game_id)
        appended = Appended(head.table if head else None, decisions.steps, draft.append.receipts)
        for follow in self._after_append:
            follow(appended)
        heads = {link.seq: link for link in (head, *draft.links) if link}
        for command, seq in decisions.accepted.items():
            command.outcome = heads[seq]
        self._refuse(each, decisions)

    def _refuse(self, each: _Batch, decisions: Decisions) -> None:
        for command, refusal in decisions.refused.items():
            command.outcome = self._earlier_success(each, command) or refusal

    def _earlier_success(self, each: _Batch, command: PendingCommand) -> Repeat | None:
        """The rules may well refuse the repeat of a move that succeeded."""
        if command.request is None or each.history.head is None:
            return None
        seq = self._log.receipt(each.game_id, command.request)
        return Repeat(command.request, seq) if seq else None


def _on_time(_table: Table, due_at: int) -> Due:
    return Due(due_at)


def _unsettled(batches: list[_Batch]) -> list[_Batch]:
    for each in batches:
        each.pending = [command for command in each.pending if command.outcome is None]
    return [each for each in batches if each.pending]
