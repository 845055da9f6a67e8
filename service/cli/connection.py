"""Reaching the games from a command that does its work and ends."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.imports import without_gc
from service.cli.settings import flag
from service.cli.terminal import plain

if TYPE_CHECKING:
    from service.app.wiring import Service

REDIS_URL = flag("--redis-url", metavar="URL", help="Use this Redis, and not the private one.")
REPLICAS = flag(
    "--wait-for-replicas",
    default=0,
    type=click.IntRange(0),
    help="Count a write as done only once this many Redis replicas have it.",
)

_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@contextmanager
def connected(
    data_dir: Path, redis_url: str | None, replicas: int = 0, *, create: bool = False
) -> Iterator["Service"]:
    """The use cases, whose refusals and outages end the command with one line.

    With `create`, a data folder that holds no games yet is made.
    """
    with without_gc():
        from service.app.access.limits import Limits
        from service.app.errors import Damaged
        from service.app.wiring import Service
        from service.cli.redis_check import require_usable
        from service.games.errors import Problem
        from service.store.database import Database, Unavailable
        from service.store.store import Store

    with ExitStack() as stack:
        stack.enter_context(_interruptible())
        if redis_url:
            require_usable(redis_url)
        elif replicas:
            raise click.ClickException("--wait-for-replicas needs a --redis-url that has replicas.")
        url = redis_url or _private_url(stack, data_dir.expanduser().absolute(), create=create)
        database = stack.enter_context(closing(Database(url, replicas)))
        try:
            yield Service(Store(database), Limits(enabled=False), checkpoints=False)
        except Problem as problem:
            raise click.ClickException(plain(problem.detail)) from None
        except (Unavailable, Damaged) as error:
            raise click.ClickException(f"Cannot go on: {str(error).rstrip('.')}.") from None


def _private_url(stack: ExitStack, data_dir: Path, *, create: bool) -> str:
    """Of the server's Redis if that runs, and else of one that runs until the command ends."""
    from service.cli import append_only, redis_program, supervisor
    from service.cli.data_folder import DataFolder
    from service.cli.private_redis import FOLDER, PrivateRedis, running_url

    try:
        holds_games = (data_dir / FOLDER / append_only.FOLDER).is_dir()
    except OSError as error:
        raise click.ClickException(
            f"Cannot read {data_dir}: {error.strerror}. Run this as the user who runs the server."
        ) from None
    if not (holds_games or create):
        raise click.ClickException(f"{data_dir} holds no games. Name the folder with --data-dir.")
    if url := running_url(data_dir):
        return url
    folder = DataFolder(data_dir)
    stack.callback(folder.release)
    private = stack.enter_context(PrivateRedis(redis_program.provide(), folder.path))
    with _interruptible():
        stop = supervisor.StopSignal()
        stack.callback(supervisor.stop, [private.start(stop)])
    if stop.received:
        raise click.Abort
    return private.url


@contextmanager
def _interruptible() -> Iterator[None]:
    """Stopped from outside, a command still tidies up, as it does at Ctrl-C."""
    before = {number: signal.getsignal(number) for number in _STOPS}
    for number, handler in before.items():
        if handler != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
