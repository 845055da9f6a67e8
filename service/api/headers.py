"""The headers of every answer, and CORS: any origin may call, and there are no cookies."""

import os
import re
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.app.runtime.clock import Clock
from service.app.vocabulary import timestamp

_ALWAYS = [
    ("Access-Control-Allow-Origin", "*"),
    ("X-Content-Type-Options", "nosniff"),
]
_EXPOSED = (
    "Access-Control-Expose-Headers",
    "ETag, Location, Retry-After, Server-Time, X-Request-Id, Content-Disposition",
)
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, X-Request-Id",
    ),
    ("Access-Control-Max-Age", "86400"),
]
_PRIVATE = ("Cache-Control", "private, no-cache")
_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)


class WithHeaders:
    """WSGI middleware, since Flask's hooks cost several times as much for each move."""

    def __init__(self, app: WSGIApplication, clock: Clock) -> None:
        self._app = app
        self._clock = clock

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "OPTIONS" and "HTTP_ORIGIN" in environ:
            start_response("204 No Content", _ALWAYS + _PREFLIGHT)
            return []
        request_id = environ.get("HTTP_X_REQUEST_ID", "")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = os.urandom(8).hex()
        environ["cardtable.request_id"] = request_id

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            headers += _ALWAYS
            headers += ("X-Request-Id", request_id), ("Server-Time", timestamp(self._clock()))
            if "HTTP_ORIGIN" in environ:
                headers.append(_EXPOSED)
            if environ["PATH_INFO"].startswith("/v1/") and environ["REQUEST_METHOD"] == "GET":
                headers.append(_PRIVATE)
            return start_response(status, headers, *error)

        return self._app(environ, start)
