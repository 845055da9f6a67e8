"""Packed logs in Redis. A packed log is a string under the key that its stream had.

So a game's key never ceases to exist, and a node that knows only streams gets an error from Redis
for whatever it tries. One script swaps the two forms, and the key always holds one of them whole.
"""

import logging
import threading
from collections import OrderedDict
from collections.abc import Sequence
from hashlib import sha1
from typing import NamedTuple

from service.store import keys, packed
from service.store.database import Database, Script
from service.store.entries import Entry, from_stream
from service.store.node import Command
from service.store.outage import NewerVersion

logger = logging.getLogger(__name__)

MOST_CACHED_BYTES = 32 << 20
DRAFT_MS = 600_000
"""How long a draft outlives a worker that died while packing."""

_ENTRY_OVERHEAD = 200
_DAMAGED = Entry(1, b"", b"")
"""What a damaged value reads as: a log whose chain breaks at once, as every reader can report."""

_READ = Script("""#!lua flags=no-writes
if redis.call('TYPE', KEYS[1]).ok ~= 'string' then
  return redis.call('XRANGE', KEYS[1], ARGV[2], '+', 'COUNT', ARGV[3])
end
local value = redis.call('GET', KEYS[1])
return redis.sha1hex(value) == ARGV[1] and 1 or value
""")
# Packing frees memory, so it goes on when Redis is full.
_DRAFT = Script("""#!lua flags=allow-oom
if redis.call('TYPE', KEYS[1]).ok == 'stream' then
  redis.call('SET', KEYS[2], ARGV[1], 'PX', ARGV[2])
end
""")
_SWAP = Script("""#!lua flags=allow-oom
local log, draft = KEYS[1], redis.call('GET', KEYS[2])
if not draft or redis.sha1hex(draft) ~= ARGV[1] then
  return 0
end
redis.call('DEL', KEYS[2])
if redis.call('TYPE', log).ok ~= 'stream' then
  return 0
end
local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if not (last and last[1] == ARGV[2] .. '-0' and last[2][2] == ARGV[3]) then
  return 0
end
redis.call('SET', log, draft)
return 1
""")
_UNPACK = Script("""#!lua
local log = KEYS[1]
if redis.call('TYPE', log).ok ~= 'string' or redis.sha1hex(redis.call('GET', log)) ~= ARGV[1] then
  return 0
end
redis.call('DEL', log)
for arg = 2, #ARGV, 2 do
  redis.call('XADD', log, arg / 2 .. '-0', 'h', ARGV[arg], 'e', ARGV[arg + 1])
end
return 1
""")


class _Opened(NamedTuple):
    digest: str
    entries: list[Entry]
    size: int


class Packs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._opened: OrderedDict[str, _Opened] = OrderedDict()
        """Those read lately. Each is used only once Redis has confirmed its digest."""
        self._cached_bytes = 0
        self._lock = threading.Lock()

    def seems_packed(self, game_id: str) -> bool:
        return game_id in self._opened

    def are_packed(self, game_ids: Sequence[str]) -> list[bool | None]:
        """None for a game that is gone."""
        kinds = self._database.gather([(id_, ("TYPE", keys.log(id_))) for id_ in game_ids])
        return [{b"string": True, b"stream": False}.get(kind) for kind in kinds]

    def read(self, game_id: str, first: int, count: int) -> list[Entry]:
        """Of a log in either form. Raises `NewerVersion`."""
        opened = self._opened.get(game_id)
        args: Command = [opened.digest if opened else "", first, count]
        reply = self._database.run(_READ, game_id, [keys.log(game_id)], args, durable=False)
        if isinstance(reply, list):
            self._remember(game_id, None)
            return from_stream(reply)
        if opened is None or isinstance(reply, bytes):
            opened = _open(game_id, reply)
        self._remember(game_id, opened)
        start = max(first - 1, 0)
        return opened.entries[start : start + count]

    def pack(self, game_id: str, entries: Sequence[Entry]) -> bool:
        """Replace the stream that holds these entries. False if it has changed, or is gone.

        Raises `Unpackable`. Both writes wait for the replicas.
        """
        names, value = [keys.log(game_id), keys.draft(game_id)], packed.pack(entries)
        self._database.run(_DRAFT, game_id, names, [value, DRAFT_MS])
        stored = self._database.call(game_id, "GET", keys.draft(game_id))
        if stored is None:
            return False
        try:
            same = packed.unpack(stored) == list(entries)
        except (packed.Corrupt, packed.UnknownVersion):
            same = False
        if not same:
            raise packed.Unpackable("its packed form did not give back the same bytes")
        head = entries[-1]
        args: Command = [_digest(stored), head.seq, head.hash]
        return bool(self._database.run(_SWAP, game_id, names, args))

    def unpack(self, game_id: str) -> bool:
        """Make a packed log a stream again. Raises `Corrupt` or `UnknownVersion`."""
        names = [keys.log(game_id)]
        value = self._database.run(_READ, game_id, names, ["", 1, 1], durable=False)
        if not isinstance(value, bytes):
            return False
        fields = [field for entry in packed.unpack(value) for field in (entry.hash, entry.data)]
        return bool(self._database.run(_UNPACK, game_id, names, [_digest(value), *fields]))

    def forget(self, game_id: str) -> None:
        self._remember(game_id, None)

    def _remember(self, game_id: str, opened: _Opened | None) -> None:
        with self._lock:
            if before := self._opened.pop(game_id, None):
                self._cached_bytes -= before.size
            if opened:
                self._opened[game_id] = opened
                self._cached_bytes += opened.size
            # The newest stays in any case, or each of its pages would unpack it again.
            while self._cached_bytes > MOST_CACHED_BYTES and len(self._opened) > 1:
                self._cached_bytes -= self._opened.popitem(last=False)[1].size


def _open(game_id: str, value: bytes) -> _Opened:
    try:
        entries = packed.unpack(value)
    except packed.UnknownVersion:
        raise NewerVersion(game_id, 1) from None
    except packed.Corrupt as error:
        logger.error("the packed log of game %s is damaged: %s", game_id, error)
        entries = [_DAMAGED]
    size = sum(len(entry.data) + _ENTRY_OVERHEAD for entry in entries)
    return _Opened(_digest(value), entries, size)


def _digest(value: bytes) -> str:
    """SHA-1 is the one hash that a script can compute."""
    return sha1(value, usedforsecurity=False).hexdigest()
