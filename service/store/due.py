"""When each game must next be looked at, in milliseconds, in one sorted set a partition."""

from service.store import keys
from service.store.database import Database, Script

_CLAIM = Script("""#!lua
local games = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, game in ipairs(games) do
  redis.call('ZADD', KEYS[1], ARGV[2], game)
end
return {games, redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or false}
""")


class DueTimes:
    """No write here waits for a replica: if it is lost, a game is only looked at once more."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def earliest(self) -> dict[str, int]:
        """The next due time of each partition that has one, and can be reached."""
        reads = [(p, ("ZRANGE", keys.due(p), 0, 0, "WITHSCORES")) for p in keys.PARTITIONS]
        found = zip(keys.PARTITIONS, self._database.gather(reads, partial=True), strict=True)
        return {partition: int(float(first[1])) for partition, first in found if first}

    def overdue(self, now: int) -> int:
        """How many games are due, and under no lease."""
        reads = [(p, ("ZCOUNT", keys.due(p), "-inf", now)) for p in keys.PARTITIONS]
        return sum(count or 0 for count in self._database.gather(reads, partial=True))

    def claim(
        self, partition: str, now: int, until: int, most: int
    ) -> tuple[list[str], int | None]:
        """Lease the games that are due, and give the partition's next due time.

        A lease only moves the due time. If nobody appends before it ends, the game is due again.
        """
        games, following = self._database.run(
            _CLAIM, partition, [keys.due(partition)], [now, until, most], durable=False
        )
        return [game.decode() for game in games], int(float(following)) if following else None

    def postpone(self, game_id: str, until: int) -> None:
        self._database.call(game_id, "ZADD", keys.due(game_id), "XX", until, game_id)

    def forget(self, game_id: str) -> None:
        self._database.call(game_id, "ZREM", keys.due(game_id), game_id)

    def report_alive(self, for_ms: int) -> None:
        self._database.call(keys.HOME, "SET", keys.WORKER_ALIVE, 1, "PX", for_ms)

    def worker_alive(self) -> bool:
        return bool(self._database.call(keys.HOME, "EXISTS", keys.WORKER_ALIVE))
