"""What is measured. A process counts in its own memory, so that a move pays for no round trip."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from service.table import schedule
from service.table.decide import Step
from service.table.state import Table

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 60.0)
BOUNDS = (*map(str, BUCKETS), "+Inf")
SUM = "sum"

Series = tuple[str, ...]
"""A metric's name and its label values. A histogram's ends with one of `BOUNDS`, or with `SUM`."""


@dataclass(frozen=True)
class Metric:
    name: str
    help: str
    labels: tuple[str, ...] = ()


MOVES = Metric("moves", "Moves stored.", ("game", "by"))
CONFLICTS = Metric("conflicts", "Appends that another writer came before.")
LOST_HISTORIES = Metric("lost_histories", "Times that Redis had lost events which a process knew.")
REQUESTS = Metric("requests", "Requests answered.", ("method", "route", "status"))
PACKINGS = Metric("packings", "Logs that were packed, or refused as unsound.", ("outcome",))
COUNTERS = (MOVES, CONFLICTS, LOST_HISTORIES, REQUESTS, PACKINGS)

LATENCY = Metric(
    "request_seconds", "Time until an answer starts, long polls left out.", ("method", "route")
)
LATENESS = Metric("timer_lateness_seconds", "Time from being due to being stored.", ("by",))
HISTOGRAMS = (LATENCY, LATENESS)

OPEN_STREAMS = Metric("open_streams", "Streams and long polls that are open.")
QUEUE_DEPTH = Metric("queue_depth", "Jobs that wait in the RQ queue.")
OVERDUE_GAMES = Metric("overdue_games", "Games that are due, and that no worker has claimed.")
OUTBOX_BACKLOG = Metric("outbox_backlog", "Tasks that are owed after an append, and not yet done.")
PROCESSES = Metric("processes", "Processes that have reported lately.", ("role",))
GAUGES = (OPEN_STREAMS, QUEUE_DEPTH, OVERDUE_GAMES, OUTBOX_BACKLOG, PROCESSES)


class Meter:
    def __init__(self) -> None:
        self.counts: dict[Series, float] = defaultdict(float)
        self.gauges: dict[Metric, Callable[[], int]] = {}

    def count(self, metric: Metric, *labels: str) -> None:
        self.counts[metric.name, *labels] += 1

    def time(self, metric: Metric, seconds: float, *labels: str) -> None:
        self.counts[metric.name, *labels, BOUNDS[bisect_left(BUCKETS, seconds)]] += 1
        self.counts[metric.name, *labels, SUM] += seconds

    def stored(self, before: Table | None, steps: Sequence[Step], now: int) -> None:
        if before is None or not steps:
            return
        game, first = before.game, steps[0].record.by.kind
        for step in steps:
            if type(step.record.action) in game.moves and step.record.by.kind != "clock":
                self.count(MOVES, game.name, step.record.by.kind)
        if first != "player" and (due_at := schedule.due(before)) is not None:
            self.time(LATENESS, max(0, now - due_at) / 1000, first)
