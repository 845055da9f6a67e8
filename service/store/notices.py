"""Each player's latest notices, in a Redis stream. An entry names the one before it, so that a
reader can tell whether any were dropped.
"""

from collections.abc import Sequence
from typing import NamedTuple

from service.store import keys
from service.store.database import Database, Script, Unavailable
from service.store.subscriptions import announcement

MOST_KEPT = 1000
KEPT_MS = 7 * 24 * 60 * 60 * 1000
"""After the latest one."""
TOPIC = "notice"

# A repeat follows its original closely, so a short look back catches nearly all of them.
_ADD = Script("""#!lua
if redis.call('EXISTS', KEYS[2]) == 0 then
  return
end
local latest = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 8)
for _, entry in ipairs(latest) do
  if entry[2][4] == ARGV[1] then
    return
  end
end
local previous = latest[1] and latest[1][1] or ''
redis.call('XADD', KEYS[1], 'MAXLEN', ARGV[2], '*', 'p', previous, 'n', ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
redis.pcall(unpack(ARGV, 4))
""")


class Kept(NamedTuple):
    id: str
    previous: str
    """Empty for the first of a stream."""
    data: bytes


class Inboxes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add_each(self, notices: Sequence[tuple[str, bytes]]) -> list[bool]:
        """Whether each is stored for its player. One for a player who is gone counts as stored."""
        calls = [
            (
                player,
                [keys.notices(player), keys.player(player)],
                [data, MOST_KEPT, KEPT_MS, *announcement(player, TOPIC)],
            )
            for player, data in notices
        ]
        replies = self._database.run_each(_ADD, calls)
        return [not isinstance(reply, Unavailable) for reply in replies]

    def read(self, player_id: str, first: str | None, count: int) -> list[Kept]:
        key = keys.notices(player_id)
        reply = self._database.call(player_id, "XRANGE", key, first or "-", "+", "COUNT", count)
        return [Kept(name.decode(), fields[1].decode(), fields[3]) for name, fields in reply]

    def last_ids(self, player_ids: Sequence[str]) -> list[str | None]:
        reads = [(p, ("XREVRANGE", keys.notices(p), "+", "-", "COUNT", 1)) for p in player_ids]
        replies = self._database.gather(reads, partial=True)
        return [reply[0][0].decode() if reply else None for reply in replies]
