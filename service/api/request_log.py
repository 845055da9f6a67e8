"""Counting and logging each request, by its route: an address could hold a ticket."""

import logging
import re
import time
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from service.app.runtime import metrics
from service.app.runtime.metrics import Meter
from service.app.vocabulary import is_id

logger = logging.getLogger(__name__)

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
"""For every line that is logged during a request."""

_LONG_POLL = re.compile(r"(?:^|&)wait=[0.]*[1-9]")


class RequestLog:
    def __init__(self, app: WSGIApplication, meter: Meter) -> None:
        self._app = app
        self._meter = meter

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        request_id.set(environ["cardtable.request_id"])

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            self._note(environ, status[:3], time.perf_counter() - began)
            return start_response(status, headers, *error)

        return self._app(environ, start)

    def _note(self, environ: WSGIEnvironment, status: str, seconds: float) -> None:
        """Flask starts its answer while the request's context is still open."""
        # What matches no route is one series, or callers could make series without end.
        method = route = "other"
        if request.url_rule:
            method, route = request.method, _as_in_spec(request.url_rule.rule)
        self._meter.count(metrics.REQUESTS, method, route, status)
        query = environ.get("QUERY_STRING")
        if not (query and _LONG_POLL.search(query)):
            self._meter.time(metrics.LATENCY, seconds, method, route)
        level = logging.WARNING if status >= "500" and route != "/readyz" else logging.DEBUG
        if logger.isEnabledFor(level):
            fields = {"method": method, "route": route, "status": int(status)}
            fields["ms"] = round(seconds * 1000, 1)
            game_id = (request.view_args or {}).get("id", "")
            if route.startswith("/v1/games/{id}") and is_id(game_id):
                fields["game"] = game_id
            logger.log(level, "request", extra={"fields": fields})


@cache
def _as_in_spec(rule: str) -> str:
    return re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule)
