"""From a Flask request to a route's handler."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from flask import Blueprint, Response, request
from marshmallow import Schema, fields

from service.api import body
from service.api.addresses import Network, address_of
from service.api.call import Call
from service.api.routing import Route, Routes
from service.api.schemas.loading import load
from service.api.schemas.queries import NO_QUERY
from service.app.access.gate import Visitor, token_needed
from service.app.errors import ErrorCode, Unauthorized
from service.app.wiring import Service

_PROXY_SCHEMES = ("basic", "digest", "negotiate", "ntlm")
"""A browser sends these by itself to a proxy that asks for a password, which may forward them."""


class Dispatcher:
    def __init__(self, service: Service, proxies: tuple[Network, ...]) -> None:
        self._service = service
        self._proxies = proxies

    def blueprint(self, routes: Routes) -> Blueprint:
        blueprint = Blueprint(routes.tag, __name__)
        for route in routes.routes:
            rule = route.path.format_map(
                {n: f"<int:{n}>" if t is int else f"<{n}>" for n, t in route.parameters.items()}
            )
            view = partial(self._handle, route)
            blueprint.add_url_rule(rule, route.handler.__name__, view, methods=[route.method])
        return blueprint

    def _handle(self, route: Route, **path: Any) -> Response:
        environ = request.environ
        visitor = self._admit(route, environ, path)
        if visitor.caller:
            visitor.caller.require(route.least_scope)
        schema = route.query or NO_QUERY
        query = load(schema, _query(schema)) if environ.get("QUERY_STRING") else _defaults(schema)
        data = environ["wsgi.input"].read(body.MOST_BYTES + 1) if route.body else b""
        sent = body.parse(data) if data else {}
        loaded = load(route.body, sent) if isinstance(route.body, Schema) else sent
        call = Call(self._service, environ, visitor, path, query, loaded, data)

        key = environ.get("HTTP_IDEMPOTENCY_KEY")
        if not (key and route.keyed and visitor.caller) or query.get("dry_run"):
            return route.handler(call)
        content = body.canonical([request.path, sent])
        with self._service.idempotency.attempt(visitor.caller, key, content) as call.keyed_attempt:
            return route.handler(call)

    def _admit(self, route: Route, environ: dict[str, Any], path: dict[str, Any]) -> Visitor:
        address, gate = address_of(environ, self._proxies), self._service.gate
        if route.access == "ticket" and "ticket" in request.args:
            return gate.admit_ticket(address, request.args["ticket"], path["id"], route.cost)
        scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() == "bearer":
            return gate.admit(address, token.strip(), route.cost)
        visitor = gate.admit(address, None, route.cost)
        if scheme and scheme.lower() not in _PROXY_SCHEMES:
            detail = "Send the token as `Authorization: Bearer TOKEN`."
            raise Unauthorized(ErrorCode.BAD_TOKEN, detail)
        if route.access == "player":
            raise token_needed(scheme and f"{scheme} credentials are ignored.")
        return visitor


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
