"""The RQ jobs. Their arguments hold no secret, and a job that is lost or run twice does no harm."""

import logging
import time
from contextvars import ContextVar

from service.app.catalog import indexes
from service.app.catalog.retention import Retention
from service.app.log.outbox import Outbox
from service.store.database import Unavailable
from workers.waker import Waker

logger = logging.getLogger(__name__)

DELETING_SECONDS = 0.05
"""How long bots and timeouts may wait behind a deletion. What is left is found again."""

# RQ calls a job by name, and these are how the job reaches its worker's caches.
waker: ContextVar[Waker] = ContextVar("waker")
retention: ContextVar[Retention] = ContextVar("retention")
outbox: ContextVar[Outbox] = ContextVar("outbox")


def wake(game_ids: list[str]) -> None:
    waker.get().wake(game_ids)


def carry_out(leases: list[tuple[str, str]]) -> None:
    outbox.get().carry_out([(partition, task) for partition, task in leases])


def delete(expired: list[tuple[str, str]]) -> None:
    stop_at = time.monotonic() + DELETING_SECONDS
    for index, member in expired:
        try:
            retention.get().delete((index, member))
        except Unavailable as error:
            logger.warning("game %s is not yet deleted: %s", indexes.game_id_of(member), error)
        else:
            logger.info("game %s is past its retention, and deleted", indexes.game_id_of(member))
        if time.monotonic() > stop_at:
            return
