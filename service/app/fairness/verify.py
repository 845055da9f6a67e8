"""Checking an export as a person has saved it, and naming what is wrong with the file."""

import gzip
import io
import json
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any

import msgspec
from msgspec.structs import replace

from service.app import json_text
from service.app.fairness.audit import Fault, Findings, audit
from service.app.fairness.export import FORMAT, ExportEntry, ExportHeading
from service.app.log import codec
from service.store.log import Entry
from service.table.events import FORMAT_VERSION

MOST_BYTES = 4 * 2**30
"""Room for a game with the most events, all of the largest kind, saved as UTF-16."""
MOST_ENTRIES = 1_000_000
MOST_FIELDS = 100

_NOT_OURS = "this is not a cardtable export"
_NEWER = "was written by a newer version of cardtable, which is needed to check it"
_FIELDS = (*ExportHeading.__struct_fields__, "entries")


class NotAnExport(Exception):
    """The file cannot be checked at all. The message is one line."""


class Unreadable(NotAnExport):
    """Nothing more of the file can be read."""


Keep = Callable[[Entry], None]


def verify(content: bytes | IO[bytes]) -> Findings:
    """A file of one export. Raises `NotAnExport`, and the `OSError` of one that cannot be read."""
    return check(unpacked(io.BytesIO(content) if isinstance(content, bytes) else content))


def check(text: json_text.Readable, first_line: int = 1, keep: Keep | None = None) -> Findings:
    """`keep` is given each entry as it would be stored, before it is known to be sound."""
    fields = _read(json_text.Reader(text, first_line), keep)
    _require_format(fields)
    _require_version(fields)
    if missing := [name for name in _FIELDS if name not in fields]:
        raise NotAnExport(f'the export is incomplete: it has no "{missing[0]}"')
    findings = fields.pop("entries")
    if not isinstance(findings, Findings):
        raise NotAnExport(f'the export\'s "entries" is {_shown(findings)}, and must be a list')
    try:
        heading = msgspec.convert(fields, ExportHeading)
    except msgspec.ValidationError as error:
        raise NotAnExport(f"a field of the export has the wrong type: {error}") from None
    if findings.too_new:
        reason = " ".join(findings.too_new.split())[:200]
        raise NotAnExport(f"event {findings.next_seq} {_NEWER} ({reason})")
    return replace(findings, fault=findings.fault or _heading_fault(heading, findings))


def unsound(findings: Findings) -> str:
    """The end of a sentence about a game that has a fault."""
    fault = findings.fault or Fault(findings.next_seq, "chain", "it is missing")
    detail = " ".join(fault.detail.split()).rstrip(".")
    return f"is not sound at seq {fault.seq} ({fault.check}): {detail}"


def require_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Unreadable(f"the file is over the limit of {MOST_BYTES / 2**30:g} GiB for an export")


class _Limited:
    """A pipe or a gzip file does not tell its size beforehand."""

    def __init__(self, file: json_text.Readable, taken: bytes = b"") -> None:
        self._file, self._taken, self._size = file, taken, 0

    def read(self, size: int, /) -> bytes:
        data, self._taken = self._taken[:size], self._taken[size:]
        try:
            data += self._file.read(size - len(data))
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise Unreadable(f"the gzip file is cut off or broken: {error}") from None
        self._size += len(data)
        require_size(self._size)
        return data


def unpacked(file: IO[bytes]) -> json_text.Readable:
    """A client that asks for gzip and does not unpack it saves it as it came."""
    magic = file.read(2)
    whole: Any = _Limited(file, magic)
    return _Limited(gzip.GzipFile(fileobj=whole, mode="rb")) if magic == b"\x1f\x8b" else whole


def _read(reader: json_text.Reader, keep: Keep | None) -> dict[str, Any]:
    """The heading's fields, in whatever order they come, and as `entries` their `Findings`."""
    fields: dict[str, Any] = {}
    try:
        if not reader.peek():
            raise NotAnExport("the file is empty")
        if reader.peek() == "[":
            raise NotAnExport(f"{_NOT_OURS}: it is a list, and an export is an object")
        for count, name in enumerate(reader.names(), 1):
            if count > MOST_FIELDS:
                raise NotAnExport(f"{_NOT_OURS}: it is over the limit of {MOST_FIELDS} fields")
            if name in fields:
                raise NotAnExport(f'the file has "{name}" twice')
            value = (
                _audited(reader, keep)
                if (name, reader.peek()) == ("entries", "[")
                else reader.value()
            )
            if name in _FIELDS:
                fields[name] = value
        reader.finish()
    except json_text.TooLong:
        limit = f"{json_text.MOST_VALUE_LENGTH:,} characters"
        raise NotAnExport(f"{_NOT_OURS}: one of its values is over the limit of {limit}") from None
    except json_text.Broken as error:
        beginning = reader.beginning.replace(b"\0", b"")
        if FORMAT.encode() in beginning or b'"entries"' in beginning:
            raise NotAnExport(f"the export is cut off or broken: {error}") from None
        raise NotAnExport(f"{_NOT_OURS}: it is not JSON") from None
    return fields


