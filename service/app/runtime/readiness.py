"""Whether games can be played now, and if not, why."""

import logging

from service.app.errors import ErrorCode, NewerVersion, NotReady
from service.store import keys
from service.store.database import Database
from service.store.outage import FULL, Cause, Unavailable
from service.store.store import Store

logger = logging.getLogger(__name__)

# Anyone may read these, so they name no host and quote no error. The log does.
_EXPLANATIONS = {
    Cause.UNREACHABLE: "Redis cannot be reached.",
    Cause.LOADING: "Redis is loading its data.",
    Cause.MEMORY_FULL: "Redis's memory is full.",
    Cause.DISK_FULL: "Redis's disk is full.",
    Cause.CANNOT_SAVE: "Redis cannot write to its disk, which may be full.",
    Cause.NOT_PRIMARY: "Redis is a replica, and takes no writes.",
    Cause.TOO_FEW_REPLICAS: "Redis has too few replicas to take a write.",
    Cause.DENIED: "Redis refuses this server's user.",
    Cause.OTHER: "The server cannot reach its storage, or that is full.",
}
_NEARLY_FULL = "Redis's memory is nearly full, so new games are refused."


class Readiness:
    def __init__(self, store: Store) -> None:
        self._store = store

    def warnings(self) -> list[str]:
        """What stops only some games. Raises `NotReady` for what stops them all.

        A load balancer that took every node out for a warning would stop the other games too.
        """
        database = self._store.database
        try:
            # This comes first, because a worker that cannot write looks absent.
            database.require_writable(keys.HOME)
            found = [_warning(database, partition) for partition in database.shards()]
            worker_alive = self._store.due.worker_alive()
        except Unavailable as error:
            if error.cause not in FULL:
                logger.warning("unavailable: %s", error)
            raise NotReady(ErrorCode.UNAVAILABLE, explanation(error)) from error
        warnings = list(dict.fromkeys(filter(None, found)))
        if not worker_alive:
            detail = "No worker is running, so bots and clocks stand still."
            raise NotReady(ErrorCode.NO_WORKER, " ".join([detail, *warnings]))
        return warnings


def explanation(error: Unavailable) -> str:
    if isinstance(error, NewerVersion):
        return "This game was written by a newer version of cardtable than the one that answers."
    return _EXPLANATIONS[error.cause]


def _warning(database: Database, partition: str) -> str | None:
    try:
        if partition != keys.HOME:
            database.require_writable(partition)
        return _NEARLY_FULL if database.nearly_full(partition) else None
    except Unavailable as error:
        return f"On one shard: {explanation(error)}"
