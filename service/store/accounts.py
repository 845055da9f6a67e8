"""Players: one hash each, with the name and a field for every token."""

from collections.abc import Iterable

from msgspec import Struct

from service.store import keys
from service.store.database import Database, Script

_TOKEN = "token:"

_CREATE = Script("""#!lua
redis.call('HSET', KEYS[1], unpack(ARGV, 2))
redis.call('PEXPIRE', KEYS[1], ARGV[1])
""")
# A bare HSET would bring an expired player back, with no name.
_ADD_TOKEN = Script("""#!lua
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
""")
_REMOVE_TOKEN = Script("""#!lua flags=allow-oom
if redis.call('HDEL', KEYS[1], ARGV[1]) == 1 then
  redis.pcall('PUBLISH', ARGV[2], ARGV[3])
end
""")


class Account(Struct, frozen=True):
    name: str
    tokens: dict[str, bytes]


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, player_id: str, account: Account, expires_in_ms: int) -> None:
        args: list[str | int | bytes] = [expires_in_ms, "name", account.name]
        for token_id, token in account.tokens.items():
            args += _TOKEN + token_id, token
        self._database.run(_CREATE, player_id, [keys.player(player_id)], args)

    def read(self, player_id: str) -> Account | None:
        if not keys.is_id(player_id):
            return None
        reply = self._database.call(player_id, "HGETALL", keys.player(player_id))
        if not reply:
            return None
        fields = dict(zip(reply[::2], reply[1::2], strict=True))
        name = fields.pop(b"name").decode()
        return Account(name, {k.decode().removeprefix(_TOKEN): v for k, v in fields.items()})

    def names(self, ids: Iterable[str]) -> dict[str, str]:
        asked = [each for each in dict.fromkeys(ids) if keys.is_id(each)]
        found = self._database.gather([(p, ("HGET", keys.player(p), "name")) for p in asked])
        return {p: name.decode() for p, name in zip(asked, found, strict=True) if name}

    def keep(self, player_id: str) -> None:
        self._database.write(player_id, "PERSIST", keys.player(player_id))

    def add_token(self, player_id: str, token_id: str, token: bytes) -> None:
        args: list[str | bytes] = [_TOKEN + token_id, token]
        self._database.run(_ADD_TOKEN, player_id, [keys.player(player_id)], args)

    def remove_token(self, player_id: str, token_id: str) -> None:
        args = [_TOKEN + token_id, keys.CHANGES_CHANNEL, f"- player {player_id}"]
        self._database.run(_REMOVE_TOKEN, player_id, [keys.player(player_id)], args)
