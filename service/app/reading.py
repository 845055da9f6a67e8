"""Reading a game: a moment, a page of events, a page of the replay."""

from msgspec import Raw, Struct
from msgspec.structs import replace

from service.app.chain import Diverged, Link
from service.app.errors import Why
from service.app.frames import Rendering
from service.app.ledger import Ledger
from service.games.errors import Missing
from service.store.catalog import Catalog
from service.table import commands
from service.table.audience import Audience
from service.table.state import Table
from service.table.view import View, view


class Cursor(Struct, frozen=True):
    """The last event that a reader has. With its `command`, a rewritten history is noticed."""

    seq: int
    command: str | None = None

    def is_at(self, link: Link) -> bool:
        return self.seq == link.seq and self.command in (None, link.record.command)


class EventPage(Struct, frozen=True):
    """Events in order. `next` is the `after` to send next. `reset` says that the server does not
    hold the history that the cursor names, so the view must be read afresh.
    """

    events: list[Raw]
    next: int
    reset: bool


class ReplayFrame(Struct, frozen=True):
    """An event, the view just after it, and the id of the undo that reverted it, if one did."""

    seq: int
    event: Raw
    view: Raw
    reverted_by: int | None


class ReplayPage(Struct, frozen=True):
    """Frames in order. `next` is the `after` to send next; an empty page is the end."""

    frames: list[ReplayFrame]
    next: int


class Reading:
    def __init__(self, ledger: Ledger, catalog: Catalog) -> None:
        self._ledger = ledger
        self._catalog = catalog

    def at(self, game_id: str, seq: int) -> Link:
        head = self._ledger.head(game_id)
        link = self._ledger.at(game_id, seq)
        if link is None or link.seq != seq:
            raise Missing(Why.NO_SUCH_SEQ, f"This game has events 1 to {head.seq}, and no {seq}.")
        return link

    def present(self, head: Link, audience: Audience) -> View:
        """The view of a head, with the rematch, which no log holds."""
        seen = view(head.table, audience)
        return replace(seen, rematch=self._catalog.rematch(seen.id)) if head.table.ended else seen

    def locate(self, game_id: str, cursor: Cursor) -> Link | Diverged | None:
        """None is the start of the log."""
        link = self._ledger.at(game_id, cursor.seq)
        return link if link is None or cursor.is_at(link) else Diverged()

    def page(self, game_id: str, cursor: Cursor, limit: int) -> list[Link] | Diverged:
        start = self.locate(game_id, cursor)
        return start if isinstance(start, Diverged) else self._ledger.after(game_id, start, limit)

    def events(self, game_id: str, audience: Audience, cursor: Cursor, limit: int) -> EventPage:
        """Reads from the known head, which the caller has made current."""
        links = self.page(game_id, cursor, limit)
        if isinstance(links, Diverged):
            return EventPage([], self._ledger.known_head(game_id).seq, reset=True)
        events = [Raw(Rendering(link).event(audience)) for link in links]
        return EventPage(events, cursor.seq + len(links), reset=False)

    def replay(
        self, game_id: str, player: str | None, seat: int | None, after: int, limit: int
    ) -> ReplayPage:
        head = self._ledger.head(game_id).table
        if seat is not None and head.seat(seat) is None:
            raise Missing(commands.Why.NO_SUCH_SEAT, f"This game has no seat {seat}.")
        links = self.page(game_id, Cursor(after), max(1, min(limit, head.seq - after)))
        if isinstance(links, Diverged) or after >= head.seq:
            return ReplayPage([], after)
        reverted_by = {seq: undo.id for undo in head.undos for seq in undo.reverted}
        page = []
        for link in links:
            audience = _in_hindsight(head, link.table, player, seat)
            event, seen = Rendering(link).event(audience), Rendering(link).view(audience)
            page.append(ReplayFrame(link.seq, Raw(event), Raw(seen), reverted_by.get(link.seq)))
        return ReplayPage(page, after + len(page))


def _in_hindsight(head: Table, then: Table, player: str | None, seat: int | None) -> Audience:
    if then.round is None or not head.is_over(then.round.number):
        return Audience(player)
    return Audience(player, reach="all") if seat is None else Audience(seat=seat)
