"""What is owed: one sorted set a partition, of tasks by when a worker must next try them.

An append adds its tasks in its own script. A task stays until a worker says that it is done, so
losing a lease or a removal only has it done once more, and neither waits for a replica.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from service.store import keys
from service.store.database import Database, Script

# Erasing an account owes a task, and must work on a full Redis.
_ADD = Script("""#!lua flags=allow-oom
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
redis.pcall('PUBLISH', ARGV[3], ARGV[4])
""")
_CLAIM = Script("""#!lua
local tasks = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, task in ipairs(tasks) do
  redis.call('ZADD', KEYS[1], ARGV[2], task)
end
return {tasks, redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or false}
""")
# A full Redis must still let the outbox shrink.
_SETTLE = Script("""#!lua flags=allow-oom
for arg = 1, #ARGV, 2 do
  if ARGV[arg + 1] == '' then
    redis.call('ZREM', KEYS[1], ARGV[arg])
  else
    redis.call('ZADD', KEYS[1], 'XX', ARGV[arg + 1], ARGV[arg])
  end
end
""")


class Owed(NamedTuple):
    at: int
    task: str
    """Tasks that are due together are claimed in the order of this text."""


Lease = tuple[str, str]
"""A partition, and a task in it."""


class Outboxes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, owner: str, owed: Owed) -> None:
        args: list[str | int] = [
            owed.at,
            owed.task,
            keys.DUE_CHANNEL,
            f"{owner[0]} {owed.at} outbox",
        ]
        self._database.run(_ADD, owner, [keys.outbox(owner)], args)

    def earliest(self) -> dict[str, int]:
        """The next due time of each partition that has a task, and can be reached."""
        reads = [(p, ("ZRANGE", keys.outbox(p), 0, 0, "WITHSCORES")) for p in keys.PARTITIONS]
        firsts = zip(keys.PARTITIONS, self._database.gather(reads, partial=True), strict=True)
        return {partition: int(float(first[1])) for partition, first in firsts if first}

    def size(self) -> int:
        reads = [(p, ("ZCARD", keys.outbox(p))) for p in keys.PARTITIONS]
        return sum(count or 0 for count in self._database.gather(reads, partial=True))

    def claim(
        self, partitions: Iterable[str], now: int, until: int, most: int
    ) -> tuple[list[Lease], dict[str, int]]:
        """Lease `most` tasks, at most, in each partition. Also gives each one's next due time."""
        calls = [(p, [keys.outbox(p)], [now, until, most]) for p in partitions]
        replies = self._database.run_each(_CLAIM, calls, durable=False)
        leases: list[Lease] = []
        next_due = {}
        for (partition, *_), reply in zip(calls, replies, strict=True):
            if isinstance(reply, list):
                leases += [(partition, task.decode(errors="replace")) for task in reply[0]]
                if reply[1]:
                    next_due[partition] = int(float(reply[1]))
        return leases, next_due

    def settle(self, again_at: Mapping[Lease, int | None]) -> None:
        """None says that a task is done. In a partition that is away, the leases just run out."""
        args: dict[str, list[str | int]] = {}
        for (partition, task), at in again_at.items():
            args.setdefault(partition, []).extend((task, "" if at is None else at))
        calls = [(partition, [keys.outbox(partition)], own) for partition, own in args.items()]
        self._database.run_each(_SETTLE, calls, durable=False)
