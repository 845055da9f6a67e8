"""A Redis on a copy of the private one's files, for a backup that writes nothing beside them."""

import secrets
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from service.cli import append_only
from service.cli.private_redis import end_with_parent, obeys


@contextmanager
def loaded(program: str, redis_folder: Path, scratch: Path) -> Iterator[str]:
    """Its URL. It listens on loopback behind a password of its own, because `scratch` may be on a
    drive that cannot hold a Unix socket.
    """
    append_only.copy(redis_folder, scratch)
    while True:
        with _running(program, scratch) as (process, url):
            while process.poll() is None and not obeys(url, "PING"):
                time.sleep(0.02)
            if process.returncode is None:
                yield url
                return
        if not append_only.trim_copy(scratch, redis_folder):
            said = (scratch / "redis.log").read_text(errors="replace").splitlines()
            raise click.ClickException(f"Redis cannot load {redis_folder}: {''.join(said[-1:])}")


@contextmanager
def _running(program: str, folder: Path) -> Iterator[tuple["subprocess.Popen[bytes]", str]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    password = secrets.token_hex(32)
    settings = f"""
        bind 127.0.0.1
        port {port}
        requirepass {password}
        appendonly yes
        aof-load-truncated no
        auto-aof-rewrite-percentage 0
        repl-diskless-sync yes
        repl-diskless-sync-delay 0
        save ""
    """
    with (
        (folder / "redis.log").open("wb") as log,
        subprocess.Popen(
            [Path(program).absolute(), "-"],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            preexec_fn=end_with_parent,  # noqa: PLW1509 - it only makes one system call
        ) as process,
    ):
        try:
            assert process.stdin
            with process.stdin:
                process.stdin.write(settings.encode())
            yield process, f"redis://:{password}@127.0.0.1:{port}"
        finally:
            process.kill()
