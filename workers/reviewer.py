"""The thread of a worker that has reviews made, one at a time.

A review takes seconds, so it must share neither the worker's queue nor its interpreter's lock with
the clocks and the bots. It is a job in a queue of its own, and for each this thread starts a
process that works that queue off and ends. So nothing is held while nobody asks.
"""

import logging
import subprocess
import sys
import threading
import time
from contextlib import suppress

import msgspec
from redis import RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from service.app.coaching.reviews import LEASE_MS, Reviews
from service.store.database import Unavailable
from service.store.queue import connect

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 1
JOB_TIMEOUT_SECONDS = 300
_QUEUE = "cardtable-reviews"
_PROCESS = "service.cli.review_process"


class Settings(msgspec.Struct, frozen=True):
    """Given to the process on its input, since a URL may hold a password."""

    redis_url: str
    wait_for_replicas: int
    queue_url: str
    log_level: str


def queue_of(settings: Settings) -> Queue:
    return Queue(_QUEUE, connection=connect(settings.queue_url), serializer=JSONSerializer)


def start(reviews: Reviews, settings: Settings) -> None:
    """The thread may be cut off at any moment, and its process then ends too."""
    threading.Thread(target=_run, args=(reviews, settings), daemon=True).start()


def _run(reviews: Reviews, settings: Settings) -> None:
    queue = queue_of(settings)
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        try:
            while game_id := reviews.claim():
                queue.enqueue(
                    "workers.review_job.review",
                    game_id,
                    job_timeout=JOB_TIMEOUT_SECONDS,
                    ttl=JOB_TIMEOUT_SECONDS,
                    result_ttl=0,
                    failure_ttl=60,
                )
                _work_off(game_id, reviews, settings)
        except (Unavailable, RedisError) as error:
            logger.debug("reviews wait for Redis: %s", error)  # The clock has warned of it.
        except Exception:
            logger.exception("a review could not be started")


def _work_off(game_id: str, reviews: Reviews, settings: Settings) -> None:
    """Holds the game's lease for as long as the process lives."""
    command = [sys.executable, "-P", "-m", _PROCESS]
    give_up_at = time.monotonic() + 2 * JOB_TIMEOUT_SECONDS
    with subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0) as process:
        assert process.stdin is not None
        process.stdin.write(msgspec.json.encode(settings) + b"\n")
        while process.poll() is None and time.monotonic() < give_up_at:
            with suppress(Unavailable):
                reviews.renew(game_id)
            with suppress(subprocess.TimeoutExpired):
                process.wait(LEASE_MS / 5000)
        process.kill()
    if process.returncode:
        logger.warning("the review of game %s ended with status %d", game_id, process.returncode)
