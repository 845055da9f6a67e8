"""The time, as the core wants it."""

import time
from collections.abc import Callable

Clock = Callable[[], int]

_PACE_WHILE_AHEAD = 0.95


def wall_clock() -> int:
    """Unix milliseconds."""
    return time.time_ns() // 1_000_000


class SteadyClock:
    """The wall clock, except that it never goes back. Deadlines are stored times, so a step back
    would freeze every game for as long. Instead this runs a little slow until the two meet again.
    """

    def __init__(self, wall: Clock = wall_clock) -> None:
        self._wall = wall
        self._anchor = (wall(), time.monotonic())

    def __call__(self) -> int:
        (at, ticks), wall, now = self._anchor, self._wall(), time.monotonic()
        steady = at + int((now - ticks) * 1000 * _PACE_WHILE_AHEAD)
        if wall > steady:
            self._anchor = (wall, now)
        return max(wall, steady)

    def advance_to(self, at: int) -> None:
        """For a time that another process, or an earlier one, has already reached."""
        if at > self():
            self._anchor = (at, time.monotonic())

    @property
    def lead_ms(self) -> int:
        return self() - self._wall()
