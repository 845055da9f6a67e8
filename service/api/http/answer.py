"""One WSGI answer as bytes on a socket."""

import socket
import time
from collections.abc import Callable, Iterable
from email.utils import formatdate
from functools import lru_cache
from typing import Any

from service.api.http.parsing import Request

WRITE_SECONDS = 10
"""A reader that takes nothing for this long is dropped."""

_PIECE = 64 * 1024


def limit_send_buffer(client: socket.socket) -> None:
    """Left to itself the kernel would hold megabytes for a reader that has stopped reading."""
    client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _PIECE)


def send(client: socket.socket, data: bytes) -> None:
    """The time limit is for each piece, so a slow reader of a large answer is not dropped."""
    client.settimeout(WRITE_SECONDS)
    sent = client.send(data)
    for start in range(sent, len(data), _PIECE):
        client.sendall(data[start : start + _PIECE])


class Answer:
    """The headers go out with the first bytes, which saves a system call and a wake-up."""

    def __init__(self, client: socket.socket, request: Request) -> None:
        self.keep_alive = request.keep_alive
        self.begun = False
        self._client = client
        self._request = request
        self._status = ""
        self._headers: list[tuple[str, str]] = []
        self._has_body = request.method != "HEAD"
        self._chunked = False

    def start(self, status: str, headers: list[tuple[str, str]], *_: Any) -> Callable[..., None]:
        """WSGI's `start_response`."""
        self._status, self._headers = status, headers
        return self._write

    def finish(self, pieces: Iterable[bytes]) -> None:
        for piece in pieces:
            if piece:
                self._write(piece)
        head = b"" if self.begun else self._head()
        if rest := head + (b"0\r\n\r\n" if self._chunked else b""):
            send(self._client, rest)

    def _write(self, piece: bytes) -> None:
        head = b"" if self.begun else self._head()
        if self._chunked:
            send(self._client, b"%b%x\r\n%b\r\n" % (head, len(piece), piece))
        elif data := head + (piece if self._has_body else b""):
            send(self._client, data)

    def _head(self) -> bytes:
        lines = "".join([f"{name}: {value}\r\n" for name, value in self._headers])
        if not lines.count("\n") == lines.count("\r") == len(self._headers):
            raise ValueError("a header of the answer holds a line break")
        self._has_body &= self._status[:3] not in ("101", "204", "304")
        lowered = f"\n{lines.lower()}"
        if self._has_body and "\ncontent-length:" not in lowered:
            # Only the end of the connection can end such a body in HTTP/1.0.
            self._chunked = self._request.version != "1.0"
            self.keep_alive &= self._chunked
            lines += "Transfer-Encoding: chunked\r\n" if self._chunked else ""
        if "\ndate:" not in lowered:
            lines += _date_line(int(time.time()))
        if "\nconnection:" not in lowered:
            lines += "Connection: keep-alive\r\n" if self.keep_alive else "Connection: close\r\n"
        head = f"HTTP/1.1 {self._status}\r\n{lines}\r\n"
        data = head.encode("latin-1")
        self.begun = True
        return data


@lru_cache(maxsize=1)
def _date_line(second: int) -> str:
    return f"Date: {formatdate(second, usegmt=True)}\r\n"
