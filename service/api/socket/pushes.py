"""The streams that one socket follows, each pushed by a greenlet of its own."""

import logging
from collections.abc import Callable
from typing import Any

import gevent
from websockets.frames import CloseCode

from service.api.socket.wire import Wire
from service.app.errors import ErrorCode
from service.app.streaming.frames import encode
from service.app.streaming.messages import Message
from service.app.streaming.streams import Stream
from service.app.vocabulary import Problem

logger = logging.getLogger(__name__)

NOTICES = ""
"""The name of the player's own stream. Any other is named by its game's id."""


class Pushes:
    """A socket holds one place among the open streams, which its first stream takes over."""

    def __init__(self, wire: Wire, stays: Callable[[], bool]) -> None:
        """`stays` says whether the socket stays open, as a stream also ends when it does not."""
        self._wire = wire
        self._stays = stays
        self._running: dict[str, tuple[Stream, Any]] = {}
        self._hold: Callable[[], Callable[[], None]] | None = None
        self._release: Callable[[], None] | None = None

    @property
    def idle(self) -> bool:
        return not self._running

    def hold_with(self, hold: Callable[[], Callable[[], None]]) -> None:
        """From now on the socket's place is taken with this. Raises if there is none to take."""
        self._leave_place()
        try:
            self._release, self._hold = hold(), hold
        finally:
            self._keep_place()

    def start(self, name: str, opening: Callable[[], Stream | None]) -> None:
        """Nothing is pushed until the caller has had the time to answer."""
        try:
            stream = self._open(name, opening) or Stream(iter(()), lambda: None)
            self._stop(name)
            self._running[name] = stream, gevent.spawn_raw(self._push, name, stream)
            self._leave_place()
        finally:
            self._keep_place()

    def stop(self, name: str) -> None:
        self._stop(name)
        self._keep_place()

    def close(self) -> None:
        self._hold = None
        for name in list(self._running):
            self._stop(name)
        self._leave_place()

    def _open(self, name: str, opening: Callable[[], Stream | None]) -> Stream | None:
        """What it replaces is given up beforehand only if there is no room for both."""
        try:
            return opening()
        except Problem as problem:
            replaces = self._release or name in self._running
            if problem.code != ErrorCode.TOO_MANY_STREAMS or not replaces:
                raise
        self._stop(name)
        self._leave_place()
        return opening()

    def _stop(self, name: str) -> None:
        if running := self._running.pop(name, None):
            stream, pusher = running
            gevent.kill(pusher)
            stream.close()

    def _leave_place(self) -> None:
        if self._release:
            self._release()
        self._release = None

    def _keep_place(self) -> None:
        if self._hold and not (self._running or self._release):
            try:
                self._release = self._hold()
            except Problem:
                self._wire.close(CloseCode.TRY_AGAIN_LATER, "Too many streams are open.")

    def _push(self, name: str, stream: Stream) -> None:
        wire, game = self._wire, encode(name)
        frame = b'{"kind":"frame","game":%b,' % game

        def wanted() -> bool:
            return self._running.get(name, (None,))[0] is stream

        try:
            for batch in stream.batches if wanted() else ():
                wire.backlog.wait_for_room()
                if not wanted():
                    return
                for message in batch:
                    if message.kind == "frame":
                        wire.send(frame + message.data[1:])
                    else:
                        wire.send(_pushed(game, message))
        except Exception:
            logger.exception("a socket's stream failed")
            wire.close(CloseCode.INTERNAL_ERROR, "The server failed. Its log has the cause.")
        if self._stays() and wanted():
            del self._running[name]
            stream.close()
            self._keep_place()
            if name != NOTICES:
                wire.send(b'{"kind":"end","game":%b}' % game)


def _pushed(game: bytes, message: Message) -> bytes:
    kind, data = message.kind, message.data
    if kind == "notice":
        return b'{"kind":"notice","notice":%b}' % data
    if kind == "chat":
        return b'{"kind":"chat","game":%b,"message":%b}' % (game, data)
    return b'{"kind":"%b","game":%b,%b' % (kind.encode(), game, data[1:])
