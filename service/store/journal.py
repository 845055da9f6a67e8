"""What the operator has done: a hash of the latest entries, and a sorted set that orders them."""

from service.store import keys
from service.store.database import Database, Script

MOST_ENTRIES = 10_000

# It must work on a full Redis, which is when the operator deletes things.
_WRITE = Script(f"""#!lua flags=allow-oom
local order, entries, id = KEYS[1], KEYS[2], ARGV[1]
local last = redis.call('ZRANGE', order, -1, -1, 'WITHSCORES')[2] or 0
redis.call('ZADD', order, 'NX', last + 1, id)
redis.call('HSET', entries, id, ARGV[2])
for _, old in ipairs(redis.call('ZRANGE', order, 0, -{MOST_ENTRIES + 1})) do
  redis.call('ZREM', order, old)
  redis.call('HDEL', entries, old)
end
""")


class JournalEntries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def write(self, entry_id: str, entry: bytes) -> None:
        """An entry that is written again keeps its place."""
        names = [keys.JOURNAL_ORDER, keys.JOURNAL]
        self._database.run(_WRITE, keys.HOME, names, [entry_id, entry])

    def latest(self, count: int) -> list[bytes]:
        """Newest first."""
        ids = self._database.call(keys.HOME, "ZREVRANGE", keys.JOURNAL_ORDER, 0, count - 1)
        found = self._database.call(keys.HOME, "HMGET", keys.JOURNAL, *ids) if ids else []
        return [entry for entry in found if entry]
