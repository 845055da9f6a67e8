"""A token, as it is made, stored and listed. It reads `player.token_id.secret`."""

import secrets
from hashlib import sha256
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from service.store import keys
from service.store.accounts import Account
from service.table.times import Timestamp, timestamp

Scope = Literal["read", "play", "full"]
"""Each may do all that the one before it may."""


class Token(Struct, frozen=True):
    """A token, without its secret. `current` marks the one that made this request."""

    id: str
    created_at: Timestamp
    current: bool
    label: str | None
    scope: Scope


class NewToken(Token, frozen=True):
    """A further token, which is shown only this once."""

    token: str


class StoredToken(Struct, frozen=True, omit_defaults=True):
    hash: str
    created_at: int
    ticket_secret: str
    """Not derived from the token, or its holder could sign a broadcast key for any table."""
    scope: Scope = "full"


class Minted(NamedTuple):
    id: str
    token: str
    stored: bytes


read_stored = msgspec.json.Decoder(StoredToken).decode


def mint(player_id: str, now: int, scope: Scope = "full") -> Minted:
    token_id = keys.random_text(6)
    token = f"{player_id}.{token_id}.{secrets.token_urlsafe(24)}"
    stored = StoredToken(digest(token), now, secrets.token_hex(16), scope)
    return Minted(token_id, token, msgspec.json.encode(stored))


def listed(account: Account, current: str = "") -> list[Token]:
    """Oldest first."""
    stored = {token_id: read_stored(data) for token_id, data in account.tokens.items()}
    found = [
        Token(each, timestamp(s.created_at), each == current, account.labels.get(each), s.scope)
        for each, s in stored.items()
    ]
    return sorted(found, key=lambda token: token.created_at)


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
