"""Claims on idempotency keys.

A key belongs to a player, and its effect to a game, which may be in another partition. So the key
is first claimed here, beside the player, which binds it to one request. The receipt that says
that the request succeeded is then written by the append itself.
"""

from service.store import keys
from service.store.database import Database, Script

REMEMBERED_MS = 25 * 60 * 60 * 1000
"""An hour more than is promised, because a claim is made before its request succeeds."""

# The key is a hash of its value and of the tries that may have succeeded, 16 at most.
_CLAIM = Script("""#!lua
if redis.call('HSETNX', KEYS[1], 'value', ARGV[2]) == 1 then
  redis.call('PEXPIRE', KEYS[1], ARGV[3])
end
local value = redis.call('HGET', KEYS[1], 'value')
if string.sub(value, 1, #ARGV[4]) == ARGV[4] then
  redis.call('HSET', KEYS[1], redis.call('HLEN', KEYS[1]) <= 16 and ARGV[1] or 'many', '')
end
return value
""")
_RELEASE = Script("""#!lua flags=allow-oom
if redis.call('HDEL', KEYS[1], ARGV[1]) == 1 and redis.call('HLEN', KEYS[1]) == 1 then
  redis.call('DEL', KEYS[1])
end
""")


class Claims:
    def __init__(self, database: Database) -> None:
        self._database = database

    def claim(
        self, player_id: str, request: str, attempt: str, content: str, note: str
    ) -> str | None:
        """The note of the first claim that still stands, or None if that had other content."""
        args: list[str | int] = [attempt, f"{content} {note}", REMEMBERED_MS, f"{content} "]
        value = self._database.run(_CLAIM, player_id, [keys.claim(player_id, request)], args)
        first_content, first_note = value.decode().split()
        return str(first_note) if first_content == content else None

    def release(self, player_id: str, request: str, attempt: str) -> None:
        """The key is free again once every attempt with it has been refused."""
        self._database.run(_RELEASE, player_id, [keys.claim(player_id, request)], [attempt])
