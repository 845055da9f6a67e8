"""Limits on how often something may be done. Each process counts for itself."""

import math
import time

from service.app.errors import ErrorCode, OverLimit

_MOST_BUCKETS = 50_000


class Rate:
    """A token bucket for each name, kept as the time at which it will be full again."""

    def __init__(self, what: str, a_second: float, burst: int) -> None:
        self._what = what
        self._interval = 1 / a_second
        self._allowance = burst / a_second
        self._full_at: dict[str, float] = {}

    def spend(self, name: str, cost: int = 1) -> None:
        now = time.monotonic()
        full_at = self._full_after(name, cost, now)
        if (excess := full_at - now - self._allowance) > 0:
            raise OverLimit(ErrorCode.RATE_LIMITED, f"Too many {self._what}.", math.ceil(excess))
        self._keep(name, full_at)

    def owe(self, name: str, cost: float) -> None:
        """For a cost that is known only afterwards. Nothing can be spent until it is paid off."""
        self._keep(name, self._full_after(name, cost, time.monotonic()))

    def _full_after(self, name: str, cost: float, now: float) -> float:
        return max(self._full_at.get(name, now), now) + cost * self._interval

    def _keep(self, name: str, full_at: float) -> None:
        if len(self._full_at) >= _MOST_BUCKETS:
            fullest = sorted(self._full_at.items(), key=lambda item: -item[1])
            self._full_at = dict(fullest[: _MOST_BUCKETS // 2])
        self._full_at[name] = full_at

    def refund(self, name: str) -> None:
        if name in self._full_at:
            self._full_at[name] -= self._interval
