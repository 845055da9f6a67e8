"""The RQ job of a review. One that is lost or run twice does no harm."""

import logging
from contextvars import ContextVar

from redis import RedisError
from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from service.app.coaching.reviews import Reviews
from service.store.database import Unavailable
from workers.coach.reviewing import reviewed

logger = logging.getLogger(__name__)

reviews: ContextVar[Reviews] = ContextVar("reviews")


def review(game_id: str) -> None:
    try:
        reviews.get().make(game_id, reviewed)
    except Unavailable as error:
        logger.warning("the review of game %s waits for its lease to end: %s", game_id, error)


class _BurstWorker(SimpleWorker):
    def subscribe(self) -> None:
        """RQ's remote commands are not used, and the least ACL has no channel for them."""


def work_off(queue: Queue, use_cases: Reviews) -> None:
    """Returns once the queue is empty, or out of reach."""
    reviews.set(use_cases)
    try:
        _BurstWorker([queue], serializer=JSONSerializer).work(burst=True, logging_level="WARNING")
    except RedisError as error:
        logger.warning("the queue of reviews cannot be reached: %s", error)
