"""`cardtable backup` and `cardtable restore`."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from service.cli import append_only, supervisor
from service.cli.data_folder import DataFolder
from service.cli.settings import DATA_DIR, flag

_BASE = "appendonly.aof.1.base.rdb"


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@DATA_DIR
@flag("--redis-url", metavar="URL", help="Copy this Redis, and not the private one.")
def backup(file: Path, data_dir: Path, redis_url: str | None) -> None:
    """Copy all games and players to one file, as they are at one moment.

    The server may be running. The file shows every card, so keep it private.
    """
    from service.cli.redis_check import parsed
    from service.store import snapshot
    from service.store.address import shown
    from service.store.database import Database, Unavailable

    if redis_url and parsed(redis_url).kind == "cluster":
        raise click.ClickException("Back up a Cluster one primary at a time, by its redis:// URL.")
    with ExitStack() as stack:
        url = redis_url or stack.enter_context(_private_redis(data_dir))
        try:
            # An earlier backup of this name is replaced only by a whole one.
            scratch = stack.enter_context(tempfile.TemporaryDirectory(dir=file.parent))
            with Path(scratch, file.name).open("wb") as copy:
                os.fchmod(copy.fileno(), 0o600)
                snapshot.save(Database(url), copy)
                copy.flush()
                os.fsync(copy.fileno())
            Path(copy.name).replace(file)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
        except Unavailable as error:
            raise click.ClickException(f"Cannot copy Redis at {shown(url)}: {error}") from None
    click.echo(f"Saved {file.stat().st_size} bytes to {file}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@DATA_DIR
def restore(file: Path, data_dir: Path) -> None:
    """Fill a new data folder from a backup, and check that Redis loads it."""
    from service.cli import redis_program
    from service.cli.private_redis import PrivateRedis

    with file.open("rb") as given:
        if not given.read(6).startswith((b"REDIS", b"VALKEY")):
            raise click.ClickException(f"{file} is no backup: it is not a Redis RDB file.")
    with ExitStack() as stack:
        folder = DataFolder(data_dir)
        stack.callback(folder.release)
        private = PrivateRedis(redis_program.provide(), folder.path)
        files = private.folder / append_only.FOLDER
        if files.exists():
            raise click.ClickException(
                f"{folder.path} holds data already. Move it away, or choose another --data-dir."
            )
        with ExitStack() as undo:
            undo.callback(shutil.rmtree, files, ignore_errors=True)
            _lay_out(file, files)
            stop = supervisor.StopSignal()
            supervisor.stop([private.start(stop)])
            if stop.received:
                raise click.Abort
            undo.pop_all()
    click.echo(f"Restored {file} to {folder.path}")


def _lay_out(file: Path, files: Path) -> None:
    """A Redis that keeps an append-only file ignores a dump.rdb, so the backup becomes its base."""
    try:
        files.mkdir(mode=0o700)
        shutil.copyfile(file, files / _BASE)
        (files / append_only.MANIFEST).write_text(f"file {_BASE} seq 1 type b\n")
        with (files / _BASE).open("rb") as base:
            os.fsync(base.fileno())
    except OSError as error:
        raise click.ClickException(f"Cannot write to {files}: {error.strerror}.") from None


@contextmanager
def _private_redis(data_dir: Path) -> Iterator[str]:
    """The URL of the folder's Redis, which is started for the while if no server is running."""
    from service.cli import redis_program
    from service.cli.private_redis import FOLDER, PrivateRedis

    path = data_dir.expanduser().absolute()
    if not (path / FOLDER / append_only.FOLDER).is_dir():
        raise click.ClickException(f"{path} holds no games. Name the folder with --data-dir.")
    private = PrivateRedis(redis_program.provide(), path)
    with ExitStack() as stack:
        if not private.answers():
            stack.callback(DataFolder(path).release)
            stack.callback(supervisor.stop, [private.start(supervisor.StopSignal())])
        yield private.url
