"""Proof of a fair game, from the stored log: the audit and the export."""

import threading
from collections.abc import Iterator
from itertools import islice

from msgspec import UNSET, Struct, UnsetType

from service.app.errors import ErrorCode, NewerVersion, OverLimit, no_such_game
from service.app.fairness import export
from service.app.fairness.audit import CHECKS, Check, Findings, audit
from service.app.log.reader import LogReader
from service.games.errors import Refusal
from service.store.imports import ImportedLogs
from service.store.log import Log
from service.table.times import Timestamp, timestamp

MOST_WAITING_AUDITS = 16

_AUDIT_PAGE = 25
"""Small, because other requests run only while a page is fetched."""
_LINES_A_WRITE = 200


class CheckResult(Struct, frozen=True):
    """One of the checks that an audit makes."""

    name: Check
    ok: bool


class Audit(Struct, frozen=True):
    """The log, checked again from its first event up to `seq`.

    If it is not `ok`, `seq` is the first event at fault and `failed` the check that it fails. The
    seed, the final hash and the checks are shown once the game has ended, and not before.
    `imported_at` marks a game that came from a file: it is consistent, and no more is known.
    """

    ok: bool
    seq: int
    failed: Check | UnsetType = UNSET
    seed: str | UnsetType = UNSET
    seed_hash: str | UnsetType = UNSET
    final_hash: str | UnsetType = UNSET
    checks: list[CheckResult] | UnsetType = UNSET
    imported_at: Timestamp | UnsetType = UNSET


class Proofs:
    def __init__(self, reader: LogReader, log: Log, imports: ImportedLogs) -> None:
        self._imports = imports
        self._reader = reader
        self._log = log
        self._places = threading.Semaphore(MOST_WAITING_AUDITS)
        self._auditing = threading.Lock()

    def audit(self, game_id: str) -> Audit:
        """Uses no cache, and so also answers for a log that is damaged."""
        findings = self._in_turn(game_id)
        table = findings.table
        if findings.too_new:
            raise NewerVersion(game_id, findings.next_seq)
        if findings.fault:
            return Audit(False, findings.fault.seq, findings.fault.check)
        if table is None:
            raise no_such_game()
        if not table.ended:
            return Audit(True, table.seq)
        imported_at = self._imports.imported_at(game_id)
        return Audit(
            True,
            table.seq,
            seed=table.setup.opened.seed,
            seed_hash=table.setup.opened.seed_hash,
            final_hash=findings.final_hash.hex(),
            checks=[CheckResult(check, ok=True) for check in CHECKS],
            imported_at=UNSET if imported_at is None else timestamp(imported_at),
        )

    def export(self, game_id: str) -> Iterator[bytes]:
        head = self._reader.head(game_id)
        if not head.table.ended:
            raise Refusal(
                ErrorCode.GAME_NOT_ENDED,
                "An export shows every card, so it waits until the game ends.",
            )
        lines = export.written(head, self._log.whole(game_id))
        return iter(lambda: b"".join(islice(lines, _LINES_A_WRITE)), b"")

    def _in_turn(self, game_id: str) -> Findings:
        """One audit runs at a time, so that however many are asked for, moves keep their share."""
        if not self._places.acquire(blocking=False):
            raise OverLimit(
                ErrorCode.TOO_MANY_AUDITS, "Too many audits are waiting.", retry_after=5
            )
        try:
            with self._auditing:
                return audit(self._log.whole(game_id, _AUDIT_PAGE))
        finally:
            self._places.release()
