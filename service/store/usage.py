"""How much each account has stored in a day, in one hash a partition and day."""

from collections import defaultdict
from collections.abc import Mapping

from service.store import keys
from service.store.database import Database, Script

_KEPT_MS = 2 * 24 * 60 * 60 * 1000

_ADD = Script("""#!lua
local totals = {}
for arg = 2, #ARGV, 2 do
  totals[#totals + 1] = redis.call('HINCRBY', KEYS[1], ARGV[arg], ARGV[arg + 1])
end
redis.call('PEXPIRE', KEYS[1], ARGV[1])
return totals
""")


class Usage:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, day: int, counts: Mapping[str, int]) -> dict[str, int]:
        """The new totals of these players, less those whose server cannot be reached."""
        groups: dict[str, list[str]] = defaultdict(list)
        for player in counts:
            groups[player[0]].append(player)
        calls = [
            (p, [keys.usage(p, day)], [_KEPT_MS, *(x for id_ in ids for x in (id_, counts[id_]))])
            for p, ids in groups.items()
        ]
        totals: dict[str, int] = {}
        replies = self._database.run_each(_ADD, calls, durable=False)
        for players, reply in zip(groups.values(), replies, strict=True):
            if isinstance(reply, list):
                totals.update(zip(players, reply, strict=True))
        return totals

    def of(self, day: int, player: str) -> int:
        return int(self._database.call(player, "HGET", keys.usage(player, day), player) or 0)
