"""Codes that people copy from paper: for recovery, and for signing up."""

import hmac
import unicodedata

import msgspec
from msgspec import Struct

from service.app.access.tokens import digest
from service.store import keys
from service.store.accounts import Account
from service.table.times import Timestamp, timestamp

SECRET_LENGTH = 20
"""Of a recovery code, after its player's id. Each character has five bits."""

_LOOK_ALIKES = str.maketrans("oil", "011")
_IGNORED = ("Pd", "Cf")
"""Dashes, which phones put in place of hyphens, and invisible marks that come with a paste."""


class _StoredRecovery(Struct, frozen=True):
    hash: str
    created_at: int


_read_stored = msgspec.json.Decoder(_StoredRecovery).decode


def plain(typed: str) -> str:
    """One spelling for all the ways in which a code might be typed."""
    text = unicodedata.normalize("NFKC", typed).casefold().translate(_LOOK_ALIKES)
    return "".join(c for c in text if not c.isspace() and unicodedata.category(c) not in _IGNORED)


def grouped(text: str) -> str:
    return "-".join(text[start : start + 5] for start in range(0, len(text), 5))


def recovery_code(player_id: str, randomness: bytes) -> str:
    return f"{player_id}-{grouped(keys.as_text(randomness[:SECRET_LENGTH]))}"


def player_of(code: str) -> str:
    return plain(code)[:-SECRET_LENGTH]


def stored(code: str, now: int) -> bytes:
    return msgspec.json.encode(_StoredRecovery(digest(plain(code)), now))


def opens(account: Account, code: str) -> bool:
    if not account.recovery:
        return False
    return hmac.compare_digest(_read_stored(account.recovery).hash, digest(plain(code)))


def created_at(account: Account) -> Timestamp | None:
    return timestamp(_read_stored(account.recovery).created_at) if account.recovery else None
