"""Reviews: each stored beside its game, and one list of those that are still to be made.

That list is a sorted set of games by when a worker must next try them, with who asked for each and
how often it was tried. A game leaves it only once its review, or its failure, is stored.
"""

from typing import Literal, NamedTuple

from service.store import keys
from service.store.database import Database, Script

_PENDING = [keys.REVIEWS_DUE, keys.REVIEWS_ASKERS, keys.REVIEWS_TRIES]

_ASK = Script("""#!lua
local due, askers, game, player = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
if redis.call('ZSCORE', due, game) then
  return 'accepted'
end
local all, own = redis.call('HVALS', askers), 0
for _, asker in ipairs(all) do
  own = own + (asker == player and 1 or 0)
end
if own >= tonumber(ARGV[4]) then
  return 'player_full'
elseif #all >= tonumber(ARGV[5]) then
  return 'server_full'
end
redis.call('ZADD', due, ARGV[3], game)
redis.call('HSET', askers, game, player)
return 'accepted'
""")
_CLAIM = Script("""#!lua flags=allow-oom
local game = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 1)[1]
if not game then
  return false
end
redis.call('ZADD', KEYS[1], ARGV[2], game)
return {game, redis.call('HINCRBY', KEYS[3], game, 1)}
""")
_SETTLE = Script("""#!lua flags=allow-oom
local asker = redis.call('HGET', KEYS[2], ARGV[1])
redis.call('ZREM', KEYS[1], ARGV[1])
for _, game in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[2])) do
  if redis.call('HGET', KEYS[2], game) == asker then
    redis.call('ZADD', KEYS[1], ARGV[2], game)
  end
end
redis.call('HDEL', KEYS[2], ARGV[1])
redis.call('HDEL', KEYS[3], ARGV[1])
""")
_PUT = Script("""#!lua
local may_write = ARGV[2] == '1' or redis.call('EXISTS', KEYS[2]) == 0
if may_write and redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('SET', KEYS[2], ARGV[1])
end
""")

Admission = Literal["accepted", "player_full", "server_full"]


class Claimed(NamedTuple):
    game_id: str
    tries: int
    """This one included."""


class StoredReviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ask(self, game_id: str, player: str, now: int, a_player: int, in_all: int) -> Admission:
        """The last two are the most that may be pending. Asking again changes nothing."""
        args: list[str | int] = [game_id, player, now, a_player, in_all]
        admission: Admission = self._database.run(_ASK, keys.HOME, _PENDING, args).decode()
        return admission

    def is_pending(self, game_id: str) -> bool:
        return self._database.call(keys.HOME, "ZSCORE", keys.REVIEWS_DUE, game_id) is not None

    def claim(self, now: int, until: int) -> Claimed | None:
        """Lease the review that has been due for longest. If none is, this writes nothing."""
        found = self._database.run(_CLAIM, keys.HOME, _PENDING, [now, until], durable=False)
        return Claimed(found[0].decode(), found[1]) if found else None

    def renew(self, game_id: str, until: int) -> None:
        self._database.call(keys.HOME, "ZADD", keys.REVIEWS_DUE, "XX", until, game_id)

    def settle(self, game_id: str, now: int) -> None:
        """The asker's other games go to the back, so that players take turns."""
        self._database.run(_SETTLE, keys.HOME, _PENDING, [game_id, now], durable=False)

    def get(self, game_id: str) -> bytes | None:
        found: bytes | None = self._database.call(game_id, "GET", keys.review(game_id))
        return found

    def put(self, game_id: str, review: bytes, *, replace: bool) -> None:
        """Nothing is stored for a game that is gone."""
        names = [keys.log(game_id), keys.review(game_id)]
        self._database.run(_PUT, game_id, names, [review, int(replace)])
