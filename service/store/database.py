"""The connection to Redis, and what its failures mean to a caller."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

P = ParamSpec("P")
R = TypeVar("R")

TIMEOUT_SECONDS = 2.0
POOL_SIZE = 64
NEARLY_FULL = 0.9


class Unavailable(Exception):
    """Redis cannot serve this now. A write may or may not have happened."""


def guarded(call: Callable[P, R]) -> Callable[P, R]:
    """Turn whatever is wrong with Redis itself into `Unavailable`."""

    @wraps(call)
    def guard(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return call(*args, **kwargs)
        except redis.OutOfMemoryError as error:
            raise Unavailable("Redis is out of memory") from error
        except redis.RedisError as error:
            raise Unavailable(str(error)) from error

    return guard


def connect(url: str) -> redis.Redis:
    """One retry replaces a connection that died in the pool. It is safe because every write of
    the store either is idempotent or checks the head first.
    """
    pool = redis.BlockingConnectionPool.from_url(
        url,
        max_connections=POOL_SIZE,
        timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS / 2,
        retry=Retry(NoBackoff(), 1),
        protocol=2,
    )
    return redis.Redis(connection_pool=pool)


class Database:
    def __init__(self, url: str) -> None:
        self.client: Any = connect(url)
        # Entries are read by the thousand, and redis-py would build a dict for each.
        self.client.set_response_callback("XRANGE", lambda reply, **_: reply)

    @guarded
    def version(self) -> tuple[int, ...]:
        return tuple(map(int, str(self.client.info("server")["redis_version"]).split(".")))

    @guarded
    def nearly_full(self) -> bool:
        memory = self.client.info("memory")
        return bool(0 < memory["maxmemory"] * NEARLY_FULL < memory["used_memory"])

    @guarded
    def weaknesses(self) -> list[str]:
        """The settings under which this Redis can lose an acknowledged write."""
        needed = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
        try:
            found = self.client.config_get(*needed)
        except redis.ResponseError:
            return ["CONFIG GET is refused, so its durability is unknown"]
        return [
            f"{name} is {found.get(name)}, not {value}"
            for name, value in needed.items()
            if found.get(name) != value
        ]
