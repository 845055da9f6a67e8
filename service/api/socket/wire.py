"""Whole messages over one connection. `websockets` does the protocol, and this holds the limits."""

import logging
import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

import gevent
from websockets.datastructures import Headers
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Protocol, Side, State
from websockets.server import ServerProtocol

from service.api import body
from service.api.problems import Malformed
from service.api.socket.backlog import Backlog
from service.app.errors import ErrorCode

_READ = 8 * 1024
_READABLE = 1
_SECONDS_A_SPARE_FRAME = 0.001
_HANDSHAKE = ("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version")

# At lower levels the library logs each message, and one of them holds a token.
_library_log = logging.getLogger(__name__)
_library_log.setLevel(logging.ERROR)


def accept(header: Callable[[str], str | None]) -> list[tuple[str, str]]:
    """The headers that answer a handshake. No extension is agreed: compression would cost each
    socket more memory than all else.
    """
    protocol = ServerProtocol(logger=_library_log)
    headers = Headers((name, value) for name in _HANDSHAKE if (value := header(name)))
    response = protocol.accept(Request("/", headers))
    if protocol.handshake_exc:
        detail = f"This route is a WebSocket, and this is no handshake: {protocol.handshake_exc}."
        raise Malformed(ErrorCode.BAD_REQUEST, detail)
    return list(response.headers.raw_items())


@lru_cache(maxsize=4096)
def text_header(length: int) -> bytes:
    if length < 126:
        return bytes((0x81, length))
    return b"\x81\x7e" + length.to_bytes(2) if length < 2**16 else b"\x81\x7f" + length.to_bytes(8)


class Wire:
    def __init__(self, client: socket.socket) -> None:
        self._client = client
        self._hub: Any = gevent.get_hub()
        # gevent's `recv` would first try to read, which nearly always fails.
        self._readable = self._hub.loop.io(client.fileno(), _READABLE)
        self._protocol = Protocol(Side.SERVER, max_size=body.MOST_BYTES, logger=_library_log)
        self._fragments = bytearray()
        self.backlog = Backlog(client)
        self.open = True

    def receive(self) -> list[bytes]:
        """Waits for the client, and gives the messages that one read completes."""
        self._hub.wait(self._readable)
        try:
            data = os.read(self._client.fileno(), _READ)
        except BlockingIOError:
            return []
        except OSError:
            data = b""
        if data:
            self._protocol.receive_data(data)
        else:
            self._protocol.receive_eof()
        messages, spare = [], 0
        for frame in cast("list[Frame]", self._protocol.events_received()):
            if frame.opcode in (Opcode.TEXT, Opcode.CONT):
                self._fragments += frame.data
                if frame.fin:
                    messages.append(bytes(self._fragments))
                    self._fragments.clear()
                    continue
            elif frame.opcode is Opcode.BINARY:
                self.close(CloseCode.UNSUPPORTED_DATA, "Send JSON as text messages.")
            spare += 1
        self._pass_on()
        if spare > 1:
            # Pings and fragments count towards no rate limit.
            time.sleep(spare * _SECONDS_A_SPARE_FRAME)
        return messages

    def send(self, message: bytes) -> None:
        """A server's text frame is only a length and the text, and is most of what is sent. Going
        through the library for each would cost a move a twentieth more.
        """
        if self.open:
            self.backlog.write(text_header(len(message)) + message)

    def ping(self) -> None:
        if self.open:
            self._protocol.send_ping(b"")
            self._pass_on()

    def close(self, code: CloseCode, reason: str) -> None:
        if self.open:
            self._protocol.fail(code, reason)
            self._pass_on()

    def hang_up(self) -> None:
        """Without the client's consent. `receive` then returns."""
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_RDWR)

    def finish(self) -> None:
        self._readable.close()
        self.backlog.finish()

    def _pass_on(self) -> None:
        self.open = self._protocol.state is State.OPEN
        for data in self._protocol.data_to_send():
            if data:
                self.backlog.write(data)
            else:
                self.backlog.end()
