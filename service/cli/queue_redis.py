"""The Redis that `serve` runs for RQ, beside the one for the games. RQ writes several times for
each job, and none of it needs an fsync: a job that is lost is claimed again.
"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from service.cli import private_redis, supervisor
from service.cli.supervisor import Child


@contextmanager
def running(program: str) -> Iterator[tuple[str, Child]]:
    """Its URL and its process. Its socket is off the data disk, which may fill up."""
    # A longer path than /tmp's may be too long for a socket.
    short = len(tempfile.gettempdir()) < 64
    with tempfile.TemporaryDirectory(prefix="cardtable-", dir=None if short else "/tmp") as folder:
        socket = Path(folder, "queue.sock")
        settings = {
            "port": "0",
            "unixsocket": socket,
            "unixsocketperm": "600",
            "dir": folder,
            "logfile": "/dev/null",
            "appendonly": "no",
            "save": "",
        }
        url = private_redis.url_of(socket)
        child = Child("queue's Redis", lambda: private_redis.launch(program, settings))
        try:
            while not private_redis.obeys(url, "PING"):
                if child.status is not None:
                    raise click.ClickException(f"Redis did not start for the queue in {folder}.")
                time.sleep(0.005)
            yield url, child
        finally:
            supervisor.stop([child])
