"""Players and their tokens."""

import hmac
import threading
import time
from collections.abc import Callable, Iterable
from typing import get_args

from msgspec import UNSET, Struct

from service.app.access import codes, tokens
from service.app.access.limits import Limits
from service.app.access.tokens import NewToken, Scope, StoredToken, Token
from service.app.errors import ErrorCode, Unauthorized
from service.app.runtime.clock import Clock
from service.games.errors import Forbidden, Missing, Refusal
from service.store import keys
from service.store.accounts import Account, Accounts, PublicAccount
from service.table.commands import AccountKind, BotMark
from service.table.times import DAY, Timestamp, timestamp

MOST_TOKENS = 50
UNSEATED_LIFE = 30 * DAY

_TRUST_SECONDS = 10.0
_MOST_CACHED = 10_000
_WAKEUP_SECONDS = 0.05
_RANKS = {scope: rank for rank, scope in enumerate(get_args(Scope))}


class Caller(Struct, frozen=True):
    id: str
    name: str
    token_id: str
    scope: Scope = "full"
    account: AccountKind = "person"

    @property
    def mark(self) -> BotMark:
        return "bot" if self.account == "bot" else UNSET

    def may(self, scope: Scope) -> bool:
        return _RANKS[self.scope] >= _RANKS[scope]

    def require(self, scope: Scope) -> None:
        """Raises `Forbidden` unless this token may do all that one of `scope` may."""
        if not self.may(scope):
            raise Forbidden(
                ErrorCode.SCOPE_TOO_NARROW,
                f"This takes a token with the scope `{scope}`, and this one has `{self.scope}`.",
            )


class Player(Struct, frozen=True):
    """A player. `recovery_created_at` is null until they have a recovery code. `plays` has the
    games of a bot account, and is empty for a person.
    """

    id: str
    name: str
    recovery_created_at: Timestamp | None
    account: AccountKind
    plays: tuple[str, ...]


class NewPlayer(Struct, frozen=True):
    """A player, with a token that is shown only this once."""

    id: str
    name: str
    token: str


class Players:
    """Accounts are cached, so that a move costs no round trip for its token, but only while this
    process is subscribed and would hear of a revocation.
    """

    def __init__(self, accounts: Accounts, limits: Limits, clock: Clock) -> None:
        self._accounts = accounts
        self._limits = limits
        self._clock = clock
        self._cached: dict[str, tuple[float, Account]] = {}
        self._subscribed = False
        self._changes = 0
        self._listeners: dict[str, set[Callable[[], None]]] = {}

    def register(self, name: str, label: str | None = None, plays: Iterable[str] = ()) -> NewPlayer:
        """With `plays`, a bot account."""
        player_id = keys.new_player_id()
        new = tokens.mint(player_id, self._clock())
        account = Account(name, {new.id: new.stored}, plays=tuple(sorted(set(plays))))
        self._accounts.create(player_id, account, UNSEATED_LIFE)
        if label:
            self._accounts.add_token(player_id, new.id, new.stored, label=label)
        return NewPlayer(player_id, name, new.token)

    def keep(self, caller: Caller) -> None:
        """A player who sits, hosts or joins a club never expires."""
        self._accounts.keep(caller.id)

    def names(self, ids: Iterable[str]) -> dict[str, str]:
        """Today's names, for one round trip a server. An erased or unknown id is left out."""
        return self._accounts.names(ids)

    def public(self, player_id: str) -> PublicAccount | None:
        return self._accounts.public([player_id]).get(player_id)

    def authenticate(self, token: str) -> Caller:
        player_id, token_id, *_ = (*token.split("."), "")
        if account := self._account(player_id, token_id):
            caller, stored = _holder(player_id, account, token_id)
            if hmac.compare_digest(stored.hash, tokens.digest(token)):
                _standing(account)
                return caller
        raise Unauthorized(ErrorCode.BAD_TOKEN, "This token is wrong, revoked or expired.")

    def still_valid(self, caller: Caller) -> bool:
        account = self._account(caller.id, caller.token_id)
        return account is not None and account.suspended_at is None

    def require_valid(self, caller: Caller) -> None:
        _standing(self._account(caller.id, caller.token_id))

    def account_of(self, caller: Caller) -> Account:
        """As it is stored now, if the caller's token still stands."""
        account = self._accounts.read(caller.id)
        return _standing(account if account and caller.token_id in account.tokens else None)

    def me(self, caller: Caller) -> Player:
        account = _standing(self._account(caller.id, caller.token_id))
        return Player(
            caller.id, account.name, codes.created_at(account), caller.account, account.plays
        )

    def rename(self, caller: Caller, name: str) -> Player:
        caller.require("full")
        self._limits.admit_account_change(caller.id)
        self._accounts.rename(caller.id, name, caller.token_id)
        self.settle(caller.id)
        return self.me(caller)

    def add_token(
        self, caller: Caller, label: str | None = None, scope: Scope | None = None
    ) -> NewToken:
        now, scope = self._clock(), scope or "full"
        new = tokens.mint(caller.id, now, scope)
        while len(self.tokens(caller)) < MOST_TOKENS:
            if self._accounts.add_token(
                caller.id,
                new.id,
                new.stored,
                label=label or "",
                scoped=scope != "full",
                by=caller.token_id,
            ):
                return NewToken(new.id, timestamp(now), False, label or None, scope, new.token)
        detail = f"A player may hold {MOST_TOKENS} tokens. Revoke one first."
        raise Refusal(ErrorCode.TOO_MANY_TOKENS, detail)

    def tokens(self, caller: Caller) -> list[Token]:
        caller.require("full")
        return tokens.listed(self.account_of(caller), caller.token_id)

    def revoke(self, caller: Caller, token_id: str) -> None:
        held = token_id in [token.id for token in self.tokens(caller)]
        # Also if it is gone: an earlier try may not yet have reached the replicas.
        self._accounts.remove_token(caller.id, token_id)
        if not held:
            raise Missing(ErrorCode.NO_SUCH_TOKEN, "You have no token with this id.")
        self.settle(caller.id)

    def settle(self, player_id: str) -> None:
        """After a change: the other processes should have heard before it is called done."""
        self.changed(player_id)
        time.sleep(_WAKEUP_SECONDS)

    def signer(self, player_id: str, token_id: str) -> tuple[Caller, str] | None:
        """A token's holder, and the secret that signs its tickets."""
        if account := self._account(player_id, token_id):
            caller, stored = _holder(player_id, account, token_id)
            return caller, stored.ticket_secret
        return None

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


def kind_of(account: Account | PublicAccount) -> AccountKind:
    return "bot" if account.plays else "person"


def suspended() -> Forbidden:
    return Forbidden(
        ErrorCode.ACCOUNT_SUSPENDED, "The server's operator has suspended this account."
    )


def _standing(account: Account | None) -> Account:
    if account is None:
        raise Unauthorized(ErrorCode.BAD_TOKEN, "This token has been revoked.")
    if account.suspended_at is not None:
        raise suspended()
    return account


def _holder(player_id: str, account: Account, token_id: str) -> tuple[Caller, StoredToken]:
    stored = tokens.read_stored(account.tokens[token_id])
    return Caller(player_id, account.name, token_id, stored.scope, kind_of(account)), stored
