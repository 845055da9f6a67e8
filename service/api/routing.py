"""Declaring a route once, for Flask and for the OpenAPI spec."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from flask import Response
from marshmallow import Schema

from service.api.call import Call
from service.app.access.tokens import Scope

Handler = Callable[[Call], Response]

_NUMBERS = ("seat", "undo")


@dataclass(frozen=True)
class Answer:
    """A successful answer: a msgspec type, or the name of a schema that the spec builds itself."""

    description: str
    schema: type | str | None = None
    media_type: str = "application/json"
    also_csv: bool = False


@dataclass(frozen=True, kw_only=True)
class Route:
    """The handler's name gives the operation's id, and its docstring the description."""

    method: str
    path: str
    handler: Handler
    answers: Mapping[int, Answer]
    access: Literal["anyone", "player", "ticket"] = "anyone"
    """`ticket` is `anyone`, with a ticket as a second way to say who."""
    scope: Scope | None = None
    """The least that a token needs, where `least_scope` would ask for more."""
    body: Schema | str | None = None
    """A name is a schema that the spec builds itself, and that the handler checks."""
    query: Schema | None = None
    example: Mapping[str, Any] | None = None
    refusals: tuple[int, ...] = ()
    """Statuses beyond those that follow from the other fields."""
    issues_token: bool = False
    cost: int = 1
    """How many requests it counts as, towards a rate limit."""

    @property
    def least_scope(self) -> Scope:
        """So that a route whose use case forgets to ask is closed, and not open."""
        if self.scope or self.access != "player":
            return self.scope or ("read" if self.method == "GET" else "full")
        if not self.path.startswith("/v1/games"):
            return "full"
        return "read" if self.method == "GET" else "play"

    @property
    def keyed(self) -> bool:
        """A PATCH only sets fields, so like a DELETE it is safe to repeat with no key."""
        return self.method == "POST" and not self.issues_token

    @property
    def parameters(self) -> dict[str, type]:
        return {n: int if n in _NUMBERS else str for n in re.findall(r"{(\w+)}", self.path)}


@dataclass
class Routes:
    tag: str
    description: str
    routes: list[Route] = field(default_factory=list)

    def __call__(self, method: str, path: str, **details: Any) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.routes.append(Route(method=method, path=path, handler=handler, **details))
            return handler

        return declare
