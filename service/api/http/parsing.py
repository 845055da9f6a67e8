"""Bytes from a client as whole requests. llhttp does the parsing, and this holds the limits."""

from collections import deque
from functools import lru_cache

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser

from service.api import body

MOST_TARGET_BYTES = 4096
MOST_HEADER_BYTES = 8192
MOST_HEADERS = 100

_FRAMING = {"CONTENT_LENGTH": "Content-Length", "HTTP_TRANSFER_ENCODING": "Transfer-Encoding"}


class BadRequest(Exception):
    """Bytes that are no request. The connection cannot go on after them."""

    def __init__(self, detail: str, status: int = 400) -> None:
        super().__init__(detail)
        self.status = status


class Request:
    __slots__ = ("body", "header_count", "headers", "keep_alive", "method", "target", "version")

    def __init__(self) -> None:
        self.method = ""
        self.target = b""
        self.version = ""
        self.keep_alive = False
        self.headers: dict[str, str] = {}
        """Under their WSGI names."""
        self.header_count = 0
        self.body = b""
        """Cut off one byte past the limit, so that the application can tell and refuse it."""


class RequestParser:
    """The `on_` methods are llhttp's callbacks."""

    def __init__(self) -> None:
        self.ready: deque[Request | BadRequest] = deque()
        self.partial: Request | None = None
        """The request that has begun, and is not yet in `ready`."""
        self._parser = HttpRequestParser(self)
        self._unreported = 0
        self._upgrading = False

    def feed(self, data: bytes) -> None:
        self._unreported += len(data)
        try:
            self._parser.feed_data(data)
        except HttpParserUpgrade as upgrade:
            self._decline_upgrade(data[upgrade.args[0] :])
        except HttpParserError as error:
            own = error.__context__
            self.ready.append(
                own if isinstance(own, BadRequest) else BadRequest(f"This is not HTTP: {error}.")
            )
        # httptools gathers a header without limit, and reports it only when the next one begins.
        if self._unreported > 2 * MOST_HEADER_BYTES:
            self.ready.append(_header_too_long())

    def on_message_begin(self) -> None:
        self.partial = self.partial or Request()

    def on_url(self, piece: bytes) -> None:
        if self.partial and not self._upgrading:
            self._unreported = 0
            self.partial.target += piece
            if len(self.partial.target) > MOST_TARGET_BYTES:
                raise BadRequest(f"An address may have {MOST_TARGET_BYTES} bytes at most.")

    def on_header(self, name: bytes, value: bytes) -> None:
        request = self.partial
        if request is None or request.method:
            return  # It is a trailer, or `_decline_upgrade` has repeated it.
        self._unreported = 0
        request.header_count += 1
        if len(name) + len(value) > MOST_HEADER_BYTES:
            raise _header_too_long()
        if request.header_count > MOST_HEADERS:
            raise BadRequest(f"A request may have {MOST_HEADERS} headers at most.", 431)
        if key := _wsgi_name(name):
            text, headers = value.decode("latin-1").strip(" \t"), request.headers
            headers[key] = f"{headers[key]},{text}" if key in headers else text

    def on_headers_complete(self) -> None:
        parser, request = self._parser, self.partial
        self._upgrading = parser.should_upgrade()
        if request and not request.method:
            request.method = parser.get_method().decode()
            request.version = parser.get_http_version()
            request.keep_alive = parser.should_keep_alive()

    def on_body(self, piece: bytes) -> None:
        self._unreported = 0
        if request := self.partial:
            request.body += piece[: body.MOST_BYTES + 1 - len(request.body)]
            if len(request.body) > body.MOST_BYTES:
                self._hand_over()

    def on_message_complete(self) -> None:
        self._unreported = 0
        if not self._upgrading:
            self._hand_over()

    def _hand_over(self) -> None:
        if self.partial:
            self.ready.append(self.partial)
        self.partial = None

    def _decline_upgrade(self, rest: bytes) -> None:
        """Java's client and `curl --http2` offer an upgrade with an ordinary request. llhttp stops
        before the body then, so a new parser is told its length and reads on.
        """
        headers = self.partial.headers if self.partial else {}
        framing = "".join(
            f"{_FRAMING[key]}: {headers[key]}\r\n" for key in _FRAMING.keys() & headers
        )
        self._parser = HttpRequestParser(self)
        self.feed(f"POST / HTTP/1.1\r\n{framing}\r\n".encode("latin-1") + rest)


@lru_cache(maxsize=256)
def _wsgi_name(name: bytes) -> str | None:
    """None for a name with an underscore, which would pass for the one with a hyphen."""
    if b"_" in name:
        return None
    key = name.decode("latin-1").upper().replace("-", "_")
    return key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"


def _header_too_long() -> BadRequest:
    return BadRequest(f"A header may have {MOST_HEADER_BYTES} bytes at most.", 431)
