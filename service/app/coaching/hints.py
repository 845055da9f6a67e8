"""Advice for a seat at a live table."""

from collections.abc import Callable

from msgspec import Struct

from service.app.access.limits import Limits
from service.app.access.players import Caller
from service.app.errors import ErrorCode, NotReady
from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.games.errors import Forbidden, Refusal
from service.games.game import Move
from service.table.commands import TableError
from service.table.state import Table


class Hint(Struct, frozen=True):
    """A move that can be posted as it is, and one sentence that says what it does and why. `seq` is
    that of the view which it is for.
    """

    move: Move
    text: str
    seq: int


Adviser = Callable[[Table, int], Hint | None]
"""For a seat, from what that seat has seen. None if it has nothing to decide."""


class Hints:
    def __init__(
        self, reader: LogReader, imports: Imports, limits: Limits, adviser: Adviser | None
    ) -> None:
        """The bots are above the use cases, so a process that answers hints brings its adviser."""
        self._reader = reader
        self._imports = imports
        self._limits = limits
        self._adviser = adviser

    def give(self, game_id: str, caller: Caller) -> Hint:
        table = self._reader.head(game_id).table
        seat = table.seat_of(caller.id)
        if seat is None or self._imports.include(table):
            raise Forbidden(TableError.NOT_SEATED, "A hint is for a player at this table.")
        if not table.allows_hints:
            detail = "Another player has sat at this table, and it was made without hints."
            raise Forbidden(ErrorCode.HINTS_OFF, detail)
        if self._adviser is None:
            raise NotReady(ErrorCode.UNAVAILABLE, "This server gives no hints.")
        with self._limits.hinting(caller.id):
            hint = self._adviser(table, seat.number)
        if hint:
            return hint
        raise Refusal(ErrorCode.NOTHING_TO_DECIDE, "You have no card to play or decide on now.")
