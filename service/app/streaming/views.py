"""Looking at a game: its view now or at a past moment, and pages of its events."""

from collections.abc import Callable

from msgspec import Raw, Struct

from service.app.access.gate import Gate, Visitor
from service.app.access.limits import Limits
from service.app.log.chain import Cursor, Diverged, Link
from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.app.streaming.frames import Frames, Rendering
from service.app.streaming.presence import Attendance
from service.app.streaming.watches import Watches
from service.store.catalog import Catalog
from service.table.audience import PUBLIC
from service.table.prospects import waits_for

MOST_WAIT_SECONDS = 120


class EventPage(Struct, frozen=True):
    """Events in order. `next` is the `after` to send next. `reset` says that the server does not
    hold the history that the cursor names, so the view must be read afresh.
    """

    events: list[Raw]
    next: int
    reset: bool


class Views:
    def __init__(
        self,
        reader: LogReader,
        frames: Frames,
        watches: Watches,
        attendance: Attendance,
        catalog: Catalog,
        imports: Imports,
        gate: Gate,
        limits: Limits,
    ) -> None:
        self._reader = reader
        self._frames = frames
        self._watches = watches
        self._attendance = attendance
        self._catalog = catalog
        self._imports = imports
        self._gate = gate
        self._limits = limits

    def view(self, game_id: str, visitor: Visitor, at: int | None, wait: float) -> bytes:
        """As JSON. With no `at` it is the present one, once the game waits for the visitor."""
        if at:
            link = self._reader.require(game_id, at)
            return self._seen(link, self._reader.known_head(game_id), visitor, None)
        head = self._poll(game_id, visitor, lambda at: waits_for(at.table, visitor.player_id), wait)
        rematch = self._catalog.rematch(game_id) if head.table.ended else None
        return self._seen(head, head, visitor, rematch)

    def events(
        self,
        game_id: str,
        visitor: Visitor,
        cursor: Cursor,
        limit: int,
        wait: float,
        *,
        text: bool = False,
    ) -> EventPage:
        head = self._poll(game_id, visitor, lambda link: not cursor.is_at(link), wait)
        links = self._reader.page(game_id, cursor, limit)
        if isinstance(links, Diverged):
            return EventPage([], head.seq, reset=True)
        audience = PUBLIC if self._imports.include(head.table) else visitor.audience
        events = [Raw(Rendering(link).event(audience, text=text)) for link in links]
        return EventPage(events, cursor.seq + len(links), reset=False)

    def _seen(self, link: Link, head: Link, visitor: Visitor, rematch: str | None) -> bytes:
        if self._imports.include(head.table):
            return Rendering(link, imported=True).view(PUBLIC)
        rendering = Rendering(link, rematch) if rematch else self._frames.of(link)
        return rendering.view(visitor.audience)

    def _poll(
        self, game_id: str, visitor: Visitor, holds: Callable[[Link], bool], seconds: float
    ) -> Link:
        """The true head. A long poll counts as a stream while it waits."""
        bot = visitor.player_id if visitor.audience.bot else None
        if seconds := min(seconds, MOST_WAIT_SECONDS):
            release = self._limits.hold(visitor.player_id, visitor.address)
            try:
                if bot:
                    self._attendance.note_reader(self._reader.head(game_id).table, bot, seconds)
                head = self._watches.until(game_id, holds, seconds)
            finally:
                release()
            self._gate.require_token_stands(visitor)
        else:
            head = self._reader.head(game_id)
        if bot:
            self._attendance.note_reader(head.table, bot)
        return head
