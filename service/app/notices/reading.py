"""Reading a player's notices: a page, a long poll or a stream, on any transport.

A cursor is the id of a notice. The start of a player's stream has the cursor `0-TIME`, which holds
for as long as a notice that came after that time would be kept.
"""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from msgspec import Struct

from service.app.access.bot_accounts import BotAccounts
from service.app.access.gate import Visitor
from service.app.access.limits import Limits
from service.app.access.players import Caller, Players
from service.app.notices import notice
from service.app.notices.notice import Notice
from service.app.notices.waiters import Waiters
from service.app.runtime.clock import Clock
from service.app.streaming.views import MOST_WAIT_SECONDS
from service.app.streaming.watches import HEARTBEAT_SECONDS
from service.games.errors import Invalid
from service.store.database import Unavailable
from service.store.notices import KEPT_MS, Inboxes
from service.table.times import timestamp

CURSOR = "^(now|[0-9]{1,15}-[0-9]{1,15})$"
PAGE = 200

_START = "0-"
_RETRY_SECONDS = 0.5


class NoticePage(Struct, frozen=True):
    """Notices, oldest first. `next` is the `after` to send next."""

    notices: list[Notice]
    next: str


class Delivered(NamedTuple):
    id: str
    data: bytes
    """The notice, as a JSON object."""


@dataclass(frozen=True)
class NoticeStream:
    cursor: str
    """Where it starts, for a reader who must reconnect before its first notice."""
    batches: Iterator[list[Delivered]]
    """An empty batch is a heartbeat. It ends at shutdown, and when the token is revoked."""
    close: Callable[[], None]
    """Gives back its place among the open streams. Call it once."""


class Notices:
    def __init__(
        self,
        inboxes: Inboxes,
        waiters: Waiters,
        players: Players,
        bots: BotAccounts,
        limits: Limits,
        clock: Clock,
    ) -> None:
        self._inboxes = inboxes
        self._waiters = waiters
        self._players = players
        self._bots = bots
        self._limits = limits
        self._clock = clock

    def page(self, visitor: Visitor, after: str | None, wait: float) -> NoticePage:
        """A long poll counts as a stream while it waits."""
        caller = visitor.player
        cursor = self._cursor(caller.id, after)
        self._bots.listening(caller)
        found = self._after(caller.id, cursor)
        if not found and wait:
            release = self._limits.hold(caller.id, visitor.address)
            try:
                found = self._await(caller, cursor, min(wait, MOST_WAIT_SECONDS))
            finally:
                release()
        return NoticePage(found, found[-1].id if found else cursor)

    def follow(self, visitor: Visitor, after: str | None) -> NoticeStream:
        """Raises `Invalid` if `after` is no cursor."""
        caller = visitor.player
        cursor = self._cursor(caller.id, after)
        self._bots.listening(caller)
        release = self._limits.hold(caller.id, visitor.address)
        return NoticeStream(cursor, self._batches(caller, cursor), release)

    def _await(self, caller: Caller, cursor: str, seconds: float) -> list[Notice]:
        give_up = time.monotonic() + seconds
        with self._waiters.waiting(caller.id, cursor) as waiter:
            while True:
                waiter.wakeup.clear()
                self._players.require_valid(caller)
                found, left = self._after(caller.id, cursor), give_up - time.monotonic()
                if found or left <= 0 or self._waiters.closing:
                    return found
                waiter.wakeup.wait(
                    min(left, HEARTBEAT_SECONDS) if caller.account == "bot" else left
                )
                self._bots.listening(caller)

    def _batches(self, caller: Caller, cursor: str) -> Iterator[list[Delivered]]:
        """It pulls at the reader's own pace, and an idle reader costs only its token's check."""
        with self._waiters.waiting(caller.id, cursor) as waiter:
            beat_at, retry = time.monotonic() + HEARTBEAT_SECONDS, _RETRY_SECONDS
            waiter.wakeup.set()
            while not self._waiters.closing:
                if not waiter.wakeup.wait(max(0, beat_at - time.monotonic())):
                    found = []
                    with suppress(Unavailable):
                        if not self._players.still_valid(caller):
                            return
                else:
                    waiter.wakeup.clear()
                    try:
                        if not self._players.still_valid(caller):
                            return
                        found, retry = self._after(caller.id, waiter.cursor), _RETRY_SECONDS
                    except Unavailable:
                        waiter.wakeup.wait(retry)
                        waiter.wakeup.set()
                        found, retry = [], min(2 * retry, HEARTBEAT_SECONDS / 2)
                if found:
                    waiter.cursor = found[-1].id
                if len(found) >= PAGE:
                    waiter.wakeup.set()
                if found or time.monotonic() >= beat_at:
                    yield [Delivered(each.id, msgspec.json.encode(each)) for each in found]
                    beat_at = time.monotonic() + HEARTBEAT_SECONDS
                    self._bots.listening(caller)

    def _cursor(self, player: str, after: str | None) -> str:
        if after is None:
            return self._oldest(player)
        if not re.fullmatch(CURSOR, after):
            raise Invalid("after", "Must be `now`, or the id of a notice.")
        if after != "now":
            return after
        start = f"{_START}{self._clock()}"
        return self._inboxes.last_ids([player])[0] or start

    def _oldest(self, player: str) -> str:
        start = f"{_START}{self._clock()}"
        first = self._inboxes.read(player, None, 1)
        return (first and first[0].previous) or start

    def _after(self, player: str, cursor: str) -> list[Notice]:
        kept = self._inboxes.read(player, cursor, PAGE + 1)
        if kept and kept[0].id == cursor:
            return [notice.shown(each) for each in kept[1:]]
        previous = kept[0].previous if kept else ""
        if cursor == previous or (not previous and self._is_fresh_start(cursor)):
            return [notice.shown(each) for each in kept[:PAGE]]
        # It was dropped, has expired, or was lost in a failover.
        oldest = self._oldest(player)
        reset = Notice(oldest, timestamp(self._clock()), "reset", None, None)
        return [reset, *map(notice.shown, self._inboxes.read(player, None, PAGE))]

    def _is_fresh_start(self, cursor: str) -> bool:
        return cursor.startswith(_START) and self._clock() - int(cursor[len(_START) :]) < KEPT_MS
