"""A whole log as one compressed value. docs/operations.md is the specification.

Times, command ids and the rest are compressed apart, since each has an alphabet of its own.
The ids are random, and make up nearly half of what is left.
"""

import re
import struct
from collections.abc import Iterable, Sequence
from itertools import accumulate
from zlib import crc32

import zstandard

from service.store.entries import GENESIS, Entry, chained

VERSION = 1
MOST_BYTES = 16 << 20
"""Of a log's records together. With `MOST_EVENTS`, it bounds what any stored value unpacks to."""
MOST_EVENTS = 100_000

_MAGIC = b"CTPK"
_SEAL = struct.Struct(">4sI")
_HEAD = struct.Struct(">BI32s")
"""The version, the number of events and the final hash, which scripts read at bytes 13 to 44."""
_RECORD = re.compile(rb'\[(0|-?[1-9]\d{0,18}),"(.+?)",(.*)')
_LEVEL = 15


class Unpackable(Exception):
    """A log that stays a stream. The message says why, and quotes nothing of it."""


class Corrupt(Exception):
    """Bytes that no version packed."""


class UnknownVersion(Exception):
    """A sound value that a newer version packed."""


def pack(entries: Iterable[Entry]) -> bytes:
    """Raises `Unpackable`."""
    times, commands, rests = [], [], []
    last_hash, last_at, last_command, size = GENESIS, 0, b"", 0
    for seq, entry in enumerate(entries, 1):
        if entry.seq != seq or entry.hash != chained(last_hash, entry.data):
            raise Unpackable(f"its chain breaks at event {seq}")
        size += len(entry.data)
        if size > MOST_BYTES or seq > MOST_EVENTS:
            raise Unpackable("it is too long")
        if not (record := _RECORD.fullmatch(entry.data)):
            raise Unpackable(f"event {seq} is no record")
        at, command = int(record[1]), record[2]
        times.append(b"%d\n" % (at - last_at))
        commands.append(b"\n" if command == last_command else command + b"\n")
        rests.append(record[3] + b"\n")
        last_hash, last_at, last_command = entry.hash, at, command
    if not rests:
        raise Unpackable("it is empty")
    body = _compress([b"".join(column) for column in (times, commands, rests)])
    sealed = _HEAD.pack(VERSION, len(rests), last_hash) + body
    return _SEAL.pack(_MAGIC, crc32(sealed)) + sealed


def unpack(value: bytes) -> list[Entry]:
    """Raises `Corrupt` or `UnknownVersion`."""
    sealed = value[_SEAL.size :]
    if len(sealed) < _HEAD.size or _SEAL.unpack_from(value) != (_MAGIC, crc32(sealed)):
        raise Corrupt("it does not match its checksum")
    version, count, final_hash = _HEAD.unpack_from(sealed)
    if version > VERSION:
        raise UnknownVersion
    if version < 1 or not 0 < count <= MOST_EVENTS:
        raise Corrupt("its head is impossible")
    try:
        entries = _entries(_decompress(sealed[_HEAD.size :]), count)
    except (zstandard.ZstdError, ValueError):
        raise Corrupt("its body cannot be read") from None
    if entries[-1].hash != final_hash:
        raise Corrupt("its events do not lead to its final hash")
    return entries


def _compress(columns: Sequence[bytes]) -> bytes:
    compressor = zstandard.ZstdCompressor(_LEVEL).compressobj(sum(map(len, columns)))
    # A new block gets new entropy tables.
    blocks = [
        compressor.compress(column) + compressor.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
        for column in columns
    ]
    return b"".join(blocks) + compressor.flush()


def _decompress(frame: bytes) -> bytes:
    # zstd allocates the size that a frame claims, and refuses a frame that holds more.
    if not 0 < zstandard.frame_content_size(frame) <= MOST_BYTES:
        raise Corrupt("it is too long")
    return zstandard.ZstdDecompressor().decompress(frame, allow_extra_data=False)


def _entries(text: bytes, count: int) -> list[Entry]:
    lines = text.split(b"\n", 3 * count)
    if lines[3 * count :] != [b""]:
        raise Corrupt("it has another number of events than it says")
    times = accumulate(map(int, lines[:count]))
    rows = zip(times, lines[count : 2 * count], lines[2 * count : -1], strict=True)
    entries, last_hash, last_command, size = [], GENESIS, b"", 0
    for seq, (at, command, rest) in enumerate(rows, 1):
        last_command = command or last_command
        data = b'[%d,"%b",%b' % (at, last_command, rest)
        size += len(data)
        if size > MOST_BYTES:
            raise Corrupt("it is too long")
        last_hash = chained(last_hash, data)
        entries.append(Entry(seq, last_hash, data))
    return entries
