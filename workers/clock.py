"""The clock of a worker: it claims the games that are due, and hands them to RQ.

RQ's own scheduler works in whole seconds, which is too coarse for a bot's pause.
"""

import logging
import threading
import time

from redis import RedisError
from rq import Queue

from service.app.wiring import Service
from service.store.database import Unavailable
from workers import jobs

logger = logging.getLogger(__name__)

LEASE_MS = 2_000
LOOK_EVERY_MS = 500
ALIVE_MS = 3_000
BATCH = 32
JOB_SECONDS = 30
_QUEUE_POLL_SECONDS = 0.003


class WorkerClock:
    def __init__(self, service: Service, queue: Queue) -> None:
        self._service = service
        self._queue = queue
        self._due: dict[str, int] = {}
        self._lock = threading.Lock()
        self._news = threading.Event()
        self._looked_at = 0

    def start(self) -> None:
        news = self._service.store.news
        threading.Thread(target=news.follow_due_times, args=(self._note,), daemon=True).start()
        threading.Thread(target=self._run, daemon=True).start()

    def _note(self, partition: str, at: int) -> None:
        with self._lock:
            if at < self._due.get(partition, at + 1):
                self._due[partition] = at
                self._news.set()

    def _run(self) -> None:
        while True:
            try:
                self._news.clear()
                self._news.wait(self._tick())
            except (Unavailable, RedisError) as error:
                logger.warning("the clock cannot reach Redis: %s", error)
                time.sleep(LOOK_EVERY_MS / 1000)

    def _tick(self) -> float:
        """Returns the seconds until there is more to do."""
        now = self._service.clock()
        if not 0 <= now - self._looked_at < LOOK_EVERY_MS:
            self._look(now)
        with self._lock:
            times = sorted((at, partition) for partition, at in self._due.items())
        next_at = min(self._looked_at + LOOK_EVERY_MS, *(at for at, _ in times[:1]), now + 1000)
        if next_at > now:
            return (next_at - now) / 1000
        if self._queue.count:
            # What falls due meanwhile joins the next batch, and no lease runs out in the queue.
            time.sleep(_QUEUE_POLL_SECONDS)
        elif games := self._claim([partition for at, partition in times if at <= now], now):
            self._queue.enqueue(
                jobs.wake, games, job_timeout=JOB_SECONDS, result_ttl=0, failure_ttl=60
            )
        return 0

    def _look(self, now: int) -> None:
        due = self._service.store.due
        for partition, at in due.earliest().items():
            self._note(partition, at)
        self._looked_at = now
        due.report_alive(ALIVE_MS)

    def _claim(self, partitions: list[str], now: int) -> list[str]:
        games: list[str] = []
        for partition in partitions:
            if len(games) == BATCH:
                break
            with self._lock:
                del self._due[partition]
            claimed, following = self._service.store.due.claim(
                partition, now, now + LEASE_MS, BATCH - len(games)
            )
            games += claimed
            if following is not None:
                self._note(partition, following)
        return games
