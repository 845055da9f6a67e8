"""Finding games: the indexes, the summaries that lists show, and each game's rematch.

An index is a sorted set in every partition, whose members sort as text. Lists merge them.
"""

from collections.abc import Sequence

from service.store import keys
from service.store.database import Database, guarded


class Catalog:
    def __init__(self, database: Database) -> None:
        self._redis = database.client

    @guarded
    def last(self, index: str, before: str | None, count: int) -> list[str]:
        """The greatest members that are less than `before`, greatest first."""
        batch = self._redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            top = "+" if before is None else f"({before}"
            batch.zrevrangebylex(keys.index(partition, index), top, "-", 0, count)
        members = (member.decode() for found in batch.execute() for member in found)
        return sorted(members, reverse=True)[:count]

    @guarded
    def size(self, index: str) -> int:
        batch = self._redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            batch.zcard(keys.index(partition, index))
        return int(sum(batch.execute()))

    @guarded
    def summaries(self, game_ids: Sequence[str]) -> list[bytes | None]:
        batch = self._redis.pipeline(transaction=False)
        for game_id in game_ids:
            batch.get(keys.summary(game_id))
        return list(batch.execute())

    @guarded
    def rematch(self, game_id: str) -> str | None:
        """A rematch is named before it is made, and counts only once it exists."""
        found: bytes | None = self._redis.get(keys.rematch(game_id))
        return found.decode() if found and self._redis.exists(keys.log(found.decode())) else None

    @guarded
    def name_rematch(self, game_id: str, proposed: str) -> str:
        """The rematch that stands: the proposed one, unless another was named first."""
        earlier: bytes | None = self._redis.set(keys.rematch(game_id), proposed, nx=True, get=True)
        return earlier.decode() if earlier else proposed
