"""Each game's chat: a sorted set of its latest messages and deletions.

A line's number is the time at which it was stored, raised if need be to pass the line before. So
no number is used twice, even after a failover has lost some. A member reads `NUMBER AUTHOR CONTENT`
or, for a deletion, `NUMBER - DELETED`. Each partition also lists its messages by author, as
`AUTHOR GAME NUMBER`, so that an account's can be found at tables that have long forgotten it.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from service.store import keys
from service.store.claims import REMEMBERED_MS
from service.store.database import Database, Script
from service.store.subscriptions import CHAT

MOST_LINES = 200

_SHARED = f"""
local log, chat, authors, game, channel = KEYS[1], KEYS[2], KEYS[3], ARGV[1], ARGV[2]
local function drop(line)
  local number, author = string.match(line, '^(%d+) (%S+)')
  redis.call('ZREM', chat, line)
  redis.call('ZREM', authors, author .. ' ' .. game .. ' ' .. number)
end
local function add(now, rest)
  local last = redis.call('ZRANGE', chat, -1, -1, 'WITHSCORES')[2] or 0
  local number = string.format('%.0f', math.max(last + 1, now))
  redis.call('ZADD', chat, number, number .. ' ' .. rest)
  redis.pcall('SPUBLISH', channel, '- {CHAT}')
  return number
end
"""
_POST = Script(f"""#!lua{_SHARED}
local receipt, author = KEYS[4], ARGV[4]
if redis.call('EXISTS', log) == 0 then
  return false
end
local number = receipt and redis.call('GET', receipt)
if not number then
  number = add(ARGV[3], author .. ' ' .. ARGV[5])
  redis.call('ZADD', authors, 0, author .. ' ' .. game .. ' ' .. number)
  for _, line in ipairs(redis.call('ZRANGE', chat, 0, -{MOST_LINES + 1})) do
    drop(line)
  end
  if receipt then
    redis.call('SET', receipt, number, 'PX', {REMEMBERED_MS})
  end
end
return number
""")
_DELETE = Script(f"""#!lua flags=allow-oom{_SHARED}
local line = redis.call('ZRANGEBYSCORE', chat, ARGV[4], ARGV[4])[1]
if line then
  add(ARGV[3], '- ' .. ARGV[4])
  drop(line)
end
redis.call('ZREM', authors, ARGV[5] .. ' ' .. game .. ' ' .. ARGV[4])
""")
_PURGE = Script(f"""#!lua flags=allow-oom{_SHARED}
for _, line in ipairs(redis.call('ZRANGE', chat, 0, -1)) do
  drop(line)
end
""")


class Said(Struct, frozen=True):
    number: int
    author: str
    content: bytes


class Deleted(Struct, frozen=True):
    number: int
    message: int


Line = Said | Deleted


class ChatLines:
    def __init__(self, database: Database) -> None:
        self._database = database

    def post(
        self, game_id: str, now: int, author: str, content: bytes, request: str | None
    ) -> int | None:
        """The message's number, the same each time for one `request`. None if the game is gone."""
        receipts = [keys.chat_receipt(game_id, request)] if request else []
        number = self._run(_POST, game_id, [now, author, content], receipts)
        return None if number is None else int(number)

    def receipt(self, game_id: str, request: str) -> int | None:
        """A receipt is an acknowledgement, so one that is found waits for the replicas."""
        get = ("GET", keys.chat_receipt(game_id, request))
        number = self._database.call(game_id, *get) and self._database.write(game_id, *get)
        return None if number is None else int(number)

    def delete(self, game_id: str, now: int, author: str, number: int) -> None:
        self._run(_DELETE, game_id, [now, number, author], [])

    def purge(self, game_id: str) -> None:
        """Call it once the log is gone, since nothing can be posted after that."""
        self._run(_PURGE, game_id, [], [])

    def line(self, game_id: str, number: int) -> Line | None:
        found = self._database.call(game_id, "ZRANGEBYSCORE", keys.chat(game_id), number, number)
        return _line(found[0]) if found else None

    def last_number(self, game_id: str) -> int:
        found = self._database.call(game_id, "ZRANGE", keys.chat(game_id), -1, -1)
        return _line(found[0]).number if found else 0

    def after(self, places: Mapping[str, int]) -> dict[str, list[Line]]:
        """For each game, the lines that follow a number."""
        replies = self._database.gather(
            [(g, ("ZRANGEBYSCORE", keys.chat(g), f"({n}", "+inf")) for g, n in places.items()]
        )
        return {game: list(map(_line, found)) for game, found in zip(places, replies, strict=True)}

    def said_by(self, author: str, most: int) -> list[tuple[str, int]]:
        """The games and numbers of an author's messages: at most so many of each partition."""
        span = (f"[{author} ", f"({author}!", "LIMIT", 0, most)
        replies = self._database.gather(
            [(p, ("ZRANGEBYLEX", keys.chat_authors(p), *span)) for p in keys.PARTITIONS]
        )
        members = (member.decode().split() for found in replies for member in found)
        return [(game_id, int(number)) for _, game_id, number in members]

    def _run(self, script: Script, game_id: str, args: list[Any], more_keys: list[str]) -> Any:
        names = [keys.log(game_id), keys.chat(game_id), keys.chat_authors(game_id), *more_keys]
        return self._database.run(script, game_id, names, [game_id, keys.channel(game_id), *args])


def _line(member: bytes) -> Line:
    number, author, rest = member.split(b" ", 2)
    if author == b"-":
        return Deleted(int(number), int(rest))
    return Said(int(number), author.decode(), rest)
