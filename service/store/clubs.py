"""Each club as one value, and beside each player the clubs that they may belong to.

Both are changed only if they still hold what the writer has read.
"""

from collections.abc import Mapping, Sequence

from service.store import keys
from service.store.claims import REMEMBERED_MS
from service.store.database import Database, Script

# A script that is sent again after a lost reply finds its own value, and must say that it is done.
_SWAP = Script(f"""#!lua
local now = redis.call('GET', KEYS[1]) or ''
if now ~= ARGV[2] then
  if now ~= ARGV[1] then
    return 0
  end
  redis.call('SET', KEYS[1], ARGV[2])
end
if KEYS[2] then
  redis.call('SET', KEYS[2], '', 'PX', {REMEMBERED_MS})
end
return 1
""")
_SHRINK = Script(_SWAP.text.replace("#!lua", "#!lua flags=allow-oom"))
_DELETE = Script("""#!lua flags=allow-oom
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then
  return 0
end
redis.call('DEL', KEYS[1])
return 1
""")
_NOTE = Script("""#!lua
if redis.call('EXISTS', KEYS[2]) == 0 then
  return 'gone'
end
local new = redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0
if new and ARGV[3] ~= '' and redis.call('HLEN', KEYS[1]) >= tonumber(ARGV[3]) then
  return 'full'
end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 'noted'
""")
_DROP_NOTES = Script("""#!lua flags=allow-oom
for arg = 1, #ARGV, 2 do
  if redis.call('HGET', KEYS[1], ARGV[arg]) == ARGV[arg + 1] then
    redis.call('HDEL', KEYS[1], ARGV[arg])
  end
end
""")


class ClubRecords:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, club_id: str) -> bytes | None:
        return self.read_each([club_id])[0] if keys.is_id(club_id) else None

    def read_each(self, club_ids: Sequence[str]) -> list[bytes | None]:
        return self._database.gather([(each, ("GET", keys.club(each))) for each in club_ids])

    def swap(
        self, club_id: str, old: bytes | None, new: bytes | None, request: str | None = None
    ) -> bool:
        """False if the club is no longer `old`. A `request` gets its receipt with the change."""
        names = [keys.club(club_id)]
        if new is None:
            return bool(self._database.run(_DELETE, club_id, names, [old or b""]))
        names += [keys.club_receipt(club_id, request)] if request else []
        script = _SHRINK if len(new) <= len(old or b"") else _SWAP
        return bool(self._database.run(script, club_id, names, [old or b"", new]))

    def has_receipt(self, club_id: str, request: str) -> bool:
        """A receipt is an acknowledgement, so one that is found waits for the replicas."""
        if not keys.is_id(club_id):
            return False
        exists = ("EXISTS", keys.club_receipt(club_id, request))
        return bool(
            self._database.call(club_id, *exists) and self._database.write(club_id, *exists)
        )

    def notes(self, player_id: str) -> dict[str, str]:
        """By club."""
        reply = self._database.call(player_id, "HGETALL", keys.clubs_of(player_id))
        return {k.decode(): v.decode() for k, v in zip(reply[::2], reply[1::2], strict=True)}

    def note(self, player_id: str, club_id: str, note: str, most: int | None = None) -> str:
        """`noted`, `full` if the player has `most` others, or `gone` if there is no such player."""
        names = [keys.clubs_of(player_id), keys.player(player_id)]
        return str(
            self._database.run(_NOTE, player_id, names, [club_id, note, most or ""]).decode()
        )

    def drop_notes(self, player_id: str, notes: Mapping[str, str]) -> None:
        """Those that have been written again since they were read stay."""
        args = [each for pair in notes.items() for each in pair]
        self._database.run(_DROP_NOTES, player_id, [keys.clubs_of(player_id)], args, durable=False)
