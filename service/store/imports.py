"""Games that came from a file. Beside its log each has a mark: when it was imported and ended.

A log is written under another name, a page at a time, so that a long one holds up no move. One
script then gives it its name, its mark and its index entry. What a crash leaves behind expires.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from service.store import keys
from service.store.database import Database, Script, Unavailable
from service.store.log import Entry, IndexEntry

_PAGE = 500
_STAGED_MS = 10 * 60 * 1000

# A page that is sent again, or that follows a lost one, adds nothing.
_STAGE = Script(f"""#!lua
local seq = tonumber(ARGV[1])
if redis.call('XLEN', KEYS[1]) == seq - 1 then
  for arg = 2, #ARGV, 2 do
    redis.call('XADD', KEYS[1], seq .. '-0', 'h', ARGV[arg], 'e', ARGV[arg + 1])
    seq = seq + 1
  end
  redis.call('PEXPIRE', KEYS[1], {_STAGED_MS})
end
""")
_PUBLISH = Script("""#!lua
local staged, log, mark, summary, index = unpack(KEYS)
if redis.call('EXISTS', log) == 1 then
  redis.call('DEL', staged)
  return 'taken'
end
if redis.call('XLEN', staged) ~= tonumber(ARGV[1]) then
  redis.call('DEL', staged)
  return 'short'
end
redis.call('SET', mark, ARGV[2])
redis.call('RENAME', staged, log)
redis.call('PERSIST', log)
redis.call('SET', summary, ARGV[3])
redis.call('ZADD', index, 0, ARGV[4])
return 'stored'
""")
_UNMARK = Script("""#!lua flags=allow-oom
if redis.call('EXISTS', KEYS[1]) == 0 then
  redis.call('DEL', KEYS[2])
end
""")


class Mark(NamedTuple):
    imported_at: int
    ended_at: int


class ImportedLogs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def imported_at(self, game_id: str) -> int | None:
        mark = self.marks([game_id]).get(game_id) if keys.is_id(game_id) else None
        return mark.imported_at if mark else None

    def has(self, game_id: str) -> bool:
        return self.imported_at(game_id) is not None

    def marks(self, game_ids: Sequence[str]) -> dict[str, Mark]:
        """Of those that are imports."""
        found = self._database.gather([(each, ("GET", keys.imported(each))) for each in game_ids])
        return {
            id_: Mark(*map(int, mark.split()))
            for id_, mark in zip(game_ids, found, strict=True)
            if mark
        }

    def add(
        self, game_id: str, entries: Iterable[Entry], mark: Mark, summary: bytes, filed: IndexEntry
    ) -> bool:
        """False, with nothing changed, if a log has this id."""
        staged, remaining, count = keys.staged(game_id, keys.random_text(8)), iter(entries), 0
        while page := list(islice(remaining, _PAGE)):
            fields = [field for entry in page for field in (entry.hash, entry.data)]
            self._database.run(_STAGE, game_id, [staged], [count + 1, *fields], durable=False)
            count += len(page)
        names = [staged, keys.log(game_id), keys.imported(game_id), keys.summary(game_id)]
        names.append(keys.index(game_id, filed[0]))
        args: list[int | str | bytes] = [count, " ".join(map(str, mark)), summary, filed[1]]
        outcome = self._database.run(_PUBLISH, game_id, names, args)
        if outcome == b"short":
            raise Unavailable("Redis lost events of a game while it was being imported")
        return bool(outcome == b"stored")

    def unmark(self, game_id: str) -> None:
        """A mark outlives its log, so that no import ever passes for a game that was played."""
        self._database.run(_UNMARK, game_id, [keys.log(game_id), keys.imported(game_id)], [])
