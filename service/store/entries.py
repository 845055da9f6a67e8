"""The entries of a log, and the hash that chains them."""

from hashlib import sha256
from typing import Any

from msgspec import Struct

GENESIS = bytes(32)
"""The hash before the first entry."""


class Entry(Struct, frozen=True):
    seq: int
    hash: bytes
    data: bytes


def chained(previous: bytes, data: bytes) -> bytes:
    return sha256(previous + data).digest()


def from_stream(reply: list[Any]) -> list[Entry]:
    return [Entry(int(name.partition(b"-")[0]), fields[1], fields[-1]) for name, fields in reply]
