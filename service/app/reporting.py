"""Adding up the metrics of all processes in Redis, so that any API process can show them."""

import threading
import time
from collections import Counter
from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct

from service.app import metrics
from service.app.clock import Clock
from service.app.metrics import Meter, Series
from service.store.database import Unavailable
from service.store.store import Store

Role = Literal["api", "worker"]
ROLES: tuple[Role, ...] = ("api", "worker")

REPORT_SECONDS = 2.0
_GONE_MS = 10_000
_FORGOTTEN_MS = 24 * 60 * 60 * 1000


class _Report(Struct):
    at: int
    role: str | None
    gauges: dict[str, int]


class Reporting:
    def __init__(self, store: Store, meter: Meter, clock: Clock) -> None:
        self._store = store
        self._meter = meter
        self._clock = clock
        self._role: Role | None = None
        self._lock = threading.Lock()
        self._batch = 0
        self._sent: dict[Series, float] = {}
        self._sending: dict[Series, float] | None = None

    def start(self, role: Role) -> None:
        self._role = role
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        self._role = None
        with suppress(Unavailable):
            self.report()

    def report(self) -> None:
        with self._lock:
            if self._sending is not None:
                self._send(self._sending)
            self._batch += 1
            self._sending = self._meter.counts.copy()
            self._send(self._sending)

    def totals(self) -> dict[Series, float]:
        """This process's counts are up to date, and the others' at most one report old."""
        self.report()
        totals = {tuple(k.split("|")): v for k, v in self._store.tallies.totals().items()}
        reports = self._live_reports()
        roles = Counter(report.role for report in reports)
        totals |= {(metrics.PROCESSES.name, role): roles[role] for role in ROLES}
        # Every worker looks at the same queue.
        for metric, combine in ((metrics.OPEN_STREAMS, sum), (metrics.QUEUE_DEPTH, max)):
            totals[(metric.name,)] = combine([0, *(r.gauges.get(metric.name, 0) for r in reports)])
        totals[(metrics.OVERDUE_GAMES.name,)] = self._store.due.overdue(self._clock())
        return totals

    def _send(self, counts: dict[Series, float]) -> None:
        """A batch that may not have arrived is sent again as it was, and Redis knows its number."""
        added = {
            "|".join(series): count - self._sent.get(series, 0)
            for series, count in counts.items()
            if count != self._sent.get(series)
        }
        gauges = {metric.name: read() for metric, read in self._meter.gauges.items()}
        report = msgspec.json.encode(_Report(self._clock(), self._role, gauges))
        self._store.tallies.add(self._batch, added, report)
        self._sent, self._sending = counts, None

    def _live_reports(self) -> list[_Report]:
        tallies, now = self._store.tallies, self._clock()
        found = {p: msgspec.json.decode(r, type=_Report) for p, r in tallies.reports().items()}
        tallies.forget([p for p, report in found.items() if now - report.at > _FORGOTTEN_MS])
        return [report for report in found.values() if report.role and now - report.at < _GONE_MS]

    def _run(self) -> None:
        with suppress(Unavailable):
            self._live_reports()  # Where nobody asks for metrics, this alone forgets the dead.
        while self._role:
            with suppress(Unavailable):
                self.report()
            time.sleep(REPORT_SECONDS)
