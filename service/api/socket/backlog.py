"""Bytes on their way to one client. Writing never waits, so a slow reader delays nobody."""

import os
import socket
from contextlib import suppress
from functools import cache
from typing import Any

import gevent
from gevent.event import Event
from gevent.socket import wait_write

from service.api.http.answer import WRITE_SECONDS, limit_send_buffer

MOST_BYTES = 256 * 1024
"""Past this, whatever writes to the client waits for it."""


class Backlog:
    """What is written in one turn of the event loop goes out in one system call."""

    def __init__(self, client: socket.socket) -> None:
        limit_send_buffer(client)
        self._client = client
        self._flush_soon = _flusher().add
        self._data = bytearray()
        self._ending = False
        self._ended = False
        self._drained: Event | None = None
        """Present while the client is behind, and a greenlet of its own feeds it."""

    @property
    def behind(self) -> bool:
        return self._drained is not None

    def write(self, data: bytes) -> None:
        if not self._ending:
            self._data += data
            self._flush_soon(self)

    def wait_for_room(self) -> None:
        while len(self._data) > MOST_BYTES and not self._ended:
            self._wait()

    def end(self) -> None:
        """The client reads the end of the connection after all that was written."""
        self._ending = True
        self._flush_soon(self)

    def finish(self) -> None:
        """After this the socket is not touched again, and may be closed."""
        self._ending = True
        try:
            self._wait()
        finally:
            self._ended = True

    def flush(self) -> None:
        if not self._drained and not self._send():
            self._drained = Event()
            gevent.spawn(self._drain, self._drained)

    def _wait(self) -> None:
        self.flush()
        if self._drained:
            self._drained.wait()

    def _send(self) -> bool:
        """Whether nothing is left. It runs in gevent's hub, where `socket.send` must not wait."""
        if self._ended:
            return True
        try:
            if self._data:
                del self._data[: os.write(self._client.fileno(), self._data)]
        except BlockingIOError:
            pass
        except OSError:
            self._hang_up(socket.SHUT_RDWR)
        if self._ending and not self._data:
            self._hang_up(socket.SHUT_WR)
        return not self._data

    def _drain(self, drained: Event) -> None:
        try:
            while not self._send():
                wait_write(self._client.fileno(), WRITE_SECONDS)
        except OSError:
            self._hang_up(socket.SHUT_RDWR)
        finally:
            self._drained = None
            drained.set()

    def _hang_up(self, how: int) -> None:
        self._data.clear()
        self._ending = self._ended = True
        with suppress(OSError):
            self._client.shutdown(how)


class _Flusher:
    """Flushes once every greenlet that can run has run, just before the loop would sleep."""

    def __init__(self) -> None:
        self._written: set[Backlog] = set()
        self.add = self._written.add
        loop: Any = gevent.get_hub().loop
        self._watcher = loop.prepare(ref=False, priority=loop.MINPRI)
        self._watcher.start(self._flush)

    def _flush(self) -> None:
        while self._written:
            self._written.pop().flush()


_flusher = cache(_Flusher)
