"""The clock of a worker: it claims the games and the tasks that are due, and hands them to RQ.

RQ's own scheduler works in whole seconds, which is too coarse for a bot's pause.
"""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from redis import RedisError
from rq import Queue

from service.app.catalog.retention import Retention
from service.app.runtime import metrics
from service.app.wiring import Service
from service.store.database import Unavailable
from workers import jobs
from workers.outbox import OutboxClock

logger = logging.getLogger(__name__)

LEASE_MS = 2_000
LOOK_EVERY_MS = 500
ALIVE_MS = 3_000
BATCH = 32
JOB_TIMEOUT_SECONDS = 30
SWEEP_EVERY_MS = 60_000
_QUEUE_POLL_SECONDS = 0.003


class WorkerClock:
    def __init__(self, service: Service, queue: Queue, retention: Retention) -> None:
        self._service = service
        self._queue = queue
        self._due: dict[str, int] = {}
        self._lock = threading.Lock()
        self._outbox = OutboxClock(service.store.outboxes)
        self._sooner = threading.Event()
        self._looked_at = 0
        self._retention = retention
        self._sweep_at = 0
        self._depth = 0
        self._running = True
        service.meter.gauges[metrics.QUEUE_DEPTH] = lambda: self._depth

    def start(self) -> None:
        follow = self._service.store.wakeups.follow_due_times
        threading.Thread(target=follow, args=(self._note, self._note_task), daemon=True).start()
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        """A worker that is leaving claims no more games."""
        self._running = False

    def _note(self, partition: str, at: int) -> None:
        with self._lock:
            if at < self._due.get(partition, at + 1):
                self._due[partition] = at
                self._sooner.set()

    def _note_task(self, partition: str, at: int) -> None:
        if self._outbox.note(partition, at):
            self._sooner.set()

    def _run(self) -> None:
        failing = False
        while self._running:
            try:
                self._sooner.clear()
                self._sooner.wait(self._tick())
            except Exception as error:
                # Whatever it was: a worker without its clock would look well and do nothing.
                if not failing:
                    expected = isinstance(error, Unavailable | RedisError)
                    logger.warning("the clock stands still: %s", error, exc_info=not expected)
                failing = True
                time.sleep(LOOK_EVERY_MS / 1000)
            else:
                if failing:
                    logger.info("the clock runs again")
                failing = False

    def _tick(self) -> float:
        """Returns the seconds until there is more to do."""
        now = self._service.clock()
        if not 0 <= now - self._looked_at < LOOK_EVERY_MS:
            self._look(now)
        with self._lock:
            times = sorted((at, partition) for partition, at in self._due.items())
        next_at = min(self._looked_at + LOOK_EVERY_MS, *(at for at, _ in times[:1]), now + 1000)
        if (next_at := int(min(next_at, self._outbox.next_at()))) > now:
            return (next_at - now) / 1000
        if self._queue.count:
            # What falls due meanwhile joins the next batch, and no lease runs out in the queue.
            time.sleep(_QUEUE_POLL_SECONDS)
            return 0
        if partitions := [partition for at, partition in times if at <= now]:
            self._wake(partitions, now)
        # Behind the games, but in the same turn, so that busy bots cannot starve the outbox.
        if leases := self._outbox.claim(now, now + LEASE_MS):
            self._enqueue(jobs.carry_out, leases)
        return 0

    def _enqueue(self, job: Callable[..., None], subjects: Sequence[object]) -> None:
        self._queue.enqueue(
            job, subjects, job_timeout=JOB_TIMEOUT_SECONDS, result_ttl=0, failure_ttl=60
        )

    def _look(self, now: int) -> None:
        due = self._service.store.due
        for partition, at in due.earliest().items():
            self._note(partition, at)
        self._outbox.look()
        self._depth = self._queue.count
        self._looked_at = now
        # This comes after the queue has answered, since a worker without its queue is out too.
        self._service.outages.beat()
        self._service.outages.wake_affected()
        # One shard of a Cluster may be down or full, and the games on the others go on.
        with suppress(Unavailable):
            due.report_alive(ALIVE_MS)
        with suppress(Unavailable):
            self._sweep(now)

    def _sweep(self, now: int) -> None:
        """While there is something to delete, each look queues one short job."""
        if now < self._sweep_at or self._depth > 1:
            return
        if expired := self._retention.expired(BATCH):
            self._enqueue(jobs.delete, expired)
        else:
            self._sweep_at = now + SWEEP_EVERY_MS

    def _wake(self, partitions: list[str], now: int) -> None:
        """A partition that cannot be reached waits for the next look."""
        with self._lock:
            for partition in partitions:
                del self._due[partition]
        share = BATCH // len(partitions)
        claimed = self._service.store.due.claim(
            partitions, now, now + LEASE_MS, 2 * share, share // 2
        )
        for partition, at in claimed.next_due.items():
            self._note(partition, at)
        for games in filter(None, (claimed.prompt, claimed.yielding)):
            self._enqueue(jobs.wake, games)
