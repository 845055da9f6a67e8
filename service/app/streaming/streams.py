"""Opening a game's stream for a visitor, and the messages that it then gives, on any transport."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from service.app.access.gate import Gate, Visitor
from service.app.access.limits import Limits
from service.app.errors import ErrorCode
from service.app.log.chain import Cursor, Diverged, Link
from service.app.log.reader import LogReader
from service.app.runtime.clock import Clock
from service.app.runtime.outages import Outages
from service.app.streaming.delay import Delay
from service.app.streaming.feed import Feed, Reset
from service.app.streaming.frames import Frames
from service.app.streaming.watches import Watches
from service.games.errors import Forbidden
from service.table.audience import PUBLIC, Audience, of_broadcast


class Wants(NamedTuple):
    """What a reader asks for, beyond the events."""

    views: bool = False
    text: bool = False


class Message(NamedTuple):
    kind: Literal["frame", "reset"]
    seq: int | None
    """None for what is no part of the log."""
    data: bytes
    """A JSON object."""


@dataclass(frozen=True)
class Stream:
    batches: Iterator[list[Message]]
    """An empty batch is a heartbeat."""
    close: Callable[[], None]
    """Gives back its place among the open streams. Call it once."""


class Streams:
    def __init__(
        self,
        reader: LogReader,
        frames: Frames,
        watches: Watches,
        gate: Gate,
        limits: Limits,
        outages: Outages,
        clock: Clock,
    ) -> None:
        self._reader = reader
        self._frames = frames
        self._watches = watches
        self._gate = gate
        self._limits = limits
        self._outages = outages
        self._clock = clock

    def follow(
        self, game_id: str, visitor: Visitor, cursor: Cursor | None, wants: Wants
    ) -> Stream | None:
        """The visitor's own stream. None if the game has ended, and they have all of it."""
        if visitor.broadcast:
            detail = "A broadcast key opens /spectate, and nothing else."
            raise Forbidden(ErrorCode.WRONG_TICKET, detail)
        return self._open(game_id, visitor, cursor, visitor.audience, None, wants)

    def spectate(
        self, game_id: str, visitor: Visitor, cursor: Cursor | None, wants: Wants
    ) -> Stream | None:
        """The public's stream, or with a broadcast key the delayed one with hands face up."""
        audience, delay = PUBLIC, None
        if visitor.broadcast and visitor.caller:
            table = self._reader.known_head(game_id).table
            if table.options.broadcast_ms:
                audience = of_broadcast(table, visitor.caller.id)
                delay = Delay(table.options.broadcast_ms, self._clock, self._outages)
        return self._open(game_id, visitor, cursor, audience, delay, wants)

    def _open(
        self,
        game_id: str,
        visitor: Visitor,
        cursor: Cursor | None,
        audience: Audience,
        delay: Delay | None,
        wants: Wants,
    ) -> Stream | None:
        head = self._reader.head(game_id)
        if cursor and cursor.is_at(head) and head.table.ended:
            return None
        start = self._reader.locate(game_id, cursor) if cursor else Diverged()
        self._watches.take_turn()
        feed = Feed(self._reader, self._watches, game_id, start, delay)
        rendering, views, text = self._frames.of, wants.views, wants.text

        def frame(link: Link) -> Message:
            data = rendering(link).frame(audience, views=views, text=text)
            return Message("frame", link.seq, data)

        def batches() -> Iterator[list[Message]]:
            for links in feed.follow(lambda: self._gate.still_admits(visitor, game_id)):
                if isinstance(links, Reset):
                    yield [Message("reset", links.link.seq, rendering(links.link).reset(audience))]
                else:
                    yield [frame(link) for link in links]

        return Stream(batches(), self._limits.hold(audience.player, visitor.address))
