"""Who follows each game, as each API process last said.

A process has one hash in a partition, with a field for each game. It expires unless it is renewed,
so a process that dies leaves nothing behind. A sorted set names the processes that have one.
"""

from collections.abc import Mapping, Sequence

from service.store import keys
from service.store.database import Database, Script
from service.store.subscriptions import PRESENCE

LEASE_MS = 6000

_TELL = Script(f"""#!lua flags=allow-oom
local own, processes, origin, version = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
if version == '0' then
  redis.call('DEL', own)
elseif redis.call('HGET', own, 'version') ~= version then
  return 0
end
for arg = 3, #ARGV, 3 do
  if ARGV[arg + 1] == '' then
    redis.call('HDEL', own, ARGV[arg])
  else
    redis.call('HSET', own, ARGV[arg], ARGV[arg + 1])
  end
  redis.pcall('SPUBLISH', ARGV[arg + 2], '- {PRESENCE}')
end
local now = redis.call('TIME')[1]
redis.call('ZADD', processes, now, origin)
redis.call('ZREMRANGEBYSCORE', processes, 0, now - {2 * LEASE_MS // 1000})
version = redis.call('HINCRBY', own, 'version', 1)
redis.call('PEXPIRE', own, {LEASE_MS})
redis.call('PEXPIRE', processes, {LEASE_MS})
return version
""")


class Followers:
    def __init__(self, database: Database, origin: str) -> None:
        self._database = database
        self._origin = origin

    def tell(self, partition: str, version: int, changes: Mapping[str, bytes]) -> int:
        """Renew this process's lease, and set what it says of these games. Empty bytes unsay it.

        `version` is what the last call returned, or 0 to replace all. It returns 0, having changed
        nothing, if Redis no longer holds that version.
        """
        names = [keys.followers(partition, self._origin), keys.following_processes(partition)]
        args: list[str | int | bytes] = [self._origin, version]
        for game_id, said in changes.items():
            args += game_id, said, keys.channel(game_id)
        return int(self._database.run(_TELL, partition, names, args, durable=False))

    def elsewhere(self, game_ids: Sequence[str]) -> list[list[bytes]]:
        """For each of some games of one partition, what the other processes say of it."""
        owner = game_ids[0]
        listed = self._database.call(owner, "ZRANGE", keys.following_processes(owner), 0, -1)
        others = sorted({origin.decode() for origin in listed} - {self._origin})
        replies = self._database.gather(
            [(owner, ("HMGET", keys.followers(owner, origin), *game_ids)) for origin in others]
        )
        return [[said[i] for said in replies if said[i]] for i in range(len(game_ids))]
