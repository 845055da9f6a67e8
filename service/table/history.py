"""The running round's events, less those undone. An undo rebuilds its board from them."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct

from service.games.game import Event

_CHUNK = 64


class HistoryEntry(Struct, frozen=True):
    seq: int
    time: int
    """Play time."""
    event: Event
    mover: str | None
    """The player whose move caused the event. None for a bot's, the clock's or the table's."""
    more: bool


class Chunk(Struct, frozen=True):
    entries: tuple[HistoryEntry, ...]
    board: Any
    """A snapshot after the last entry, so that an undo folds only the entries that follow."""


class RoundHistory(Struct, frozen=True):
    """An immutable list that grows cheaply: successive versions share their full chunks."""

    chunks: tuple[Chunk, ...] = ()
    tail: tuple[HistoryEntry, ...] = ()

    def appended(self, entry: HistoryEntry, board: Any) -> "RoundHistory":
        """`board` is the one after the entry."""
        tail = (*self.tail, entry)
        if len(tail) < _CHUNK:
            return RoundHistory(self.chunks, tail)
        return RoundHistory((*self.chunks, Chunk(tail, board)))

    def up_to(self, seq: int) -> "RoundHistory":
        whole = bisect_right(self.chunks, seq, key=lambda chunk: chunk.entries[-1].seq)
        rest = self.chunks[whole].entries if whole < len(self.chunks) else self.tail
        return RoundHistory(self.chunks[:whole], tuple(entry for entry in rest if entry.seq <= seq))

    def __reversed__(self) -> Iterator[HistoryEntry]:
        yield from reversed(self.tail)
        for chunk in reversed(self.chunks):
            yield from reversed(chunk.entries)

    def after(self, seq: int) -> list[HistoryEntry]:
        return list(takewhile(lambda entry: entry.seq > seq, reversed(self)))[::-1]
