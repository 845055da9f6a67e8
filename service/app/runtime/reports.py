"""Adding up the metrics of all processes in Redis, so that any API process can show them."""

import threading
from collections import Counter
from typing import Literal

import msgspec
from msgspec import Struct

from service.app.runtime import metrics
from service.app.runtime.clock import Clock
from service.app.runtime.metrics import Meter, Series
from service.store.store import Store

Role = Literal["api", "worker"]
ROLES: tuple[Role, ...] = ("api", "worker")

_GONE_MS = 10_000
_FORGOTTEN_MS = 24 * 60 * 60 * 1000


class _Report(Struct):
    at: int
    role: str | None
    gauges: dict[str, int]


class Reports:
    def __init__(self, store: Store, meter: Meter, clock: Clock) -> None:
        self._store = store
        self._meter = meter
        self._clock = clock
        self.role: Role | None = None
        """None unless the process is serving."""
        self._lock = threading.Lock()
        self._batch = 0
        self._sent: dict[Series, float] = {}
        self._sending: dict[Series, float] | None = None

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
        totals = {tuple(k.split("|")): v for k, v in self._store.metrics.totals().items()}
        self.forget_dead_processes()
        now = self._clock()
        reports = [r for r in self._reports().values() if r.role and now - r.at < _GONE_MS]
        roles = Counter(report.role for report in reports)
        totals |= {(metrics.PROCESSES.name, role): roles[role] for role in ROLES}
        # Every worker looks at the same queue.
        for metric, combine in ((metrics.OPEN_STREAMS, sum), (metrics.QUEUE_DEPTH, max)):
            totals[(metric.name,)] = combine([0, *(r.gauges.get(metric.name, 0) for r in reports)])
        totals[(metrics.OVERDUE_GAMES.name,)] = self._store.due.overdue(now)
        totals[(metrics.OUTBOX_BACKLOG.name,)] = self._store.outboxes.size()
        return totals

    def _send(self, counts: dict[Series, float]) -> None:
        """A batch that may not have arrived is sent again as it was, and Redis knows its number."""
        added = {
            "|".join(series): count - self._sent.get(series, 0)
            for series, count in counts.items()
            if count != self._sent.get(series)
        }
        gauges = {metric.name: read() for metric, read in self._meter.gauges.items()}
        report = msgspec.json.encode(_Report(self._clock(), self.role, gauges))
        self._store.metrics.add(self._batch, added, report)
        self._sent, self._sending = counts, None

    def forget_dead_processes(self) -> None:
        now, reports = self._clock(), self._reports()
        self._store.metrics.forget([p for p, r in reports.items() if now - r.at > _FORGOTTEN_MS])

    def _reports(self) -> dict[str, _Report]:
        found = self._store.metrics.reports()
        return {process: msgspec.json.decode(data, type=_Report) for process, data in found.items()}
