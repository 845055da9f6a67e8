"""Each account's fair share of a worker. A table counts towards the account that made it."""

import time

from service.app.access.quota import Quota
from service.app.log.writer import DUE_SOON_MS, Due
from service.app.runtime.clock import Clock
from service.table.state import Table

SHARE = 0.1
"""Of a worker's time. An account may use more, but its tables then yield to all others."""
SLOWED_MS = 1000
"""Between two commands at all of an account's tables of bots alone, once its quota is used up."""

_BURST_SECONDS = 1.0
_APPEND_SECONDS = 0.0005
_MOST_ACCOUNTS = 10_000


class Shares:
    def __init__(self, quota: Quota, clock: Clock) -> None:
        self._quota = quota
        self._clock = clock
        self._paid_off_at: dict[str, float] = {}
        self._slowed_until: dict[str, int] = {}

    def charge(self, table: Table, seconds: float) -> None:
        """The debt is capped, since time that nobody else wanted should not count for long."""
        account, now = table.setup.opened.host, time.monotonic()
        if len(self._paid_off_at) > _MOST_ACCOUNTS:
            self._paid_off_at = {id_: at for id_, at in self._paid_off_at.items() if at > now}
        paid_off_at = max(self._paid_off_at.get(account, now), now)
        owed = (seconds + _APPEND_SECONDS) / SHARE
        self._paid_off_at[account] = min(paid_off_at + owed, now + 2 * _BURST_SECONDS)

    def is_slowed(self, table: Table) -> bool:
        return (
            self._quota.is_used_up(table.setup.opened.host)
            and table.round is not None
            and not any(seat.present for seat in table.seats)
        )

    def pace(self, table: Table, due_at: int) -> Due:
        account, now = table.setup.opened.host, self._clock()
        if self.is_slowed(table):
            self._slowed_until = {id_: at for id_, at in self._slowed_until.items() if at > now}
            turn = self._slowed_until[account] = self._slowed_until.get(account, now) + SLOWED_MS
            return Due(max(due_at, turn))
        in_debt = self._paid_off_at.get(account, 0) > time.monotonic() + _BURST_SECONDS
        return Due(due_at, yields=in_debt and due_at < now + DUE_SOON_MS)
