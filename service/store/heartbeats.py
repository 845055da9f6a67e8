"""When each role last reached each primary, and the gaps in that. Times are in milliseconds."""

from msgspec import Struct

from service.store import keys
from service.store.database import Database, Script

_BEAT = Script("""#!lua
local role, now = ARGV[1], ARGV[2]
local last = redis.call('HGET', KEYS[1], role)
if last and now - last > tonumber(ARGV[3]) then
  redis.call('RPUSH', KEYS[2], last .. ' ' .. now)
  redis.call('LTRIM', KEYS[2], -20, -1)
end
if not last or now - last > 0 then
  redis.call('HSET', KEYS[1], role, now)
end
local beats = redis.call('HMGET', KEYS[1], 'api', 'worker', 'woken')
return {beats, redis.call('LRANGE', KEYS[2], 0, -1)}
""")


class Pulse(Struct, frozen=True):
    """What one primary knew at one moment. A role that has never beaten has None."""

    partitions: list[str]
    at: int
    api: int | None
    worker: int | None
    gaps: list[tuple[int, int]]
    woken: int
    """When its games were last all woken."""


class Heartbeats:
    def __init__(self, database: Database) -> None:
        self._database = database

    def beat(self, owner: str, role: str, now: int, longest_gap: int) -> Pulse:
        """At the owner's primary. A gap since the role's last beat is kept if it is longer."""
        partitions = self._database.partitions_with(owner)
        first = partitions[0]
        names = [keys.heartbeats(first), keys.outages(first)]
        beats, gaps = self._database.run(
            _BEAT, first, names, [role, now, longest_gap], durable=False
        )
        api, worker, woken = (int(each) if each else None for each in beats)
        spans = [(int(start), int(end)) for start, end in map(bytes.split, gaps)]
        return Pulse(partitions, now, api, worker, spans, woken or 0)

    def note_woken(self, pulse: Pulse) -> None:
        first = pulse.partitions[0]
        self._database.call(first, "HSET", keys.heartbeats(first), "woken", pulse.at)
