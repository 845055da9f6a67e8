"""Players: one hash each, with the name and a field for every token."""

from msgspec import Struct

from service.store import keys
from service.store.database import Database, guarded

_TOKEN = "token:"

# A bare HSET would bring an expired player back, with no name.
_ADD_TOKEN = """
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
"""


class Account(Struct, frozen=True):
    name: str
    tokens: dict[str, bytes]


class Accounts:
    def __init__(self, database: Database) -> None:
        self._redis = database.client
        self._add_token = self._redis.register_script(_ADD_TOKEN)

    @guarded
    def create(self, player_id: str, account: Account, expires_in_ms: int) -> None:
        tokens = {_TOKEN + token_id: token for token_id, token in account.tokens.items()}
        batch = self._redis.pipeline(transaction=True)
        batch.hset(keys.player(player_id), mapping={"name": account.name, **tokens})
        batch.pexpire(keys.player(player_id), expires_in_ms)
        batch.execute()

    @guarded
    def read(self, player_id: str) -> Account | None:
        fields = self._redis.hgetall(keys.player(player_id)) if keys.is_id(player_id) else None
        if not fields:
            return None
        name = fields.pop(b"name").decode()
        return Account(name, {k.decode().removeprefix(_TOKEN): v for k, v in fields.items()})

    @guarded
    def keep(self, player_id: str) -> None:
        self._redis.persist(keys.player(player_id))

    @guarded
    def add_token(self, player_id: str, token_id: str, token: bytes) -> None:
        self._add_token([keys.player(player_id)], [_TOKEN + token_id, token])

    @guarded
    def remove_token(self, player_id: str, token_id: str) -> None:
        self._redis.hdel(keys.player(player_id), _TOKEN + token_id)
        self._redis.publish(keys.NEWS_CHANNEL, f"- player {player_id}")
