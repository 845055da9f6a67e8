"""A game in hindsight: every event with the view after it."""

from msgspec import Raw, Struct
from msgspec.structs import replace

from service.app.log.chain import Cursor, Diverged
from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.app.streaming.frames import Rendering
from service.games.errors import Missing
from service.table.audience import PUBLIC, Audience
from service.table.commands import TableError
from service.table.state import Table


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


class Replays:
    def __init__(self, reader: LogReader, imports: Imports) -> None:
        self._reader = reader
        self._imports = imports

    def page(
        self,
        game_id: str,
        reader: Audience,
        seat: int | None,
        after: int,
        limit: int,
        *,
        text: bool = False,
    ) -> ReplayPage:
        head = self._reader.head(game_id).table
        if seat is not None and head.seat(seat) is None:
            raise Missing(TableError.NO_SUCH_SEAT, f"This game has no seat {seat}.")
        if after >= head.seq:
            return ReplayPage([], after)
        links = self._reader.page(game_id, Cursor(after), min(limit, head.seq - after))
        if isinstance(links, Diverged):
            return ReplayPage([], after)
        if imported := self._imports.include(head):
            reader = PUBLIC
        reverted_by = {seq: undo.id for undo in head.undos for seq in undo.reverted}
        page = []
        for link in links:
            audience = _in_hindsight(head, link.table, reader, seat)
            rendering = Rendering(link, imported=imported)
            event, seen = Raw(rendering.event(audience, text=text)), Raw(rendering.view(audience))
            page.append(ReplayFrame(link.seq, event, seen, reverted_by.get(link.seq)))
        return ReplayPage(page, after + len(page))


def _in_hindsight(head: Table, then: Table, reader: Audience, seat: int | None) -> Audience:
    if then.round is None or not head.is_over(then.round.number):
        return reader
    return replace(reader, reach="all") if seat is None else Audience(seat=seat)
