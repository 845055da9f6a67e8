"""What every route does first: who calls, within which limits, with what."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from flask import Response, request
from marshmallow import Schema, fields

from service.api import body
from service.api.limits import Limits
from service.api.schemas.loading import load
from service.api.schemas.queries import MOST_WAIT_SECONDS, NO_QUERY
from service.app import attempts
from service.app.attempts import Attempt
from service.app.errors import Unauthorized, Why
from service.app.players import Caller
from service.app.wiring import Service
from service.games.errors import Invalid
from service.table.audience import Audience

if TYPE_CHECKING:
    from service.api.routing import Route

MOST_KEY_LENGTH = 255

_PROXY_SCHEMES = ("basic", "digest", "negotiate", "ntlm")
"""A browser sends these by itself to a proxy that asks for a password, which may forward them."""


@dataclass
class Call:
    service: Service
    limits: Limits
    environ: dict[str, Any]
    address: str
    caller: Caller | None
    broadcast: bool
    """Whether the caller's ticket is a broadcast key."""
    path: dict[str, Any]
    query: Mapping[str, Any]
    body: dict[str, Any]
    data: bytes
    """The body as it was sent."""
    keyed_attempt: Attempt | None = None

    @property
    def game_id(self) -> str:
        return str(self.path["id"])

    @property
    def player(self) -> Caller:
        if self.caller is None:
            raise _token_needed()
        return self.caller

    @property
    def attempt(self) -> Attempt:
        return self.keyed_attempt or Attempt(self.player)

    @property
    def audience(self) -> Audience:
        return Audience(self.caller.id if self.caller else None)

    @contextmanager
    def waiting(self) -> Iterator[float]:
        """The seconds of a long poll, which counts as a stream while it waits."""
        seconds = min(self.query["wait"], MOST_WAIT_SECONDS)
        release = self.limits.hold(self.audience.player, self.address) if seconds else None
        try:
            yield seconds
        finally:
            if release:
                release()
        if seconds and self.caller and not self.service.players.still_valid(self.caller):
            raise Unauthorized(Why.BAD_TOKEN, "This token has been revoked.")


def handle(route: "Route", service: Service, limits: Limits, path: dict[str, Any]) -> Response:
    environ = request.environ
    address = limits.address(
        environ.get("REMOTE_ADDR", ""), environ.get("HTTP_X_FORWARDED_FOR", "")
    )
    caller, broadcast = None, False
    try:
        caller, broadcast = _identify(route, service, environ, path)
    finally:
        limits.admit(caller.id if caller and not broadcast else None, address, route.cost)

    schema = route.query or NO_QUERY
    query = load(schema, _query(schema)) if environ.get("QUERY_STRING") else _defaults(schema)
    data = environ["wsgi.input"].read(body.MOST_BYTES + 1) if route.body else b""
    sent = body.parse(data) if data else {}
    loaded = load(route.body, sent) if isinstance(route.body, Schema) else sent
    call = Call(service, limits, environ, address, caller, broadcast, path, query, loaded, data)

    key = environ.get("HTTP_IDEMPOTENCY_KEY")
    if not (key and route.keyed and caller) or query.get("dry_run"):
        return route.handler(call)
    if len(key) > MOST_KEY_LENGTH:
        raise Invalid("Idempotency-Key", f"May have {MOST_KEY_LENGTH} characters at most.")
    content = body.canonical([request.path, sent])
    with attempts.keyed(service.store.claims, caller, key, content) as call.keyed_attempt:
        return route.handler(call)


def _identify(
    route: "Route", service: Service, environ: dict[str, Any], path: dict[str, Any]
) -> tuple[Caller | None, bool]:
    if route.access == "ticket" and "ticket" in request.args:
        held = service.tickets.redeem(request.args["ticket"], path["id"])
        return held.caller, held.broadcast
    scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() == "bearer":
        return service.players.authenticate(token.strip()), False
    if scheme and scheme.lower() not in _PROXY_SCHEMES:
        raise Unauthorized(Why.BAD_TOKEN, "Send the token as `Authorization: Bearer TOKEN`.")
    if route.access == "player":
        raise _token_needed(scheme)
    return None, False


@cache
def _defaults(schema: Schema) -> Mapping[str, Any]:
    return dict(load(schema, {}))


def _query(schema: Schema) -> dict[str, str]:
    """A bare flag is true, and any other known parameter with no value is absent. `_` is the
    cache-buster that some clients add.
    """
    given = {}
    for name, value in request.args.items():
        field = schema.fields.get(name)
        if isinstance(field, fields.Boolean):
            given[name] = value or "true"
        elif name not in ("ticket", "_") and (value or field is None):
            given[name] = value
    return given


def _token_needed(ignored_scheme: str = "") -> Unauthorized:
    ignored = f" {ignored_scheme} credentials are ignored." if ignored_scheme else ""
    return Unauthorized(
        Why.TOKEN_NEEDED,
        "This takes a token: get one from POST /v1/players, and send it as "
        f"`Authorization: Bearer TOKEN`.{ignored}",
    )
