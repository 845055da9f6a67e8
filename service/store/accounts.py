"""Players: two hashes each, which expire together.

`player` is release 1.0's. It takes every field but `name` for a full token, so all else is in
`account`: scoped tokens, labels, the recovery code, the games that a bot account plays, and the
full tokens of a bot account or a suspended player.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from service.store import account_scripts as scripts
from service.store import keys
from service.store.database import Database, Script, Unavailable


class Account(Struct, frozen=True):
    name: str
    tokens: dict[str, bytes]
    labels: dict[str, str] = {}
    recovery: bytes = b""
    suspended_at: int | None = None
    expires_in_ms: int | None = None
    plays: tuple[str, ...] = ()
    """Empty for a person."""


class PublicAccount(Struct, frozen=True):
    name: str
    plays: tuple[str, ...]
    suspended: bool


class Accounts:
    """A change returns whether it was made. Its `by` is the id of the token that asks."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, player_id: str, account: Account, expires_in_ms: int) -> None:
        args: list[str | int | bytes] = [expires_in_ms, account.name, ",".join(account.plays)]
        for token_id, token in account.tokens.items():
            args += f"token:{token_id}", token
        self._database.run(scripts.CREATE, player_id, _keys(player_id), args)

    def read(self, player_id: str) -> Account | None:
        if not keys.is_id(player_id):
            return None
        reply = self._database.run(scripts.READ, player_id, _keys(player_id), [], durable=False)
        old, new, life, own_life = reply
        if not old:
            return None
        if life < 0 < own_life:
            # Release 1.0 made the player permanent, and knows only its own hash.
            self.keep(player_id)
        both = old + new
        fields = {name.decode(): value for name, value in zip(both[::2], both[1::2], strict=True)}
        return Account(
            fields["name"].decode(),
            _named(fields, "token", "scoped", "held"),
            {token_id: label.decode() for token_id, label in _named(fields, "label").items()},
            fields.get("recovery", b""),
            int(fields["suspended"]) if "suspended" in fields else None,
            life if life >= 0 else None,
            _games(fields.get("plays")),
        )

    def names(self, ids: Iterable[str]) -> dict[str, str]:
        asked = [each for each in dict.fromkeys(ids) if keys.is_id(each)]
        found = self._database.gather([(p, ("HGET", keys.player(p), "name")) for p in asked])
        return {p: name.decode() for p, name in zip(asked, found, strict=True) if name}

    def public(self, ids: Iterable[str]) -> dict[str, PublicAccount]:
        """With no secret read. An erased or unknown id is left out."""
        names = self.names(ids)
        reads = [(p, ("HMGET", keys.account(p), "plays", "suspended")) for p in names]
        return {
            p: PublicAccount(names[p], _games(plays), suspended is not None)
            for p, (plays, suspended) in zip(names, self._database.gather(reads), strict=True)
        }

    def keep(self, player_id: str) -> None:
        self._database.run(scripts.KEEP, player_id, _keys(player_id), [])

    def rename(self, player_id: str, name: str, by: str) -> bool:
        return self._change(scripts.RENAME, player_id, by, name)

    def add_token(
        self,
        player_id: str,
        token_id: str,
        token: bytes,
        *,
        label: str = "",
        scoped: bool = False,
        by: str = "",
    ) -> bool:
        kind = "scoped:" if scoped else "token:"
        return self._change(scripts.ADD_TOKEN, player_id, by, kind, token_id, token, label)

    def remove_token(self, player_id: str, token_id: str) -> None:
        self._change(scripts.REMOVE_TOKEN, player_id, "", token_id)

    def set_recovery(self, player_id: str, old: bytes, new: bytes, by: str = "") -> bool:
        """Only in place of `old`. It makes the account permanent."""
        return self._change(scripts.SET_RECOVERY, player_id, by, old, new)

    def recover(
        self, player_id: str, recovery: bytes, token_id: str, token: bytes, label: str
    ) -> bool:
        """One full token in place of all the others, if the account still has this `recovery`."""
        return self._change(scripts.RECOVER, player_id, "", recovery, token_id, token, label)

    def suspend(self, player_id: str, now: int) -> bool:
        return self._change(scripts.SUSPEND, player_id, "", now)

    def unsuspend(self, player_id: str) -> bool:
        return self._change(scripts.UNSUSPEND, player_id, "")

    def erase(self, player_id: str, recovery: bytes, by: str = "") -> bool:
        """With its notices, if it still has this `recovery`."""
        return self._change(scripts.ERASE, player_id, by, recovery)

    def drop_indexes(self, names: Sequence[str]) -> None:
        calls = [(p, [keys.index(p, name) for name in names], ()) for p in keys.PARTITIONS]
        for reply in self._database.run_each(scripts.DROP, calls):
            if isinstance(reply, Unavailable):
                raise reply

    def sign_up_code(self, proposed: str) -> str:
        """The one that was proposed first."""
        get = ("GET", keys.SIGN_UP_CODE)
        if not self._database.call(keys.HOME, *get):
            self._database.write(keys.HOME, "SET", keys.SIGN_UP_CODE, proposed, "NX")
        return str(self._database.call(keys.HOME, *get).decode())

    def _change(self, script: Script, player_id: str, by: str, *args: Any) -> bool:
        if not keys.is_id(player_id):
            return False
        names = [*_keys(player_id), keys.notices(player_id)]
        heading = [keys.CHANGES_CHANNEL, f"- player {player_id}", by]
        return bool(self._database.run(script, player_id, names, [*heading, *args]))


def _keys(player_id: str) -> list[str]:
    return [keys.player(player_id), keys.account(player_id)]


def _games(stored: bytes | None) -> tuple[str, ...]:
    return tuple(stored.decode().split(",")) if stored else ()


def _named(fields: dict[str, bytes], *kinds: str) -> dict[str, bytes]:
    parts = ((name.partition(":"), value) for name, value in fields.items())
    return {token_id: value for (kind, _, token_id), value in parts if kind in kinds}
