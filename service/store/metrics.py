"""The metrics of all processes: totals that each adds to, and each one's latest gauges."""

from collections.abc import Collection, Mapping

from service.store import keys
from service.store.database import Database, Script

# A report starts with the number of its batch, so that a batch that is sent again counts once.
_ADD = Script("""#!lua
local last = redis.call('HGET', KEYS[2], ARGV[1])
if not last or string.match(last, '^%d+') ~= ARGV[2] then
  for arg = 4, #ARGV, 2 do
    redis.call('HINCRBYFLOAT', KEYS[1], ARGV[arg], ARGV[arg + 1])
  end
end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2] .. ' ' .. ARGV[3])
""")


class SharedMetrics:
    def __init__(self, database: Database, process: str) -> None:
        self._database = database
        self._process = process

    def add(self, batch: int, counts: Mapping[str, float], report: bytes) -> None:
        args: list[str | bytes | float] = [self._process, batch, report]
        for name, count in counts.items():
            args += name, count
        self._database.run(_ADD, keys.HOME, [keys.METRICS, keys.PROCESSES], args, durable=False)

    def totals(self) -> dict[str, float]:
        return {name: float(total) for name, total in self._fields(keys.METRICS).items()}

    def reports(self) -> dict[str, bytes]:
        found = self._fields(keys.PROCESSES)
        return {process: report.partition(b" ")[2] for process, report in found.items()}

    def forget(self, processes: Collection[str]) -> None:
        if processes:
            self._database.call(keys.HOME, "HDEL", keys.PROCESSES, *processes)

    def _fields(self, key: str) -> dict[str, bytes]:
        reply = self._database.call(keys.HOME, "HGETALL", key)
        return {name.decode(): value for name, value in zip(reply[::2], reply[1::2], strict=True)}
