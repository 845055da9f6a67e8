"""One Redis stream a game. An entry's stream id is its `seq`.

The log of an ended game may be packed instead (see `packs.py`). No caller here can tell.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from msgspec import Struct

from service.store import keys
from service.store.claims import REMEMBERED_MS
from service.store.database import Database, Script, ScriptCall, Unavailable
from service.store.due import YIELDING
from service.store.entries import Entry as Entry  # noqa: PLC0414 - callers name it
from service.store.entries import from_stream
from service.store.outage import is_wrong_type
from service.store.outbox import Owed
from service.store.packs import Packs

PAGE = 1000

_APPEND = Script(files("service.store").joinpath("append.lua").read_text())
_DELETE = Script("""#!lua flags=allow-oom
-- The last keys are sorted sets, one for each member given. The others are the game's own.
local own = #KEYS - #ARGV
redis.call('DEL', unpack(KEYS, 1, own))
for place, member in ipairs(ARGV) do
  redis.call('ZREM', KEYS[own + place], member)
end
""")
_LAST_HASH = Script("""#!lua flags=no-writes
if redis.call('TYPE', KEYS[1]).ok == 'string' then
  return redis.call('GETRANGE', KEYS[1], 13, 44)
end
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
return last and last[2][2] or false
""")


IndexEntry = tuple[str, str]
"""The name of an index, and a member of it."""


class IndexChanges(Struct, frozen=True):
    """How the indexes and the summary change with an append."""

    added: Collection[IndexEntry] = ()
    removed: Collection[IndexEntry] = ()
    summary: bytes = b""


class Append(Struct, frozen=True):
    """With no entries it still checks the head, sets the due time and keeps the receipts."""

    game_id: str
    head_seq: int
    head_hash: bytes
    entries: Sequence[Entry]
    due_at: int | None
    due_soon: bool = False
    """Whether the clocks must hear of the due time now, and not at their next look."""
    receipts: Mapping[str, int] = {}
    """For each idempotency key, the `seq` at which its request leaves the log."""
    changes: IndexChanges = IndexChanges()
    yields: bool = False
    owed: Sequence[Owed] = ()


class Stored(Struct, frozen=True):
    pass


class Repeat(Struct, frozen=True):
    """Nothing was written: this request has succeeded before, and left the log at `seq`."""

    request: str
    seq: int


class Conflict(Struct, frozen=True):
    """The head has moved. `entries` start at the `seq` that the writer took for the head."""

    MOST_ENTRIES: ClassVar[int] = 100

    entries: list[Entry]


Outcome = Stored | Repeat | Conflict


class Log:
    def __init__(self, database: Database, origin: str) -> None:
        """`origin` marks this process's wake-ups, so that it can ignore them."""
        self._database = database
        self._origin = origin
        self.packs = Packs(database)

    def append(self, batch: Append) -> Outcome:
        return self._outcome(batch, self._database.run(_APPEND, *self._call(batch)))

    def append_each(self, batches: Sequence[Append]) -> list[Outcome | Unavailable]:
        """To several games, for one round trip and one fsync a server."""
        replies = self._database.run_each(_APPEND, [self._call(batch) for batch in batches])
        outcomes: list[Outcome | Unavailable] = []
        for batch, reply in zip(batches, replies, strict=True):
            try:
                outcomes.append(
                    reply if isinstance(reply, Unavailable) else self._outcome(batch, reply)
                )
            except Unavailable as error:
                outcomes.append(error)
        return outcomes

    def last_hashes(self, game_ids: Sequence[str]) -> list[bytes | None]:
        """None for a game that is gone, or whose server is away."""
        calls: list[ScriptCall] = [(id_, [keys.log(id_)], []) for id_ in game_ids]
        replies = self._database.run_each(_LAST_HASH, calls, durable=False)
        if replies and all(isinstance(reply, Unavailable) for reply in replies):
            raise replies[0]
        return [None if isinstance(reply, Unavailable) else reply for reply in replies]

    def _outcome(self, batch: Append, reply: list[Any]) -> Outcome:
        kind, detail = reply
        if kind == b"stored":
            return Stored()
        if kind == b"repeat":
            return Repeat(list(batch.receipts)[detail[0]], detail[1])
        if kind == b"conflict":
            return Conflict(from_stream(detail))
        entries = self.packs.read(batch.game_id, batch.head_seq, Conflict.MOST_ENTRIES)
        if [(entry.seq, entry.hash) for entry in entries] != [(batch.head_seq, batch.head_hash)]:
            return Conflict(entries)
        # Only a stream can grow.
        self.packs.unpack(batch.game_id)
        return self.append(batch)

    def _call(self, batch: Append) -> ScriptCall:
        game_id, changes, due_at = batch.game_id, batch.changes, batch.due_at
        names = [
            keys.log(game_id),
            keys.due(game_id),
            keys.summary(game_id),
            *(keys.receipt(game_id, request) for request in batch.receipts),
        ]
        args: list[str | int | bytes] = [
            game_id,
            batch.head_seq,
            batch.head_hash,
            b"" if due_at is None else due_at - YIELDING * batch.yields,
            b"" if due_at is None or not batch.due_soon else due_at,
            REMEMBERED_MS,
            changes.summary,
            self._origin,
            len(batch.entries),
            len(batch.receipts),
        ]
        for entry in batch.entries:
            args += entry.hash, entry.data
        args += batch.receipts.values()
        for sign, entries in (("-", changes.removed), ("+", changes.added)):
            for name, member in entries:
                names.append(keys.index(game_id, name))
                args += sign, member
        for owed in batch.owed:
            names.append(keys.outbox(game_id))
            args += owed
        return game_id, names, args

    def read(self, game_id: str, first: int, count: int = PAGE) -> list[Entry]:
        if not keys.is_id(game_id):
            return []
        if not self.packs.seems_packed(game_id):
            # A running game pays nothing for packing: it is read with no script.
            command = ("XRANGE", keys.log(game_id), first, "+", "COUNT", count)
            try:
                return from_stream(self._database.call(game_id, *command))
            except Unavailable as error:
                if not is_wrong_type(error.__cause__):
                    raise
        return self.packs.read(game_id, first, count)

    def whole(self, game_id: str, page: int = PAGE) -> Iterator[Entry]:
        first = 1
        while entries := self.read(game_id, first, page):
            yield from entries
            first = entries[-1].seq + 1

    def receipt(self, game_id: str, request: str) -> int | None:
        """A receipt is an acknowledgement, so one that is found waits for the replicas."""
        get = ("GET", keys.receipt(game_id, request))
        seq = self._database.call(game_id, *get) and self._database.write(game_id, *get)
        return None if seq is None else int(seq)

    def delete(self, game_id: str, filed: Collection[IndexEntry]) -> None:
        names = [keys.log(game_id), keys.draft(game_id), keys.summary(game_id)]
        names += keys.rematch(game_id), keys.review(game_id), keys.due(game_id)
        names += [keys.index(game_id, name) for name, _ in filed]
        members = [game_id, *(member for _, member in filed)]
        self._database.run(_DELETE, game_id, names, members, durable=False)
        self.packs.forget(game_id)
