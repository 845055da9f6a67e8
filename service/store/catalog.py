"""Finding games: the indexes, the summaries that lists show, and each game's rematch.

An index is a sorted set in every partition, whose members sort as text. Lists merge them.
"""

from collections.abc import Sequence
from contextlib import suppress

from service.store import keys
from service.store.database import Database, Script, Unavailable
from service.store.subscriptions import REMATCH, announcement

_NAME_REMATCH = Script("""#!lua
if (redis.call('GET', KEYS[1]) or '') == ARGV[2] then
  redis.call('SET', KEYS[1], ARGV[1])
end
return redis.call('GET', KEYS[1])
""")
_MARK = Script("#!lua flags=allow-oom\nredis.call('SET', KEYS[1], '')")


class Catalog:
    def __init__(self, database: Database) -> None:
        self._database = database

    def last(self, index: str, before: str | None, count: int, *others: str) -> list[str]:
        """The greatest members below `before`, greatest first, of all the indexes."""
        top = "+" if before is None else f"({before}"
        replies = self._database.gather(
            [
                (p, ("ZREVRANGEBYLEX", keys.index(p, name), top, "-", "LIMIT", 0, count))
                for name in (index, *others)
                for p in keys.PARTITIONS
            ]
        )
        members = {member.decode() for found in replies for member in found}
        return sorted(members, reverse=True)[:count]

    def size(self, index: str) -> int:
        """Leaves out a shard that is down, which so keeps nobody from making a game on another."""
        reads = [(p, ("ZCARD", keys.index(p, index))) for p in keys.PARTITIONS]
        return sum(size or 0 for size in self._database.gather(reads, partial=True))

    def summaries(self, game_ids: Sequence[str]) -> list[bytes | None]:
        return self._database.gather([(each, ("GET", keys.summary(each))) for each in game_ids])

    def rematch(self, game_id: str) -> str | None:
        """A rematch is named before it is made, and counts only once it exists."""
        found: bytes | None = self._database.call(game_id, "GET", keys.rematch(game_id))
        if found is None:
            return None
        named = found.decode()
        return named if self._database.call(named, "EXISTS", keys.log(named)) else None

    def mark_deleted(self, game_id: str) -> None:
        """A rematch or a repeated request would make a new game under this id. Its result would
        then pass for the old one's, and never count.
        """
        self._database.run(_MARK, game_id, [keys.deleted(game_id)], [])

    def was_deleted(self, game_id: str) -> bool:
        return bool(self._database.call(game_id, "EXISTS", keys.deleted(game_id)))

    def named_rematches(self, game_ids: Sequence[str]) -> dict[str, str]:
        """Of those that have one named, which may not exist yet."""
        found = self._database.gather([(each, ("GET", keys.rematch(each))) for each in game_ids])
        return {each: named.decode() for each, named in zip(game_ids, found, strict=True) if named}

    def announce_rematch(self, game_id: str) -> None:
        with suppress(Unavailable):
            self._database.call(game_id, *announcement(game_id, REMATCH))

    def name_rematch(self, game_id: str, proposed: str, instead_of: str = "") -> str:
        """The rematch that stands: the proposed one, unless another was named first."""
        names, args = [keys.rematch(game_id)], [proposed, instead_of]
        return str(self._database.run(_NAME_REMATCH, game_id, names, args).decode())
