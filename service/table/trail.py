"""The effective events of the running round, kept in memory so that an undo need store no board."""

from collections.abc import Iterable, Iterator
from itertools import chain, takewhile

from msgspec import Struct

from service.games.game import Event

_CHUNK = 32


class Mark(Struct, frozen=True):
    seq: int
    time: int
    """Play time."""
    event: Event
    mover: str | None
    """The player whose own command this came from."""
    more: bool


class Trail(Struct, frozen=True):
    """An immutable list that grows cheaply: successive versions share their full chunks."""

    chunks: tuple[tuple[Mark, ...], ...] = ()
    tail: tuple[Mark, ...] = ()

    @classmethod
    def of(cls, marks: Iterable[Mark]) -> "Trail":
        trail = cls()
        for mark in marks:
            trail = trail.then(mark)
        return trail

    def then(self, mark: Mark) -> "Trail":
        if len(self.tail) < _CHUNK:
            return Trail(self.chunks, (*self.tail, mark))
        return Trail((*self.chunks, self.tail), (mark,))

    def __iter__(self) -> Iterator[Mark]:
        return chain(*self.chunks, self.tail)

    def __reversed__(self) -> Iterator[Mark]:
        return chain(reversed(self.tail), chain.from_iterable(map(reversed, reversed(self.chunks))))

    def after(self, seq: int) -> list[Mark]:
        return list(takewhile(lambda mark: mark.seq > seq, reversed(self)))[::-1]
