"""The connection for RQ, which needs a redis-py client of its own and cannot use a Cluster."""

from typing import Any

import redis
from redis.sentinel import Sentinel

from service.store import address
from service.store.node import limits


def connect(url: str) -> redis.Redis:
    where = address.parse(url)
    options: dict[str, Any] = {**where.options, **limits(), "ssl": where.tls}
    if where.kind == "sentinel":
        guide_options = {**where.guide_options, **limits(), "ssl": where.tls}
        sentinels = Sentinel(where.hosts, sentinel_kwargs=guide_options)
        primary: redis.Redis = sentinels.master_for(where.name, **options)
        return primary
    name, port = where.hosts[0]
    if port:
        return redis.Redis(name, port, **options)
    return redis.Redis(unix_socket_path=name, **options)
