"""Looking at a Redis before anything is started on it."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

import click

from service.store import address, keys, permissions
from service.store.address import Address, shown
from service.store.database import Database
from service.store.outage import Cause, Unavailable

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
    if url:
        with _inspecting(url) as database:
            _require_permissions(url, database, permissions.QUEUE)


def require_redis(url: str, replicas: int = 0) -> None:
    """One clear line if it cannot be used, and a warning if it can lose acknowledged moves."""
    with _inspecting(url) as database:
        needed = permissions.GAMES + (permissions.REPLICAS if replicas else ())
        _require_permissions(url, database, needed)
        weaknesses = database.weaknesses()
        shards = [database.info(partition, "replication") for partition in database.shards()]
    if weaknesses:
        _warn(url, f"can lose acknowledged moves: {'; '.join(weaknesses)}.")
    if not all(shards):
        _warn(url, "refuses INFO, so new games cannot be held back when its memory is nearly full.")
    elif (fewest := min(int(shard.get("connected_slaves", 0)) for shard in shards)) < replicas:
        _warn(
            url,
            f"has {fewest} of the {replicas} replicas that --wait-for-replicas asks for. Until it "
            "has them, every write gets a 503.",
        )


def require_usable(url: str) -> None:
    """For a command that stores no moves, and so has no warning to give."""
    with _inspecting(url) as database:
        _require_permissions(url, database, permissions.GAMES)


@contextmanager
def _inspecting(url: str) -> Iterator[Database]:
    kind = parsed(url).kind
    try:
        with closing(Database(url)) as database:
            _require_server(_name(url), kind, database)
            yield database
    except Unavailable as error:
        verb = "use" if error.cause is Cause.DENIED else "reach"
        raise click.ClickException(f"Cannot {verb} {_name(url)}: {error}") from None


def _require_server(name: str, kind: address.Kind, database: Database) -> None:
    server = database.hello(keys.HOME)
    # HELLO alone came with 6.2, and a proxy may not know it.
    version = server.get("version") or database.info(keys.HOME, "server").get("redis_version")
    if version and int(version.partition(".")[0]) < 7:
        raise click.ClickException(f"{name} is version {version}, and 7.0 is needed.")
    if kind == "single" and (mode := server.get("mode")) in ("cluster", "sentinel"):
        raise click.ClickException(f"{name} is in {mode} mode. Use a redis+{mode}:// URL.")
    if kind == "single" and server.get("role") == "replica":
        raise click.ClickException(f"{name} is a replica. Name its primary, or its Sentinels.")


def _require_permissions(url: str, database: Database, needed: tuple[str, ...]) -> None:
    if denied := permissions.denied(database, needed):
        raise click.ClickException(
            f"{_name(url)} denies this user {', '.join(denied)}. docs/redis.md has the ACL that "
            "is needed, with the keys ~cardtable:* and ~rq:* and the channels &cardtable:*."
        )


def _warn(url: str, text: str) -> None:
    click.echo(f"Warning: {_name(url)} {text}", err=True)


def _name(url: str) -> str:
    return f"Redis at {shown(url)}"
