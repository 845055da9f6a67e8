"""When each game must next be looked at, in milliseconds, in one sorted set a partition."""

from service.store import keys
from service.store.database import Database, guarded

_CLAIM = """
local games = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, game in ipairs(games) do
  redis.call('ZADD', KEYS[1], ARGV[2], game)
end
return {games, redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or false}
"""


class DueTimes:
    def __init__(self, database: Database) -> None:
        self._redis = database.client
        self._claim = self._redis.register_script(_CLAIM)

    @guarded
    def earliest(self) -> dict[str, int]:
        """The next due time of each partition that has one."""
        batch = self._redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            batch.zrange(keys.due(partition), 0, 0, withscores=True)
        found = zip(keys.PARTITIONS, batch.execute(), strict=True)
        return {partition: int(first[0][1]) for partition, first in found if first}

    @guarded
    def claim(
        self, partition: str, now: int, until: int, most: int
    ) -> tuple[list[str], int | None]:
        """Lease the games that are due, and give the partition's next due time.

        A lease only moves the due time. If nobody appends before it ends, the game is due again.
        """
        games, following = self._claim([keys.due(partition)], [now, until, most])
        return [game.decode() for game in games], int(float(following)) if following else None

    @guarded
    def postpone(self, game_id: str, until: int) -> None:
        self._redis.zadd(keys.due(game_id), {game_id: until}, xx=True)

    @guarded
    def forget(self, game_id: str) -> None:
        self._redis.zrem(keys.due(game_id), game_id)

    @guarded
    def report_alive(self, for_ms: int) -> None:
        self._redis.set(keys.WORKER_ALIVE, 1, px=for_ms)

    @guarded
    def worker_alive(self) -> bool:
        return bool(self._redis.exists(keys.WORKER_ALIVE))
