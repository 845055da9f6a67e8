"""An ended game as one JSON file. docs/fairness.md is the specification."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

from service.app import codec
from service.app.audit import Fault, Findings, audit
from service.app.chain import Link
from service.app.frames import By
from service.store.log import Entry
from service.table.events import FORMAT_VERSION, Record

FORMAT = "cardtable-game"


class NotAnExport(Exception):
    """The file cannot be checked at all. The message is one line."""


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
    """The file, piece by piece, with one entry a line."""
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
        yield (b"\n" if entry.seq == 1 else b",\n") + msgspec.json.encode(line)
    yield b"\n]}\n"


def verify(content: bytes) -> Findings:
    """Raises `NotAnExport`."""
    document = _document(content)
    try:
        heading = msgspec.convert(document, ExportHeading)
        items = msgspec.convert(document.get("entries"), list[Any])
    except msgspec.ValidationError as error:
        raise NotAnExport(f"the export is incomplete: {error}") from None
    findings = audit(_entry(item, place) for place, item in enumerate(items, 1))
    fault = findings.fault or _heading_fault(heading, findings)
    return Findings(findings.table, findings.final_hash, fault)


def _document(content: bytes) -> dict[str, Any]:
    if not content.strip():
        raise NotAnExport("the file is empty")
    try:
        # The standard library reads UTF-16 and skips a byte-order mark, as Windows needs.
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() in content.replace(b"\0", b""):
            raise NotAnExport(f"the export is cut off or broken: {error}") from None
        raise NotAnExport("this is not a cardtable export: it is not JSON") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise NotAnExport(f'this is not a cardtable export: its "format" is not "{FORMAT}"')
    if document.get("version") != FORMAT_VERSION:
        raise NotAnExport(
            f"the export has format version {document.get('version')!r}, and this cardtable "
            f"reads version {FORMAT_VERSION}"
        )
    return document


def _entry(item: Any, place: int) -> Entry:
    """What is malformed becomes an entry that matches no hash, so that its `seq` is named."""
    try:
        e = msgspec.convert(item, ExportEntry)
        by = [e.by.kind, e.by.seat, e.by.player]
        data = codec.canonical([e.at, e.command, by, e.action, e.event, e.more])
        return Entry(e.seq, bytes.fromhex(e.hash), data)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return Entry(place, b"", b"")


def _heading_fault(heading: ExportHeading, findings: Findings) -> Fault | None:
    table = findings.table
    if table is None or not table.ended:
        return Fault(
            table.seq + 1 if table else 1, "chain", "it is missing: the game has not ended"
        )
    opened = table.setup.opened
    if (heading.seed, heading.seed_hash) != (opened.seed, opened.seed_hash):
        return Fault(1, "seed", "its seed or commitment is not the one in the file's heading")
    if (heading.id, heading.game) != (opened.id, opened.game):
        return Fault(1, "chain", "it opens another game than the file's heading names")
    if heading.final_hash != findings.final_hash.hex():
        return Fault(table.seq, "chain", "its hash is not the final hash in the file's heading")
    return None
