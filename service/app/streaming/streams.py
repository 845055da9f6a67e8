"""Opening a game's stream for a visitor, and the messages that it then gives, on any transport."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from service.app.access.gate import Gate, Visitor
from service.app.access.limits import Limits
from service.app.errors import ErrorCode
from service.app.log.chain import Cursor, Diverged, Link
from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.app.runtime.clock import Clock
from service.app.runtime.outages import Outages
from service.app.streaming.delay import Delay
from service.app.streaming.feed import Feed, Reset
from service.app.streaming.frames import Frames, Rendering
from service.app.streaming.messages import Message as Message  # noqa: PLC0414 - transports name it
from service.app.streaming.messages import Topic
from service.app.streaming.presence import Attendance
from service.app.streaming.rooms import Rooms
from service.app.streaming.watches import Watches
from service.games.errors import Forbidden
from service.table.audience import PUBLIC, Audience, of_broadcast


class Wants(NamedTuple):
    """What a reader asks for, beyond the events."""

    views: bool = False
    text: bool = False
    beside: frozenset[Topic] = frozenset()


@dataclass(frozen=True)
class Stream:
    batches: Iterator[list[Message]]
    """An empty batch is a heartbeat."""
    close: Callable[[], None]
    """Gives back its place among the open streams. Call it once."""
    absent: Callable[[], None] = lambda: None
    """Stops counting its reader as present, ahead of `close`. It never waits."""


class Streams:
    def __init__(
        self,
        reader: LogReader,
        imports: Imports,
        frames: Frames,
        watches: Watches,
        rooms: Rooms,
        attendance: Attendance,
        gate: Gate,
        limits: Limits,
        outages: Outages,
        clock: Clock,
    ) -> None:
        self._reader = reader
        self._imports = imports
        self._frames = frames
        self._watches = watches
        self._rooms = rooms
        self._attendance = attendance
        self._gate = gate
        self._limits = limits
        self._outages = outages
        self._clock = clock

    def follow(
        self, game_id: str, visitor: Visitor, cursor: Cursor | None, wants: Wants
    ) -> Stream | None:
        """The visitor's own stream. None if they have all of an ended game, and want no more."""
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
        if cursor and cursor.is_at(head) and head.table.ended and not wants.beside:
            return None
        holder, views, text = audience.player, wants.views, wants.text
        rendering: Callable[[Link], Rendering] = self._frames.of
        if self._imports.include(head.table):
            audience, rendering = PUBLIC, partial(Rendering, imported=True)
        start = self._reader.locate(game_id, cursor) if cursor else Diverged()
        self._watches.take_turn()
        topics = wants.beside if audience.player else wants.beside - {"chat"}
        chat_start = self._rooms.chat_start(game_id) if "chat" in topics else None

        # Nothing waits from here on, so a greenlet that is killed leaves nothing taken.
        release = self._limits.hold(holder, visitor.address)
        absent = self._attendance.enter(game_id, visitor.player_id)
        place = (
            self._rooms.enter(game_id, audience.player, topics, chat_start)
            if wants.beside
            else None
        )
        beside = place.has_news if place else None
        feed = Feed(self._reader, self._watches, game_id, start, delay, beside)

        def batches() -> Iterator[list[Message]]:
            for links in feed.follow(lambda: self._gate.still_admits(visitor, game_id)):
                if isinstance(links, Reset):
                    yield [Message("reset", links.link.seq, rendering(links.link).reset(audience))]
                else:
                    yield [
                        Message(
                            "frame",
                            link.table.seq,
                            rendering(link).frame(audience, views=views, text=text),
                        )
                        for link in links
                    ]

        def close() -> None:
            release()
            absent()
            if place:
                self._rooms.leave(game_id, place)

        return Stream(place.joined(batches()) if place else batches(), close, absent)
