"""One client's connection: its requests, one after another, each answered by the application."""

import io
import logging
import socket
import sys
import time
from collections import OrderedDict
from contextlib import suppress
from http import HTTPStatus
from itertools import islice, takewhile
from typing import Any, Protocol
from urllib.parse import unquote_to_bytes, urlsplit
from wsgiref.types import WSGIApplication, WSGIEnvironment

import msgspec

from service.api import problems
from service.api.http.answer import Answer, send
from service.api.http.parsing import BadRequest, Request, RequestParser
from service.app.errors import ErrorCode

logger = logging.getLogger(__name__)

SOCKET = "cardtable.socket"
"""The name of the client's socket in the WSGI environment."""
UPGRADE = "cardtable.upgrade"
"""Where the application leaves the `Upgrade` that follows an answer of 101."""

BODY_SECONDS = 10
"""For each read of a body."""

_READ = 16 * 1024
_LINGER_SECONDS = 1


class Upgrade(Protocol):
    """Another protocol, which takes the connection over."""

    def serve(self) -> None: ...

    def stop(self) -> None:
        """From another greenlet, when the server is stopping."""

    def close(self) -> None:
        """Always follows, even if the connection broke before `serve`."""


class Waiting:
    """The connections that have no whole request yet, the longest waiting first. Closing these
    makes room for others, so that slow and idle clients cannot starve moves.
    """

    def __init__(self) -> None:
        self.since: OrderedDict[Connection, float] = OrderedDict()
        self.closing = False
        """Whether the server is stopping, and each answer is its connection's last."""
        self.upgrades: set[Upgrade] = set()

    def stop(self) -> None:
        self.closing = True
        for upgrade in list(self.upgrades):
            upgrade.stop()

    def close_oldest(self, count: int) -> None:
        for connection in list(islice(self.since, count)):
            del self.since[connection]
            connection.hang_up()

    def close_older_than(self, seconds: float) -> None:
        limit = time.monotonic() - seconds
        self.close_oldest(sum(1 for _ in takewhile(lambda at: at < limit, self.since.values())))


class Connection:
    def __init__(
        self, client: socket.socket, peer: Any, app: WSGIApplication, waiting: Waiting
    ) -> None:
        self._client = client
        self._peer = peer
        self._app = app
        self._waiting = waiting
        self._parser = RequestParser()
        self._upgrade: Upgrade | None = None

    def serve(self) -> None:
        """Returns when the connection has ended, for whatever reason."""
        with self._client, suppress(OSError):
            self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            try:
                self._answer_all()
                if self._upgrade:
                    self._hand_over(self._upgrade)
            finally:
                if self._upgrade:
                    self._upgrade.close()
            self._linger()

    def hang_up(self) -> None:
        """From another greenlet. The read that this connection waits in then ends."""
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_RDWR)

    def _answer_all(self) -> None:
        shared = self._shared_environ()
        try:
            while (request := self._next()) and self._answer(request, shared):
                pass
        except BadRequest as bad:
            logger.debug("bad request: %s", bad)
            self._refuse(bad.status, ErrorCode.BAD_REQUEST, str(bad))

    def _linger(self) -> None:
        """Closing with bytes unread would reset the connection, and could lose its last answer."""
        self._client.shutdown(socket.SHUT_WR)
        self._client.settimeout(_LINGER_SECONDS)
        give_up = time.monotonic() + _LINGER_SECONDS
        while self._client.recv(_READ) and time.monotonic() < give_up:
            time.sleep(0)

    def _next(self) -> Request | None:
        if self._parser.ready:
            time.sleep(0)  # A client that sends requests ahead takes turns with the others.
        else:
            self._waiting.since[self] = time.monotonic()
            try:
                self._read_request()
            finally:
                hung_up = self._waiting.since.pop(self, None) is None
            if hung_up or not self._parser.ready:
                return None
        request = self._parser.ready.popleft()
        if isinstance(request, BadRequest):
            raise request
        return request

    def _read_request(self) -> None:
        parser, invited = self._parser, False
        while not parser.ready:
            headed = parser.partial if parser.partial and parser.partial.method else None
            if headed and not invited and _expects_invitation(headed):
                send(self._client, b"HTTP/1.1 100 Continue\r\n\r\n")
                invited = True
            self._client.settimeout(BODY_SECONDS if headed else None)
            if data := self._client.recv(_READ):
                parser.feed(data)
            elif headed:
                raise BadRequest("The body ended before it was whole, so nothing was done.")
            else:
                return

    def _answer(self, request: Request, shared: WSGIEnvironment) -> bool:
        """Whether the connection can take another request."""
        environ, answer = _environ(request, shared), Answer(self._client, request)
        try:
            pieces = self._app(environ, answer.start)
            try:
                answer.keep_alive &= not self._waiting.closing
                answer.finish(pieces)
            finally:
                if close := getattr(pieces, "close", None):
                    close()
        except OSError:
            raise
        except Exception:
            logger.exception("request failed")
            if not answer.begun:
                self._refuse(500, ErrorCode.INTERNAL_ERROR, "The server failed.")
            return False
        finally:
            self._upgrade = environ.pop(UPGRADE, None)
        return answer.keep_alive and not self._upgrade

    def _hand_over(self, upgrade: Upgrade) -> None:
        del self._parser
        self._waiting.upgrades.add(upgrade)
        try:
            if self._waiting.closing:
                upgrade.stop()
            upgrade.serve()
        finally:
            self._waiting.upgrades.remove(upgrade)

    def _refuse(self, status: int, code: ErrorCode, detail: str) -> None:
        """For what never reached the application, or got out of it."""
        title, answer = HTTPStatus(status).phrase, Answer(self._client, Request())
        document = problems.ProblemDocument("about:blank", title, status, code, detail)
        data = msgspec.json.encode(document)
        headers = [("Content-Type", problems.MEDIA_TYPE), ("Content-Length", str(len(data)))]
        answer.start(f"{status} {title}", headers)
        answer.finish([data])

    def _shared_environ(self) -> WSGIEnvironment:
        host, port, *_ = self._client.getsockname()
        return {
            "wsgi.version": (1, 0),
            "wsgi.url_scheme": "http",
            "wsgi.errors": sys.stderr,
            "wsgi.multithread": True,
            "wsgi.multiprocess": True,
            "wsgi.run_once": False,
            "wsgi.input_terminated": True,
            "SCRIPT_NAME": "",
            "SERVER_NAME": host,
            "SERVER_PORT": str(port),
            "REMOTE_ADDR": self._peer[0],
            SOCKET: self._client,
        }


def _expects_invitation(request: Request) -> bool:
    expect = request.headers.get("HTTP_EXPECT", "")
    return request.version != "1.0" and expect.lower() == "100-continue"


def _environ(request: Request, shared: WSGIEnvironment) -> WSGIEnvironment:
    path, _, query = request.target.partition(b"#")[0].partition(b"?")
    if not path.startswith(b"/"):
        try:
            path = urlsplit(path).path
        except ValueError:
            raise BadRequest("The address cannot be read.") from None
    return {
        **request.headers,
        **shared,
        "REQUEST_METHOD": request.method,
        "SERVER_PROTOCOL": f"HTTP/{request.version}",
        "PATH_INFO": (unquote_to_bytes(path) if b"%" in path else path).decode("latin-1"),
        "QUERY_STRING": query.decode("latin-1"),
        "wsgi.input": io.BytesIO(request.body),
    }
