"""Storing games from a file, which proves only that it is consistent.

An import is filed only where retention looks. It is in no list, owes no task and has no due time.
"""

from collections.abc import Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Literal, NamedTuple

import msgspec

from service.app.catalog import indexes
from service.app.fairness import export, verify
from service.app.fairness.audit import Findings
from service.app.fairness.export_file import Part
from service.app.runtime.clock import Clock
from service.store import keys
from service.store.database import Unavailable
from service.store.imports import Mark
from service.store.log import Entry
from service.store.store import Store
from service.table.state import Table

_LATEST_TIME = 10**13
"""In the year 2286. A later time fits in no index, and a much later one in no date."""


class Imported(NamedTuple):
    """`present` says that the very same game is stored already. A refusal has its `reason`."""

    outcome: Literal["imported", "present", "refused"]
    id: str | None = None
    reason: str | None = None


class Importer:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    def add(self, part: Part) -> Imported:
        """Verify one export, and store it whole or not at all. Raises `verify.Unreadable`."""
        with SpooledTemporaryFile(export.MOST_BYTES_IN_MEMORY) as spool:
            try:
                findings = verify.check(part, part.line, partial(_spool, spool))
            except verify.Unreadable:
                raise
            except verify.NotAnExport as error:
                return Imported("refused", reason=str(error))
            table = findings.table
            if findings.fault or table is None:
                return Imported("refused", reason=f"the game {verify.unsound(findings)}")
            if reason := _unfit(table):
                return Imported("refused", reason=reason)
            return self._store_once(table, findings, _spooled(spool))

    def _store_once(self, table: Table, findings: Findings, entries: Iterator[Entry]) -> Imported:
        store, now = self._store, self._clock()
        if not store.log.read(table.id, 1, 1):
            if store.database.nearly_full(table.id):
                raise Unavailable("Redis is nearly full, and keeps what is left for running games")
            index = indexes.ENDED if table.round else indexes.UNPLAYED
            summary, filed = indexes.summary(table), (index, indexes.member(now, table.id))
            encoded = msgspec.json.encode(summary)
            if store.imports.add(table.id, entries, Mark(now, table.at), encoded, filed):
                return Imported("imported", table.id)
        if store.log.last_hashes([table.id]) == [findings.final_hash]:
            return Imported("present", table.id)
        reason = f"another game is stored under the id {table.id}, and is never replaced"
        return Imported("refused", table.id, reason)


def _unfit(table: Table) -> str | None:
    """What a sound file may hold, and no server would have written."""
    if not keys.is_id(table.id):
        return f"{table.id[:40]!r} is not of the form of a game's id"
    if not 0 <= table.setup.created_at <= table.at < _LATEST_TIME:
        return "its times are not between the years 1970 and 2286"
    return None


def _spool(spool: IO[bytes], entry: Entry) -> None:
    """Stored JSON holds no line break."""
    spool.write(b"%b %b\n" % (entry.hash.hex().encode(), entry.data))


def _spooled(spool: IO[bytes]) -> Iterator[Entry]:
    spool.seek(0)
    for seq, line in enumerate(spool, 1):
        hash_, _, data = line[:-1].partition(b" ")
        yield Entry(seq, bytes.fromhex(hash_.decode()), data)
