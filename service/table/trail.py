"""The effective events of the running round, kept in memory so that an undo need store no board."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct

from service.games.game import Event

_CHUNK = 64


class Mark(Struct, frozen=True):
    seq: int
    time: int
    """Play time."""
    event: Event
    mover: str | None
    """The player whose own command this came from."""
    more: bool


class Chunk(Struct, frozen=True):
    marks: tuple[Mark, ...]
    board: Any
    """After its last mark, so that an undo need fold only what follows."""


class Trail(Struct, frozen=True):
    """An immutable list that grows cheaply: successive versions share their full chunks."""

    chunks: tuple[Chunk, ...] = ()
    tail: tuple[Mark, ...] = ()

    def then(self, mark: Mark, board: Any) -> "Trail":
        """`board` is the one after the mark."""
        tail = (*self.tail, mark)
        if len(tail) < _CHUNK:
            return Trail(self.chunks, tail)
        return Trail((*self.chunks, Chunk(tail, board)))

    def up_to(self, seq: int) -> "Trail":
        whole = bisect_right(self.chunks, seq, key=lambda chunk: chunk.marks[-1].seq)
        rest = self.chunks[whole].marks if whole < len(self.chunks) else self.tail
        return Trail(self.chunks[:whole], tuple(mark for mark in rest if mark.seq <= seq))

    def __reversed__(self) -> Iterator[Mark]:
        yield from reversed(self.tail)
        for chunk in reversed(self.chunks):
            yield from reversed(chunk.marks)

    def after(self, seq: int) -> list[Mark]:
        return list(takewhile(lambda mark: mark.seq > seq, reversed(self)))[::-1]
