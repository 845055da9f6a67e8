"""One request, as a route's handler gets it: parsed, and past the gate."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from service.app.access.gate import Visitor
from service.app.access.idempotency import Attempt
from service.app.access.players import Caller
from service.app.wiring import Service


@dataclass
class Call:
    service: Service
    environ: dict[str, Any]
    visitor: Visitor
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
        return self.visitor.player

    @property
    def token(self) -> str:
        return str(self.environ["HTTP_AUTHORIZATION"].partition(" ")[2].strip())

    @property
    def attempt(self) -> Attempt:
        return self.keyed_attempt or Attempt(self.visitor.player)
