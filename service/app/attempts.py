"""Idempotency keys: a request that is sent again has no second effect."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from msgspec import Struct

from service.app.errors import Misused, Why
from service.app.players import Caller
from service.games.errors import Invalid, Problem
from service.store import keys
from service.store.claims import Claims


class Attempt(Struct, frozen=True):
    """One try at a player's request."""

    caller: Caller
    request: str | None = None
    """The name under which its success is remembered, if it came with a key."""
    game_id: str | None = None
    """The id for a game that it makes, which is the same on every try."""


@contextmanager
def keyed(claims: Claims, caller: Caller, key: str, content: bytes) -> Iterator[Attempt]:
    """`content` is the route and body. A refusal within leaves the key unused."""
    name = f"{caller.id}:{_digest(key.encode())}"
    this_try = keys.random_text(8)
    game_id = claims.claim(caller.id, name, this_try, _digest(content), keys.new_game_id())
    if game_id is None:
        raise Misused(
            Why.IDEMPOTENCY_KEY_REUSED,
            "This Idempotency-Key was used for another route or body. Use a new key for a new "
            "request.",
        )
    try:
        yield Attempt(caller, name, game_id)
    except (Problem, Invalid):
        claims.release(caller.id, name, this_try)
        raise


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]
