"""gzip for large answers to GET. A move is a POST, and so never waits for it."""

import io
import secrets
import time
from collections.abc import Iterable, Iterator
from functools import lru_cache
from gzip import GzipFile
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.datastructures import Headers
from werkzeug.http import parse_accept_header
from werkzeug.wsgi import ClosingIterator

LEAST_BYTES = 1024
"""A smaller answer fits in one packet as it is."""
MOST_PADDING = 255

_LEVEL = 5
_PIECE = 64 * 1024
_MOST_FILES = 512
_EXEMPT = "cardtable.uncompressed"


def exempt(environ: WSGIEnvironment) -> None:
    """Send the answer to this request as it is, whatever its size."""
    environ[_EXEMPT] = True


class Compressed:
    """WSGI middleware, for an application that starts its answer before it returns, like Flask."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._files: dict[str, bytes] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            return self._app(environ, start_response)
        chosen: list[tuple[str, Headers]] = []

        def start(status: str, listed: list[tuple[str, str]], *error: Any) -> Any:
            if _is_negotiable(environ, status, listed):
                listed.append(("Vary", "Accept-Encoding"))
                if _takes_gzip(environ.get("HTTP_ACCEPT_ENCODING", "")):
                    headers = Headers(listed)
                    if status.startswith("304"):
                        listed = _revalidated(environ, headers)
                    elif environ["REQUEST_METHOD"] == "GET" and _is_large(headers):
                        return chosen.append((status, headers))
            return start_response(status, listed, *error)

        body = self._app(environ, start)
        if not chosen:
            return body
        status, headers = chosen[0]
        close = getattr(body, "close", None)
        try:
            pieces = self._encode(environ, headers, body)
            start_response(status, headers.to_wsgi_list())
        except BaseException:
            if close:
                close()
            raise
        return ClosingIterator(pieces, close)

    def _encode(
        self, environ: WSGIEnvironment, headers: Headers, body: Iterable[bytes]
    ) -> Iterable[bytes]:
        """The compressed body. The headers are changed to match it."""
        headers["Content-Encoding"] = "gzip"
        headers.remove("Accept-Ranges")
        if tag := headers.get("ETag"):
            # A strong tag promises the very same bytes as the plain answer has.
            headers["ETag"] = f"W/{tag.removeprefix('W/')}"
        api = environ["PATH_INFO"].startswith("/v1/")
        # The size of compressed text says a little about the text, and noise drowns that.
        private = api and "HTTP_AUTHORIZATION" in environ
        pieces = _gzip(body, padding=secrets.randbelow(MOST_PADDING + 1) if private else 0)
        if "Content-Length" not in headers:
            return pieces
        data = self._file(tag, pieces) if tag and not api else b"".join(pieces)
        headers["Content-Length"] = len(data)
        return [data]

    def _file(self, tag: str, pieces: Iterator[bytes]) -> bytes:
        """No rate limit covers the web app's files, so each is compressed once."""
        data = self._files.get(tag)
        if data is None:
            data = b"".join(pieces)
            if len(self._files) >= _MOST_FILES:
                self._files.clear()
            self._files[tag] = data
        return data


def _is_negotiable(environ: WSGIEnvironment, status: str, headers: list[tuple[str, str]]) -> bool:
    if _EXEMPT in environ or not status.startswith(("200", "304")):
        return False
    return not any(n == "Content-Type" and v.startswith("text/event-stream") for n, v in headers)


def _is_large(headers: Headers) -> bool:
    return int(headers.get("Content-Length", LEAST_BYTES)) >= LEAST_BYTES


@lru_cache(maxsize=64)
def _takes_gzip(accept_encoding: str) -> bool:
    accepted = parse_accept_header(accept_encoding)
    return accepted["gzip"] > 0 and accepted["gzip"] >= accepted["identity"]


def _revalidated(environ: WSGIEnvironment, headers: Headers) -> list[tuple[str, str]]:
    """A 304 names the copy that the client holds, whose tag is weak if it came compressed."""
    weak = f"W/{headers.get('ETag')}"
    if weak in environ.get("HTTP_IF_NONE_MATCH", ""):
        headers["ETag"] = weak
    return headers.to_wsgi_list()


def _gzip(body: Iterable[bytes], padding: int) -> Iterator[bytes]:
    """The padding is the file name in gzip's header, which HTTP clients skip."""
    output = io.BytesIO()

    def drained() -> bytes:
        data = output.getvalue()
        output.seek(0)
        output.truncate()
        return data

    with GzipFile("x" * padding, "wb", _LEVEL, output, mtime=0) as compressor:
        for index, piece in enumerate(_in_pieces(body)):
            if index:
                # Under gevent this gives other requests their turn.
                time.sleep(0)
            compressor.write(piece)
            if data := drained():
                yield data
    yield drained()


def _in_pieces(body: Iterable[bytes]) -> Iterator[bytes]:
    for data in body:
        yield from (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
