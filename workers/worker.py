"""A worker process: its clock, and an RQ worker that runs jobs without forking."""

import logging
import time

import redis
from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from service.app.wiring import Service
from service.store.database import connect
from workers import jobs
from workers.clock import WorkerClock
from workers.waking import Waker

logger = logging.getLogger(__name__)

QUEUE = "cardtable"
_WORKER_TTL_SECONDS = 20
_RESTART_SECONDS = 0.5


def run(service: Service, queue_url: str) -> None:
    """Work until a signal says to stop."""
    jobs.waker.set(Waker(service))
    WorkerClock(service, _queue(queue_url)).start()
    # RQ raises the timeouts of the pool that it is given, so it gets one of its own.
    queue = _queue(queue_url)
    while True:
        worker = None
        try:
            worker = SimpleWorker(
                [queue], serializer=JSONSerializer, worker_ttl=_WORKER_TTL_SECONDS
            )
            worker.work(logging_level="WARNING")
        except redis.RedisError as error:
            logger.warning("the queue cannot be reached: %s", error)
        # RQ also returns when Redis goes away during a job, and then a new worker takes over.
        if worker and worker._shutdown_requested_date:
            return
        time.sleep(_RESTART_SECONDS)


def _queue(url: str) -> Queue:
    return Queue(QUEUE, connection=connect(url), serializer=JSONSerializer)
