"""Whether games can be played now, and if not, why."""

from msgspec import Struct

from service.store import keys
from service.store.database import Database
from service.store.outage import Cause, Unavailable
from service.store.store import Store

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


class Readiness(Struct, frozen=True):
    worker_alive: bool
    warnings: list[str]


def check(store: Store) -> Readiness:
    """Raises `Unavailable` if Redis takes no writes.

    That comes first, because a worker that cannot write looks absent. What stops only some games
    is a warning: a load balancer that took every node out would stop the others too.
    """
    database = store.database
    database.require_writable(keys.HOME)
    warnings = (_warning(database, partition) for partition in database.shards())
    return Readiness(store.due.worker_alive(), list(dict.fromkeys(filter(None, warnings))))


def explanation(error: Unavailable) -> str:
    return _EXPLANATIONS[error.cause]


def _warning(database: Database, partition: str) -> str | None:
    try:
        if partition != keys.HOME:
            database.require_writable(partition)
        return _NEARLY_FULL if database.nearly_full(partition) else None
    except Unavailable as error:
        return f"On one shard: {explanation(error)}"
