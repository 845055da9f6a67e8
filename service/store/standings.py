"""A club's results at one game in the order of their times, and running totals over them.

Both are sorted sets whose members are a *position*, which sorts by time, and some bytes. A
*checkpoint* holds the totals of all results up to and including its position. What stays true here:

- A game's id is added once, and its result never changes.
- Every checkpoint is right. A result that comes out of order deletes those that it spoils, so a
  missing checkpoint only makes reading slower.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from service.store import keys
from service.store.database import Database, Script, ScriptCall, Unavailable

# A space follows each position, so a position and "!" sort just after its member.
_ADD = Script("""#!lua
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('SADD', KEYS[2], ARGV[1]) == 0 then
  return 0
end
redis.call('ZADD', KEYS[3], 0, ARGV[2])
redis.call('ZREMRANGEBYLEX', KEYS[4], '[' .. ARGV[2], '+')
return 1
""")
_BEFORE = Script("""#!lua flags=no-writes
local found = {}
for arg = 2, #ARGV do
  local checkpoint = redis.call('ZREVRANGEBYLEX', KEYS[2], ARGV[arg], '-', 'LIMIT', 0, 1)[1]
  local after = checkpoint and '(' .. string.match(checkpoint, '^%S+') .. '!' or '-'
  local results = redis.call('ZRANGEBYLEX', KEYS[1], after, ARGV[arg], 'LIMIT', 0, ARGV[1])
  table.insert(found, {checkpoint or false, results})
end
return found
""")
# Results are only added, so if as many lie in the span as were read, they are the same.
_EXTEND = Script("""#!lua
if (redis.call('ZRANGE', KEYS[2], -1, -1)[1] or '') ~= ARGV[1]
  or redis.call('ZLEXCOUNT', KEYS[1], ARGV[2], ARGV[3]) ~= tonumber(ARGV[4]) then
  return 0
end
for arg = 5, #ARGV do
  redis.call('ZADD', KEYS[2], 0, ARGV[arg])
end
return 1
""")
_LAST_TIME = 10**13 - 1


class Series(NamedTuple):
    club: str
    game: str
    """The game's name."""


class Item(NamedTuple):
    position: bytes
    data: bytes


class Prefix(NamedTuple):
    """All that lies before some time."""

    checkpoint: Item | None
    results: list[Item]
    """Those after the checkpoint."""


class ClubResults:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add_each(
        self, results: Sequence[tuple[Series, str, int, bytes]]
    ) -> list[int | Unavailable]:
        """Each has a game's id, its time and its data. The reply is 1 if it is new, and 0 if it
        was there or the club is gone.
        """
        calls: list[ScriptCall] = [
            (
                series.club,
                [keys.club(series.club), keys.club_counted(series.club), *_names(series)],
                [game_id, b"%013d-%b %b" % (at, game_id.encode(), data)],
            )
            for series, game_id, at, data in results
        ]
        return self._database.run_each(_ADD, calls)

    def before(self, series: Series, *times: int) -> list[Prefix]:
        """For each time, as they all are at one moment."""
        return self._prefixes(series, -1, [f"({min(max(at, 0), _LAST_TIME):013}" for at in times])

    def tail(self, series: Series, most: int) -> Prefix:
        """The last checkpoint, and the first results after it."""
        return self._prefixes(series, most, ["+"])[0]

    def extend(self, series: Series, tail: Prefix, checkpoints: Sequence[Item]) -> None:
        """Adds checkpoints that were worked out from `tail`, unless it has changed meanwhile."""
        last, end = tail.checkpoint, checkpoints[-1].position
        args: list[bytes | int] = [
            b" ".join(last or ()),
            b"(%b!" % last.position if last else b"-",
            b"(%b!" % end,
            [result.position for result in tail.results].index(end) + 1,
            *map(b" ".join, checkpoints),
        ]
        self._database.run(_EXTEND, series.club, _names(series), args)

    def drop_checkpoints(self, series: Series) -> None:
        self._database.write(series.club, "UNLINK", keys.club_totals(*series))

    def delete(self, club_id: str, games: Iterable[str]) -> None:
        names = [name for game in games for name in _names(Series(club_id, game))]
        self._database.write(club_id, "UNLINK", keys.club_counted(club_id), *names)

    def _prefixes(self, series: Series, most: int, bounds: list[str]) -> list[Prefix]:
        args: list[int | str] = [most, *bounds]
        reply = self._database.run(_BEFORE, series.club, _names(series), args, durable=False)
        return [
            Prefix(_item(checkpoint) if checkpoint else None, [_item(each) for each in results])
            for checkpoint, results in reply
        ]


def _names(series: Series) -> list[str]:
    return [keys.club_results(*series), keys.club_totals(*series)]


def _item(member: bytes) -> Item:
    position, _, data = member.partition(b" ")
    return Item(position, data)
