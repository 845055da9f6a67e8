"""`cardtable serve`: everything on one machine."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

import click

from service.cli import lan, settings, sign_up, supervisor
from service.cli.data_folder import DataFolder
from service.cli.imports import without_gc
from service.cli.lifeline import Supervision
from service.cli.listener import listen, url_of
from service.cli.settings import API_FLAGS, COMMON_FLAGS, DATA_DIR, WORKER_FLAGS, flag
from service.cli.supervisor import Child, StopSignal


@click.command()
@flag("--lan", is_flag=True, help="Open it to the local network, and print a QR code for phones.")
@DATA_DIR
@flag(
    "--max-memory-mb",
    type=click.IntRange(0),
    default=lambda: os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2**21,
    show_default="half of this machine's",
    help="For the private Redis. Near it, new games are refused. 0 is no limit.",
)
@flag("--redis-url", metavar="URL", help="Use this Redis, and run no private one.")
@API_FLAGS
@flag("--workers", default=1, type=click.IntRange(1), help="Processes for bots and timeouts.")
@WORKER_FLAGS
@COMMON_FLAGS
def serve(*, data_dir: Path, workers: int, **given: Any) -> None:
    """Run the API, the web app, the workers and Redis."""
    on_lan, stop = given.pop("lan"), StopSignal()
    sign_up.check(given)
    host = "0.0.0.0" if on_lan and given["host"] == "127.0.0.1" else given["host"]
    with ExitStack() as running:
        folder = None if given["redis_url"] else DataFolder(data_dir)
        if folder:
            running.callback(folder.release)
        # The children of a supervisor that was killed take a moment to give up the port.
        patience = supervisor.STOP_SECONDS if folder and folder.after_crash else 0 if folder else 3
        listener = running.enter_context(listen(host, given["port"], patience))
        storage = _start_storage(running, folder, given, stop)
        code = given["sign_up_code"] = None if stop.received else sign_up.code_of(given)

        supervision = Supervision(os.pipe()[0], listener.fileno())
        roles = [_role(name, given, supervision) for name in ["api"] + ["worker"] * workers]
        running.callback(supervisor.stop, roles)

        _await_ready(url_of(listener), roles, stop)
        if not stop.received:
            root_path = given["root_path"]
            click.echo(f"cardtable is ready at {url_of(listener)}{root_path} (Ctrl-C stops it)")
            sign_up.announce(given["sign_up"], code, url_of(listener) + root_path)
            if on_lan:
                path, mode = root_path + sign_up.link_end(code), given["sign_up"]
                lan.announce(host, listener.getsockname()[1], path, open_to_all=mode == "open")
        while not stop.received:
            for child in storage + roles:
                child.revive()
            time.sleep(0.1)


def _start_storage(
    running: ExitStack, folder: DataFolder | None, given: dict[str, Any], stop: StopSignal
) -> list[Child]:
    with without_gc():
        from service.cli import queue_redis, redis_program
        from service.cli.private_redis import PrivateRedis
        from service.cli.redis_check import require_queue, require_redis

    require_queue(given)
    if folder is None:
        require_redis(given["redis_url"], given["wait_for_replicas"])
        return []
    if given["wait_for_replicas"]:
        raise click.ClickException("--wait-for-replicas needs a --redis-url that has replicas.")
    program = redis_program.provide()
    private = running.enter_context(PrivateRedis(program, folder.path, given["max_memory_mb"]))
    given["redis_url"] = private.url
    click.echo(f"Games are kept in {folder.path}")
    children = [private.start(stop)]
    running.callback(supervisor.stop, children[:1])
    if not given["queue_url"]:
        given["queue_url"], queue = running.enter_context(queue_redis.running(program))
        children.append(queue)
    return children


def _role(name: str, given: dict[str, Any], supervision: Supervision) -> Child:
    environment = {**os.environ, **settings.as_environment(given), **supervision.as_environment()}
    files = [supervision.lifeline] + ([supervision.listener] if name == "api" else [])
    # -P keeps the user's folder off the path, where a service.py would hide this package.
    command = [sys.executable, "-P", "-m", "service.cli", name]
    return Child(
        name,
        lambda: subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            pass_fds=files,
            start_new_session=True,
        ),
    )


def _await_ready(url: str, roles: list[Child], stop: StopSignal) -> None:
    while not stop.received and not _is_ready(url):
        for child in roles:
            if child.status is not None:
                raise click.ClickException(f"The {child.name} stopped at once; its log is above.")
        time.sleep(0.03)


def _is_ready(url: str) -> bool:
    connection = HTTPConnection(url.removeprefix("http://"), timeout=1)
    try:
        connection.request("GET", "/readyz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