def _audited(reader: json_text.Reader, keep: Keep | None) -> Findings:
    latest: Any = None

    def items() -> Iterator[Entry]:
        nonlocal latest
        for place, latest in enumerate(reader.items(), 1):
            if place > MOST_ENTRIES:
                raise NotAnExport(f"the file is over the limit of {MOST_ENTRIES:,} entries")
            entry = _entry(latest, place)
            if keep:
                keep(entry)
            yield entry

    remaining = items()
    findings = audit(remaining)
    fault = findings.fault
    if fault and fault.check == "chain" and (cause := _spoilt(latest, findings, reader.all_ascii)):
        findings = replace(findings, fault=replace(fault, detail=cause))
    # The audit stops at a fault, and fields of the heading may follow the entries.
    for _ in remaining:
        pass
    return findings


def _stored(item: Any) -> Entry:
    e = msgspec.convert(item, ExportEntry)
    by = [e.by.kind, e.by.seat, e.by.player]
    data = codec.canonical([e.at, e.command, by, e.action, e.event, e.more])
    return Entry(e.seq, bytes.fromhex(e.hash), data)


def _entry(item: Any, place: int) -> Entry:
    """What is malformed becomes an entry that matches no hash, so that its `seq` is named."""
    try:
        return _stored(item)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return Entry(place, b"", b"")


def _spoilt(item: Any, findings: Findings, ascii_file: bool) -> str | None:
    """Why the last entry that was read is out of the chain, where saving it could be the cause."""
    try:
        entry = _stored(item)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        return f"it is malformed: {str(error)[:200]}"
    if entry.seq != findings.next_seq or entry.hash == codec.chained(
        findings.final_hash, entry.data
    ):
        return None
    fractions: list[str] = []
    json.loads(entry.data, parse_float=fractions.append)
    if fractions:
        return f"it does not match its hash, and has {fractions[0]} where a whole number belongs"
    if not (ascii_file or entry.data.isascii()):
        return (
            "it does not match its hash. If it was saved through another code page, which "
            "changes letters beyond ASCII, download the export again"
        )
    return None


def _require_format(fields: dict[str, Any]) -> None:
    if fields.get("format") != FORMAT:
        raise NotAnExport(f'{_NOT_OURS}: its "format" is not "{FORMAT}"')


def _require_version(fields: dict[str, Any]) -> None:
    version = fields.get("version", FORMAT_VERSION)
    if type(version) is not int:
        raise NotAnExport(
            f'the export\'s "version" is {_shown(version)}, and must be a whole number such as '
            f"{FORMAT_VERSION}, with no quotes and no decimal point"
        )
    if version > FORMAT_VERSION:
        raise NotAnExport(f"the export has format version {_shown(version)}, and so {_NEWER}")
    if version < 1:
        raise NotAnExport(f"the export has format version {_shown(version)}, and the first is 1")


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return json.dumps(value)[:40]


def _heading_fault(heading: ExportHeading, findings: Findings) -> Fault | None:
    table = findings.table
    if table is None or not table.ended:
        return Fault(findings.next_seq, "chain", "it is missing: the game has not ended")
    opened = table.setup.opened
    if (heading.seed, heading.seed_hash) != (opened.seed, opened.seed_hash):
        return Fault(1, "seed", "its seed or commitment is not the one in the file's heading")
    if heading.version != opened.format:
        return Fault(1, "chain", "its format is not the version in the file's heading")
    if (heading.id, heading.game) != (opened.id, opened.game):
        return Fault(1, "chain", "it opens another game than the file's heading names")
    if heading.final_hash != findings.final_hash.hex():
        return Fault(table.seq, "chain", "its hash is not the final hash in the file's heading")
    return None
