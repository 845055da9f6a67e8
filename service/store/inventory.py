"""Walking through all that Redis holds. It is for the operator, and too slow for a request."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import redis

from service.store import keys
from service.store.database import Database, Script, Unavailable
from service.store.log import IndexEntry
from service.store.subscriptions import LOG, announcement

_STEP = 1000
_REQUEST_KINDS = ("receipt", "chat-receipt", "staged")

# The size is taken inside Redis, so that no value is sent.
_DUMPED_SIZE = Script("""#!lua flags=no-writes
return #(redis.call('DUMP', KEYS[1]) or '')
""")


class Holding(NamedTuple):
    kind: str
    owner: str | None
    """The id in its key, if there is one."""
    size: int


class Inventory:
    """A key that is written during a walk may be missed, and any may be met twice."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def game_ids(self) -> list[str]:
        return self._owners("log")

    def player_ids(self) -> list[str]:
        return self._owners("player")

    def players_with_results(self) -> list[str]:
        return self._owners("results")

    def clubs_with_results(self) -> list[str]:
        return self._owners("club-results")

    def members(self, index: str) -> Iterator[str]:
        """Of one index, in no order."""
        for partition in keys.PARTITIONS:
            yield from self._members(partition, keys.index(partition, index), "*")

    def index_entries(self, game_id: str) -> set[IndexEntry]:
        """Found by searching every index, for a game whose log cannot say where it is filed."""
        prefix = keys.index(game_id, "")
        return {
            (key.removeprefix(prefix), member)
            for page in self._scan(game_id, f"{prefix}*")
            for key in page
            for member in self._members(game_id, key, f"*-{game_id}")
        }

    def has_keys(self, game_id: str) -> bool:
        names = (keys.log(game_id), keys.imported(game_id), keys.chat(game_id))
        return bool(self._database.call(game_id, "EXISTS", *names))

    def drop_receipts(self, game_id: str) -> None:
        """They would expire by themselves, in a day."""
        for page in self._scan(game_id, keys.pattern(game_id[0], f"*:{game_id}:*")):
            if found := [key for key in page if keys.parts(key)[0] in _REQUEST_KINDS]:
                self._database.call(game_id, "DEL", *found)

    def announce_deletion(self, game_id: str) -> None:
        with suppress(Unavailable):
            self._database.call(game_id, *announcement(game_id, LOG))

    def can_measure(self) -> bool:
        """The least ACL has no MEMORY USAGE."""
        try:
            self._database.call(keys.HOME, "MEMORY", "USAGE", keys.TIME)
        except Unavailable as error:
            if not isinstance(error.__cause__, redis.ResponseError):
                raise
            return False
        return True

    def holdings(self, *, measured: bool) -> Iterator[Holding]:
        """Each key's bytes of memory, or if not `measured` the bytes that it has in a backup."""
        for shard in self._database.shards():
            for page in self._scan(shard, keys.pattern("?", "*")):
                for key, size in zip(page, self._sizes(shard, page, measured), strict=True):
                    if isinstance(size, Unavailable):
                        raise size
                    yield Holding(*keys.parts(key), size or 0)

    def memory(self) -> tuple[int | None, int | None]:
        """The bytes that all primaries use, and may use. None where that is unknown or unset."""
        infos = [self._database.info(shard, "memory") for shard in self._database.shards()]
        used, most = ([int(i.get(name, 0)) for i in infos] for name in ("used_memory", "maxmemory"))
        return sum(used) if all(used) else None, sum(most) if all(most) else None

    def _sizes(self, shard: str, page: list[str], measured: bool) -> list[Any]:
        if measured:
            return self._database.gather(
                [(shard, ("MEMORY", "USAGE", k, "SAMPLES", 0)) for k in page]
            )
        return self._database.run_each(
            _DUMPED_SIZE, [(shard, [k], []) for k in page], durable=False
        )

    def _owners(self, kind: str) -> list[str]:
        found = {
            keys.parts(key)[1]
            for shard in self._database.shards()
            for page in self._scan(shard, keys.pattern("?", f"{kind}:*"))
            for key in page
        }
        return sorted(filter(None, found))

    def _scan(self, owner: str, pattern: str) -> Iterator[list[str]]:
        for page in self._pages(owner, ("SCAN",), pattern):
            yield [key.decode() for key in page]

    def _members(self, owner: str, key: str, pattern: str) -> Iterator[str]:
        for page in self._pages(owner, ("ZSCAN", key), pattern):
            yield from (member.decode() for member in page[::2])

    def _pages(self, owner: str, command: tuple[str, ...], pattern: str) -> Iterator[list[bytes]]:
        cursor = b"0"
        while True:
            rest = (cursor, "MATCH", pattern, "COUNT", _STEP)
            cursor, page = self._database.call(owner, *command, *rest)
            if page:
                yield page
            if cursor == b"0":
                return
