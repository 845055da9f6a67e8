"""The connection for RQ, which needs a redis-py client of its own and cannot use a Cluster.

Following the primary rests on redis-py's pool calling `connect` each time that it lends a
connection. tests/store/test_redis_py.py fails if it stops doing so.
"""

import time
from typing import Any

import redis

from service.store import address, keys
from service.store.node import Node, require_primary
from service.store.topology import Topology

_TRUST_SECONDS = 1.0


def connect(url: str) -> redis.Redis:
    """A client that follows the primary, as the store does."""
    where = address.parse(url)
    topology = Topology(where)
    model = Node(where.hosts[0], where.options, tls=where.tls)

    class Following(model.connection_class):  # type: ignore[name-defined,misc]
        _trusted_until = 0.0
        _aimed_at: address.Host | None = None

        def connect(self) -> None:
            """The pool calls this each time that it lends a connection."""
            try:
                self._reach_primary()
            except redis.ConnectionError:
                self._reach_primary()  # It may only have been closed while it was idle.

        def _reach_primary(self) -> None:
            try:
                if where.kind == "sentinel":
                    self._aim(topology.holder(keys.HOME))
                super().connect()
                # READONLY is not waited for: a caller that only reads would never get it.
                if time.monotonic() > self._trusted_until:
                    require_primary(self)
                    self._trusted_until = time.monotonic() + _TRUST_SECONDS
            except redis.RedisError:
                self.disconnect()
                topology.doubt()
                raise

        def _aim(self, primary: Node) -> None:
            if primary.host != self._aimed_at:
                self.disconnect()
                self.host, self.port = self._aimed_at = primary.host
                self.aliases = primary.aliases

    pool_options: dict[str, Any] = {"connection_class": Following, **model.options}
    return redis.Redis.from_pool(redis.ConnectionPool(**pool_options))
