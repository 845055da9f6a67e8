"""The bot accounts that read their notices, in a sorted set a partition, by when they last did."""

from service.store import keys
from service.store.database import Database, Script

ONLINE_MS = 30_000
MOST_A_PARTITION = 64
"""Those who are in keep their places, so a crowd of new accounts pushes nobody out."""

_MARK = Script(f"""#!lua flags=allow-oom
local online, player, account, id, now = KEYS[1], KEYS[2], KEYS[3], ARGV[1], ARGV[2]
if redis.call('PEXPIRE', player, ARGV[3], 'GT') == 1 then
  redis.call('PEXPIRE', account, ARGV[3])
end
redis.call('ZREMRANGEBYSCORE', online, 0, now - {ONLINE_MS})
local room = redis.call('ZSCORE', online, id) or redis.call('ZCARD', online) < {MOST_A_PARTITION}
if room and redis.call('EXISTS', player) == 1 then
  redis.call('ZADD', online, 'GT', now, id)
  redis.call('PEXPIRE', online, {2 * ONLINE_MS})
end
""")
_FORGET = Script("#!lua flags=allow-oom\nredis.call('ZREM', KEYS[1], ARGV[1])")


class OnlineBots:
    def __init__(self, database: Database) -> None:
        self._database = database

    def mark(self, player_id: str, now: int, life_ms: int) -> None:
        """An account that would expire gets `life_ms` more."""
        names = [keys.online_bots(player_id), keys.player(player_id), keys.account(player_id)]
        self._database.run(_MARK, player_id, names, [player_id, now, life_ms], durable=False)

    def ids(self, now: int) -> list[str]:
        """In order. Those of a shard that is down are left out."""
        since = f"({now - ONLINE_MS}"
        reads = [
            (p, ("ZRANGEBYSCORE", keys.online_bots(p), since, "+inf")) for p in keys.PARTITIONS
        ]
        replies = self._database.gather(reads, partial=True)
        return sorted(each.decode() for found in replies for each in found or ())

    def forget(self, player_id: str) -> None:
        self._database.run(_FORGET, player_id, [keys.online_bots(player_id)], [player_id])
