"""An account's daily quota of stored events and idempotency keys.

A player pays for their own commands, and a table's maker for its bots and clocks. Each process
counts in memory and adds its counts to Redis every few seconds, so a move pays no round trip.
"""

from collections import Counter

from service.app.access.idempotency import owner_of
from service.app.access.rates import Rate
from service.app.errors import ErrorCode, OverLimit
from service.app.log.appended import Appended
from service.app.runtime.clock import Clock
from service.store.usage import Usage
from service.table.times import DAY

DAILY_QUOTA = 500_000


class Quota:
    def __init__(self, usage: Usage, clock: Clock, *, enabled: bool) -> None:
        self._usage = usage
        self._clock = clock
        self._enabled = enabled
        self._unsent: Counter[str] = Counter()
        self._day = 0
        self._used_up: set[str] = set()
        self._by_hand = Rate("commands from a player who has used up today's quota", 5, 100)

    def charge(self, appended: Appended) -> None:
        if not self._enabled:
            return
        for step in appended.steps:
            by, maker = step.record.by, step.table.setup.opened.host
            self._unsent[by.player if by.kind == "player" and by.player else maker] += 1
        self._unsent.update(map(owner_of, appended.requests))

    def is_used_up(self, player: str) -> bool:
        """As far as this process has heard."""
        return player in self._used_up and self._day == self._clock() // DAY

    def admit_command(self, player: str) -> None:
        """Past the quota a player can play on, at the pace of a person."""
        if self.is_used_up(player):
            self._by_hand.spend(player)

    def admit_table(self, player: str) -> None:
        day, into_day = divmod(self._clock(), DAY)
        if self._enabled and self._usage.of(day, player) >= DAILY_QUOTA:
            raise OverLimit(
                ErrorCode.QUOTA_USED_UP,
                f"You and your tables have stored {DAILY_QUOTA:,} events and keys today. You can "
                "make tables again from midnight UTC.",
                retry_after=(DAY - into_day) // 1000 + 1,
            )

    def send(self) -> None:
        """Counts that Redis does not take are dropped, which errs in the player's favour."""
        counts, self._unsent, day = self._unsent, Counter(), self._clock() // DAY
        if day != self._day:
            self._day, self._used_up = day, set()
        totals = self._usage.add(day, dict(counts))
        self._used_up |= {player for player, total in totals.items() if total >= DAILY_QUOTA}
