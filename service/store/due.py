"""When each game must next be looked at, in milliseconds, in one sorted set a partition.

A game may *yield*: it is then claimed beside the others, and never ahead of them. Its score is its
due time less `YIELDING`, and so negative. A worker that knows nothing of this just wakes it early.
"""

from collections.abc import Iterable

from msgspec import Struct

from service.store import keys
from service.store.database import Database, Script

YIELDING = 2**50

_CLAIM = Script("""#!lua
local function lease(from, to, most)
  local games = redis.call('ZRANGEBYSCORE', KEYS[1], from, to, 'LIMIT', 0, most)
  for _, game in ipairs(games) do
    redis.call('ZADD', KEYS[1], ARGV[1], game)
  end
  return games
end
local function first(from)
  return redis.call('ZRANGEBYSCORE', KEYS[1], from, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)[2] or false
end
return {lease(0, ARGV[2], ARGV[3]), lease('-inf', ARGV[4], ARGV[5]), first(0), first('-inf')}
""")
_BRING_FORWARD = Script("""#!lua
for _, game in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], '(' .. ARGV[1], '+inf')) do
  redis.call('ZADD', KEYS[1], ARGV[2], game)
end
""")
_LATEST_TIME = Script("""#!lua flags=allow-oom
local latest = redis.call('GET', KEYS[1])
if latest and tonumber(latest) >= tonumber(ARGV[1]) then
  return latest
end
redis.call('SET', KEYS[1], ARGV[1])
return ARGV[1]
""")


class Claimed(Struct):
    prompt: list[str] = []
    yielding: list[str] = []
    next_due: dict[str, int] = {}
    """For each partition that still has a game."""


class DueTimes:
    """No write here waits for a replica: if it is lost, a game is only looked at once more."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def earliest(self) -> dict[str, int]:
        """The next due time of each partition that has one, and can be reached."""
        reads = [
            (p, ("ZRANGEBYSCORE", keys.due(p), start, "+inf", "WITHSCORES", "LIMIT", 0, 1))
            for p in keys.PARTITIONS
            for start in (0, "-inf")
        ]
        found: dict[str, int] = {}
        for (p, _), first in zip(reads, self._database.gather(reads, partial=True), strict=True):
            if first:
                found[p] = min(_time(first[1]), found.get(p, YIELDING))
        return found

    def overdue(self, now: int) -> int:
        """How many games are due, and under no lease."""
        reads = [
            (p, ("ZCOUNT", keys.due(p), *scores))
            for p in keys.PARTITIONS
            for scores in ((0, now), ("-inf", now - YIELDING))
        ]
        return sum(count or 0 for count in self._database.gather(reads, partial=True))

    def claim(
        self, partitions: Iterable[str], now: int, until: int, prompt: int, yielding: int
    ) -> Claimed:
        """Lease so many games of each kind, at most, in each partition that can be reached.

        A lease only moves the due time. If nobody appends before it ends, the game is due again.
        """
        args = [until, now, prompt, now - YIELDING, yielding]
        calls = [(p, [keys.due(p)], args) for p in partitions]
        replies, claimed = self._database.run_each(_CLAIM, calls, durable=False), Claimed()
        for (partition, *_), reply in zip(calls, replies, strict=True):
            if isinstance(reply, list):
                claimed.prompt += map(bytes.decode, reply[0])
                claimed.yielding += map(bytes.decode, reply[1])
                if times := [_time(score) for score in reply[2:] if score]:
                    claimed.next_due[partition] = min(times)
        return claimed

    def latest_time(self, now: int) -> int:
        """Tell this process's time, and hear the latest that any process has told."""
        return int(self._database.run(_LATEST_TIME, keys.HOME, [keys.TIME], [now], durable=False))

    def bring_forward(self, partition: str, now: int) -> None:
        """Make every game due that is not, but yielding."""
        names, args = [keys.due(partition)], [now, now - YIELDING]
        self._database.run(_BRING_FORWARD, partition, names, args, durable=False)

    def postpone(self, game_id: str, until: int) -> None:
        self._database.call(game_id, "ZADD", keys.due(game_id), "XX", until, game_id)

    def forget(self, game_id: str) -> None:
        self._database.call(game_id, "ZREM", keys.due(game_id), game_id)

    def report_alive(self, for_ms: int) -> None:
        self._database.call(keys.HOME, "SET", keys.WORKER_ALIVE, 1, "PX", for_ms)

    def worker_alive(self) -> bool:
        return bool(self._database.call(keys.HOME, "EXISTS", keys.WORKER_ALIVE))


def _time(score: bytes) -> int:
    return int(float(score)) % YIELDING
