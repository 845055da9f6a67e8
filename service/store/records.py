"""Each player's results, by the game's id, and beside them a count of each kind: the record."""

from collections.abc import Sequence

from service.store import keys
from service.store.database import Database, Script, Unavailable

_ADD = Script("""#!lua
if redis.call('EXISTS', KEYS[1]) == 0 then
  return false
end
if redis.call('HSETNX', KEYS[2], ARGV[1], ARGV[2]) == 0 then
  return 0
end
redis.call('HINCRBY', KEYS[3], ARGV[2], 1)
return 1
""")
_RECOUNT = Script("""#!lua
local counts = {}
for _, kind in ipairs(redis.call('HVALS', KEYS[1])) do
  counts[kind] = (counts[kind] or 0) + 1
end
redis.call('DEL', KEYS[2])
for kind, count in pairs(counts) do
  redis.call('HSET', KEYS[2], kind, count)
end
""")


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add_each(self, results: Sequence[tuple[str, str, str]]) -> list[int | Unavailable | None]:
        """Each is a player, a game's id and a kind of result. Its reply is 1 if it is new, 0 if
        it was there, and None if the player is gone.
        """
        calls = [
            (player, [keys.player(player), keys.results(player), keys.record(player)], args)
            for player, *args in results
        ]
        return self._database.run_each(_ADD, calls)

    def counts(self, player_id: str) -> dict[str, int]:
        reply = self._database.call(player_id, "HGETALL", keys.record(player_id))
        return {kind.decode(): int(n) for kind, n in zip(reply[::2], reply[1::2], strict=True)}

    def recount(self, player_id: str) -> None:
        names = [keys.results(player_id), keys.record(player_id)]
        self._database.run(_RECOUNT, player_id, names, [])

    def delete(self, player_id: str) -> None:
        self._database.write(player_id, "UNLINK", keys.results(player_id), keys.record(player_id))
