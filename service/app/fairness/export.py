"""An ended game as one JSON file. docs/fairness.md is the specification."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

from service.app.json_text import as_ascii
from service.app.log.chain import Link
from service.app.streaming.frames import By
from service.store.log import Entry
from service.table.events import Record

FORMAT = "cardtable-game"
MOST_BYTES_IN_MEMORY = 8 * 2**20
"""Of one game on its way to or from a file. A longer one waits in a temporary file."""


class ExportEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of the log, secrets included. `at` is in Unix milliseconds."""

    seq: int
    at: int
    command: str
    by: By
    action: dict[str, Any] | None
    event: dict[str, Any]
    more: bool
    hash: str


class ExportHeading(Struct, frozen=True):
    format: Literal["cardtable-game"]
    version: int
    id: str
    game: str
    seed: str
    seed_hash: str
    final_hash: str


class Export(ExportHeading, frozen=True):
    """An ended game, which `cardtable verify` checks with no server."""

    entries: list[ExportEntry]


_record = msgspec.json.Decoder(Record[dict[str, Any], dict[str, Any]]).decode


def written(head: Link, entries: Iterable[Entry]) -> Iterator[bytes]:
    """The file, piece by piece, with one entry a line. It is ASCII, so any code page saves it."""
    opened = head.table.setup.opened
    heading = ExportHeading(
        "cardtable-game",
        opened.format,
        opened.id,
        opened.game,
        opened.seed,
        opened.seed_hash,
        head.hash.hex(),
    )
    yield msgspec.json.encode(heading)[:-1] + b',"entries":['
    for entry in entries:
        r = _record(entry.data)
        by = By(r.by.kind, r.by.seat, r.by.player)
        line = ExportEntry(
            entry.seq, r.at, r.command, by, r.action, r.event, r.more, entry.hash.hex()
        )
        yield (b"\n" if entry.seq == 1 else b",\n") + as_ascii(msgspec.json.encode(line))
    yield b"\n]}\n"
