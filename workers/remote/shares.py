"""Sharing a bot among its hosts. A server limits the account as a whole, whoever invited it."""

import threading
import time
from collections import Counter
from collections.abc import Iterable


class _Budget:
    """A token bucket for each host, kept as the time at which it will be full again."""

    def __init__(self, a_second: float, burst: int) -> None:
        self._interval = 1 / a_second
        self._allowance = burst / a_second
        self._full_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def spend(self, host: str) -> float:
        """The seconds until the host's debt is paid."""
        with self._lock:
            now = time.monotonic()
            if host not in self._full_at:
                self._full_at = {each: at for each, at in self._full_at.items() if at > now}
            self._full_at[host] = max(self._full_at.get(host, now), now) + self._interval
            return max(0, self._full_at[host] - now - self._allowance)


class Shares:
    """One host gets at most half of the account's rate of requests, and of its daily quota."""

    def __init__(self) -> None:
        self._requests = _Budget(100, 1_000)
        self._commands = _Budget(0.5, 25_000)

    def spend(self, host: str, *, command: bool, alone: bool) -> float:
        """The seconds to wait after a request. A host who is `alone` keeps nobody waiting."""
        return max(
            0 if alone else self._requests.spend(host),
            self._commands.spend(host) if command else 0,
        )


def host_over_share(hosts: Iterable[str], inviter: str, most_tables: int) -> str | None:
    """Of the hosts of all seats, the one who must give a seat up for the inviter's table. Each
    keeps a quarter, so that strangers cannot end the games of a host who has only a few.
    """
    seats = Counter(hosts)
    for host, count in seats.most_common(1):
        if count > max(most_tables // 4, seats[inviter] + 1):
            return host
    return None
