"""Idempotency keys: a request that is sent again has no second effect."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from msgspec import Struct

from service.app.access.players import Caller
from service.app.errors import ErrorCode, KeyReused
from service.games.errors import Invalid, Problem
from service.store import keys
from service.store.claims import Claims

MOST_KEY_LENGTH = 255


class Attempt(Struct, frozen=True):
    """One try at a player's request to change something, which a `read` token cannot make."""

    caller: Caller
    request: str | None = None
    """The name under which its success is remembered, if it came with a key."""
    game_id: str | None = None
    """The id for a game that it makes, which is the same on every try."""

    def __post_init__(self) -> None:
        self.caller.require("play")


class Idempotency:
    def __init__(self, claims: Claims) -> None:
        self._claims = claims

    @contextmanager
    def attempt(self, caller: Caller, key: str, content: bytes) -> Iterator[Attempt]:
        """`content` tells one request from another. A refusal within leaves the key unused."""
        if len(key) > MOST_KEY_LENGTH:
            raise Invalid("Idempotency-Key", f"May have {MOST_KEY_LENGTH} characters at most.")
        claims, name, this_try = self._claims, _name(caller, key), keys.random_text(8)
        game_id = claims.claim(caller.id, name, this_try, _digest(content), keys.new_game_id())
        if game_id is None:
            raise key_reused()
        try:
            yield Attempt(caller, name, game_id)
        except (Problem, Invalid):
            claims.release(caller.id, name, this_try)
            raise


def at_one_game(caller: Caller, key: str | None) -> Attempt:
    """A key that holds at one game needs no claim: the receipt beside that game is all."""
    return Attempt(caller, key and _name(caller, key))


def key_reused() -> KeyReused:
    return KeyReused(
        ErrorCode.IDEMPOTENCY_KEY_REUSED,
        "This Idempotency-Key was used for another route or body. Use a new key for a new request.",
    )


def owner_of(request: str) -> str:
    return request.partition(":")[0]


def _name(caller: Caller, key: str) -> str:
    return f"{caller.id}:{_digest(key.encode(errors='surrogatepass'))}"


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]
