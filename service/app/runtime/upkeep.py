"""What every process tells Redis every few seconds: its time, its metrics, and any chores."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from service.app.runtime.clock import Clock, SteadyClock
from service.app.runtime.reports import Reports, Role
from service.store.database import Unavailable
from service.store.due import DueTimes

logger = logging.getLogger(__name__)

EVERY_SECONDS = 2.0
_NOTABLE_LEAD_MS = 5000


class Upkeep:
    def __init__(
        self, due: DueTimes, clock: Clock, reports: Reports, chores: Sequence[Callable[[], None]]
    ) -> None:
        self._due = due
        self._clock = clock
        self._reports = reports
        self._chores = chores
        self._ahead = False

    def start(self, role: Role) -> None:
        self._reports.role = role
        with suppress(Unavailable):
            self._share_time()  # Before the first move, in case this machine's clock is behind.
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        self._reports.role = None
        self._send()

    def _run(self) -> None:
        with suppress(Unavailable):
            self._reports.forget_dead_processes()
        while self._reports.role:
            self._send()
            time.sleep(EVERY_SECONDS)

    def _send(self) -> None:
        # Each may need another shard of a Cluster.
        for chore in (*self._chores, self._share_time, self._reports.report):
            with suppress(Unavailable):
                chore()

    def _share_time(self) -> None:
        clock = self._clock
        if isinstance(clock, SteadyClock):
            clock.advance_to(self._due.latest_time(clock()))
            was_ahead, self._ahead = self._ahead, clock.lead_ms > _NOTABLE_LEAD_MS
            if self._ahead and not was_ahead:
                logger.warning(
                    "this machine's clock is %d s behind the games' time, which runs slow until "
                    "the two meet",
                    clock.lead_ms // 1000,
                )
