"""Looking at a Redis before anything is started on it."""

from collections.abc import Mapping
from contextlib import closing
from typing import Any

import click

from service.store import address, keys
from service.store.address import Address, shown
from service.store.database import Database, Unavailable

_NO_CLUSTER_QUEUE = (
    "The RQ queue cannot live on Redis Cluster. Give --queue-url a single Redis or a Sentinel."
)


def parsed(url: str) -> Address:
    try:
        return address.parse(url)
    except ValueError as error:
        raise click.ClickException(f"{shown(url)} is no Redis URL: {error}.") from None


def require_queue(given: Mapping[str, Any]) -> None:
    url = given["queue_url"] or given["redis_url"]
    if url and parsed(url).kind == "cluster":
        raise click.ClickException(_NO_CLUSTER_QUEUE)
    if given["queue_url"]:
        require_redis(url, durable=False)


def require_redis(url: str, replicas: int = 0, *, durable: bool = True) -> None:
    """One clear line if it cannot be used, and a warning if it can lose acknowledged moves."""
    kind, name = parsed(url).kind, f"Redis at {shown(url)}"
    try:
        with closing(Database(url)) as database:
            _require_server(name, kind, database.info(keys.HOME, "server"))
            weaknesses = database.weaknesses() if durable else []
            shards = [database.info(p, "replication") for p in keys.PARTITIONS]
    except Unavailable as error:
        raise click.ClickException(f"Cannot reach {name}: {error}") from None
    if kind == "single" and shards[0].get("role") == "slave":
        raise click.ClickException(f"{name} is a replica. Name its primary, or its Sentinels.")
    if weaknesses:
        click.echo(
            f"Warning: {name} can lose acknowledged moves: {'; '.join(weaknesses)}.", err=True
        )
    if (fewest := min(int(shard.get("connected_slaves", 0)) for shard in shards)) < replicas:
        click.echo(
            f"Warning: {name} has {fewest} of the {replicas} replicas that --wait-for-replicas "
            "asks for. Until it has them, every write gets a 503.",
            err=True,
        )


def _require_server(name: str, kind: address.Kind, server: Mapping[str, str]) -> None:
    version = server["redis_version"]
    if int(version.partition(".")[0]) < 7:
        raise click.ClickException(f"{name} is version {version}, and 7.0 is needed.")
    mode = server.get("redis_mode") or server.get("server_mode")
    if kind == "single" and mode in ("cluster", "sentinel"):
        raise click.ClickException(f"{name} is in {mode} mode. Use a redis+{mode}:// URL.")
