"""A worker process: its clock, and an RQ worker that runs jobs without forking."""

import logging
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from types import FrameType

import redis
from rq import Queue, SimpleWorker
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer

from service.app.catalog.packing import Packing
from service.app.catalog.retention import Retention
from service.app.runtime.gc_settings import tune_gc
from service.app.wiring import Service
from service.store.queue import connect
from workers import jobs, packer, reviewer
from workers.clock import WorkerClock
from workers.waker import Waker

logger = logging.getLogger(__name__)

QUEUE = "cardtable"
STOP_SECONDS = 3
_WORKER_TTL_SECONDS = 20
_RESTART_SECONDS = 0.5


class _QueueWorker(SimpleWorker):
    """Changes only public names of RQ's. tests/faults/test_worker.py checks what each is for."""

    max_connection_wait_time = 1
    """RQ would pause for up to a minute between tries, and the games with it."""

    shift: "_Shift"

    def subscribe(self) -> None:
        """RQ's remote commands are not used, and their thread would outlive each outage."""

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        """RQ's own handler needs Redis, and would end this worker but not the shift."""
        self.shift.end(signum, frame)

    def execute_job(self, job: Job, queue: Queue) -> None:
        super().execute_job(job, queue)
        if self.shift.over:
            raise StopRequested


class _Shift:
    """Runs one RQ worker after another: each ends when Redis goes away during a job."""

    def __init__(self, queue: Queue, clock: WorkerClock) -> None:
        self._queue = queue
        self._clock = clock
        self._worker: _QueueWorker | None = None
        self.over = False

    def work(self) -> None:
        while not self.over:
            try:
                self._worker = _QueueWorker(
                    [self._queue], serializer=JSONSerializer, worker_ttl=_WORKER_TTL_SECONDS
                )
                self._worker.shift = self
                self._worker.work(logging_level="WARNING")
            except redis.RedisError as error:
                logger.warning("the queue cannot be reached: %s", error)
            if not self.over:
                time.sleep(_RESTART_SECONDS)

    def end(self, _number: int, _frame: FrameType | None) -> None:
        if self.over:
            return
        self.over = True
        self._clock.stop()
        # Leaving tidily needs Redis. Leaving at any other moment costs a game only its lease.
        deadline = threading.Timer(STOP_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        # A job that has begun runs to its end, and the worker stops after it.
        if self._worker is None or self._worker.get_state() != "busy":
            raise StopRequested


def run(
    service: Service,
    queue_url: str,
    retention_days: float | None,
    pack_after_days: float | None,
    reviewing: reviewer.Settings,
) -> None:
    """Work until a signal says to stop."""
    retention = Retention(service.store, service.reader, service.clock, retention_days)
    tune_gc()
    # Otherwise each of the clock's round trips would wait 5 ms for a job to let go of the GIL.
    sys.setswitchinterval(0.001)
    jobs.waker.set(Waker(service))
    jobs.retention.set(retention)
    jobs.outbox.set(service.outbox)
    clock = WorkerClock(service, _queue(queue_url), retention)
    # RQ raises the timeouts of the pool that it is given, so it gets one of its own.
    shift = _Shift(_queue(queue_url), clock)
    with suppress(StopRequested):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, shift.end)
        service.start("worker")
        clock.start()
        reviewer.start(service.reviews, reviewing)
        if pack_after_days is not None:
            packer.start(Packing(service.store, service.clock, service.meter, pack_after_days))
        shift.work()
    service.stop()


def _queue(url: str) -> Queue:
    return Queue(QUEUE, connection=connect(url), serializer=JSONSerializer)
