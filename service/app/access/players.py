"""Players and their tokens."""

import hmac
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from service.app.errors import ErrorCode, Unauthorized
from service.app.runtime.clock import Clock
from service.games.errors import Forbidden, Missing, Refusal
from service.store import keys
from service.store.accounts import Account, Accounts
from service.table.times import DAY, Timestamp, timestamp

MOST_TOKENS = 50
UNSEATED_LIFE = 30 * DAY

_TRUST_SECONDS = 10.0
_MOST_CACHED = 10_000
_WAKEUP_SECONDS = 0.05


Scope = Literal["read", "play", "full"]
_RANKS = {scope: rank for rank, scope in enumerate(get_args(Scope))}


class Caller(Struct, frozen=True):
    id: str
    name: str
    token_id: str
    scope: Scope = "full"

    def require(self, scope: Scope) -> None:
        """Raises `Forbidden` unless this token may do all that one of `scope` may."""
        if _RANKS[self.scope] < _RANKS[scope]:
            raise Forbidden(
                ErrorCode.SCOPE_TOO_NARROW,
                f"This takes a token with the scope `{scope}`, and this one has `{self.scope}`.",
            )


class Player(Struct, frozen=True):
    """A player."""

    id: str
    name: str


class NewPlayer(Player, frozen=True):
    """A player, with a token that is shown only this once."""

    token: str


class Token(Struct, frozen=True):
    """A token, without its secret. `current` marks the one that made this request."""

    id: str
    created_at: Timestamp
    current: bool


class NewToken(Token, frozen=True):
    """A further token, which is shown only this once."""

    token: str


class _StoredToken(Struct, frozen=True):
    hash: str
    created_at: int
    ticket_secret: str
    """Not derived from the token, or its holder could sign a broadcast key for any table."""


_stored_token = msgspec.json.Decoder(_StoredToken).decode


class Players:
    """A token reads `player.token_id.secret`. Accounts are cached, so that a move costs no round
    trip for its token, but only while this process is subscribed and would hear of a revocation.
    """

    def __init__(self, accounts: Accounts, clock: Clock) -> None:
        self._accounts = accounts
        self._clock = clock
        self._cached: dict[str, tuple[float, Account]] = {}
        self._subscribed = False
        self._changes = 0
        self._listeners: dict[str, set[Callable[[], None]]] = {}

    def register(self, name: str) -> NewPlayer:
        player_id = keys.new_player_id()
        token_id, token, stored = self._mint(player_id)
        account = Account(name, {token_id: msgspec.json.encode(stored)})
        self._accounts.create(player_id, account, UNSEATED_LIFE)
        return NewPlayer(player_id, name, token)

    def keep(self, caller: Caller) -> None:
        """A player who sits or hosts never expires."""
        self._accounts.keep(caller.id)

    def names(self, ids: Iterable[str]) -> dict[str, str]:
        """Today's names, for one round trip a server. An erased or unknown id is left out."""
        return self._accounts.names(ids)

    def authenticate(self, token: str) -> Caller:
        player_id, token_id, *_ = (*token.split("."), "")
        found = self._find(player_id, token_id)
        if found and hmac.compare_digest(found[1].hash, _hash(token)):
            return found[0]
        raise Unauthorized(ErrorCode.BAD_TOKEN, "This token is wrong, revoked or expired.")

    def still_valid(self, caller: Caller) -> bool:
        return self._account(caller.id, caller.token_id) is not None

    def add_token(self, caller: Caller) -> NewToken:
        if len(self.tokens(caller)) >= MOST_TOKENS:
            raise Refusal(
                ErrorCode.TOO_MANY_TOKENS,
                f"A player may hold {MOST_TOKENS} tokens. Revoke one first.",
            )
        token_id, token, stored = self._mint(caller.id)
        self._accounts.add_token(caller.id, token_id, msgspec.json.encode(stored))
        return NewToken(token_id, timestamp(stored.created_at), False, token)

    def tokens(self, caller: Caller) -> list[Token]:
        account = self._accounts.read(caller.id)
        found = [
            Token(token_id, timestamp(_stored_token(data).created_at), token_id == caller.token_id)
            for token_id, data in (account.tokens.items() if account else ())
        ]
        return sorted(found, key=lambda token: token.created_at)

    def revoke(self, caller: Caller, token_id: str) -> None:
        held = token_id in [token.id for token in self.tokens(caller)]
        # Also if it is gone: an earlier try may not yet have reached the replicas.
        self._accounts.remove_token(caller.id, token_id)
        self.changed(caller.id)
        if not held:
            raise Missing(ErrorCode.NO_SUCH_TOKEN, "You have no token with this id.")
        # The other processes should have heard before the caller is told that it is done.
        time.sleep(_WAKEUP_SECONDS)

    def signer(self, player_id: str, token_id: str) -> tuple[Caller, str] | None:
        """A token's holder, and the secret that signs its tickets."""
        found = self._find(player_id, token_id)
        return (found[0], found[1].ticket_secret) if found else None

    def changed(self, player_id: str) -> None:
        self._changes += 1
        self._cached.pop(player_id, None)
        for listener in list(self._listeners.get(player_id, ())):
            threading.Thread(target=listener, daemon=True).start()

    def listen(self, player_id: str, listener: Callable[[], None]) -> Callable[[], None]:
        """For each change of an account, in a thread of its own. Returns what ends it."""
        listeners = self._listeners.setdefault(player_id, set())
        listeners.add(listener)

        def stop() -> None:
            listeners.remove(listener)
            if not listeners:
                del self._listeners[player_id]

        return stop

    def subscribed(self, connected: bool) -> None:
        self._changes += 1
        self._subscribed = connected
        self._cached.clear()

    def _mint(self, player_id: str) -> tuple[str, str, _StoredToken]:
        token_id = keys.random_text(6)
        token = f"{player_id}.{token_id}.{secrets.token_urlsafe(24)}"
        return token_id, token, _StoredToken(_hash(token), self._clock(), secrets.token_hex(16))

    def _find(self, player_id: str, token_id: str) -> tuple[Caller, _StoredToken] | None:
        account = self._account(player_id, token_id)
        if account is None:
            return None
        return Caller(player_id, account.name, token_id), _stored_token(account.tokens[token_id])

    def _account(self, player_id: str, token_id: str) -> Account | None:
        """The player's account, if it holds this token."""
        until, account = self._cached.get(player_id, (0.0, None))
        if account and token_id in account.tokens and time.monotonic() < until:
            return account
        changes = self._changes
        account = self._accounts.read(player_id)
        if account and self._subscribed and changes == self._changes:
            if len(self._cached) >= _MOST_CACHED:
                self._cached.clear()
            self._cached[player_id] = (time.monotonic() + _TRUST_SECONDS, account)
        return account if account and token_id in account.tokens else None


def _hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
