"""`cardtable backup` and `cardtable restore`."""

import os
import re
import shutil
import signal
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from service.cli import append_only, disk, supervisor
from service.cli.data_folder import DataFolder
from service.cli.imports import without_gc
from service.cli.settings import DATA_DIR, flag

_BASE = "appendonly.aof.1.base.rdb"
_RDB_START = re.compile(rb"REDIS[0-9]{4}|VALKEY[0-9]{3}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@DATA_DIR
@flag("--redis-url", metavar="URL", help="Copy this Redis, and not the private one.")
@click.option("--force", is_flag=True, help="Replace the file even if it is no backup.")
def backup(file: Path, data_dir: Path, redis_url: str | None, *, force: bool) -> None:
    """Copy all games and players to one file, as they are at one moment.

    The server may be running. The file shows every card, so keep it private.
    """
    with without_gc():
        from service.cli.redis_check import parsed
        from service.store.address import shown
        from service.store.database import Unavailable

    if redis_url and parsed(redis_url).kind == "cluster":
        raise click.ClickException("Back up a Cluster one primary at a time, by its redis:// URL.")
    # Stopped from outside, it still removes its scratch folder, which shows every card.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        _require_replaceable(file, force=force)
        # An earlier backup of this name is replaced only by a whole one.
        with tempfile.TemporaryDirectory(prefix=".cardtable-", dir=file.parent) as scratch:
            copy = Path(scratch, "backup.rdb")
            if redis_url:
                _save(redis_url, copy)
            else:
                _save_private(data_dir.expanduser().absolute(), copy)
            _require_replaceable(file, force=force)
            copy.replace(file)
        disk.sync_folder(file.parent)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    except Unavailable as error:
        source = f"Redis at {shown(redis_url)}" if redis_url else data_dir
        raise click.ClickException(f"Cannot copy {source}: {error}") from None
    click.echo(f"Saved {file.stat().st_size} bytes to {file}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@DATA_DIR
def restore(file: Path, data_dir: Path) -> None:
    """Fill a new data folder from a backup, and check that Redis loads it."""
    from service.cli import redis_program
    from service.cli.private_redis import PrivateRedis

    if not _is_backup(file):
        raise click.ClickException(f"{file} is no backup: it is not a Redis RDB file.")
    with ExitStack() as stack:
        folder = DataFolder(data_dir)
        stack.callback(folder.release)
        private = stack.enter_context(PrivateRedis(redis_program.provide(), folder.path))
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


def _is_backup(file: Path) -> bool:
    with file.open("rb") as given:
        return _RDB_START.match(given.read(9)) is not None


def _require_replaceable(file: Path, *, force: bool) -> None:
    # The base of an append-only file is an RDB file too.
    if (file.parent / append_only.MANIFEST).exists():
        raise click.ClickException(f"{file.parent} is Redis's own folder. Choose another.")
    if not file.exists():
        return
    if not file.is_file():
        raise click.ClickException(f"{file} is no ordinary file, and a backup needs one.")
    empty = not file.lstat().st_size and not file.is_symlink()
    if not (force or empty or _is_backup(file)):
        raise click.ClickException(
            f"{file} exists and is no backup. Choose another name, or replace it with --force."
        )


def _save(url: str, path: Path) -> None:
    from service.store import snapshot
    from service.store.database import Database

    with closing(Database(url)) as database, open(path, "wb", opener=_for_this_user) as copy:
        snapshot.save(database, copy)
        copy.flush()
        os.fsync(copy.fileno())


def _for_this_user(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _save_private(data_dir: Path, path: Path) -> None:
    """From its Redis if that answers, and else from its files. Neither writes to the data disk."""
    from service.cli import redis_program, scratch_redis
    from service.cli.private_redis import FOLDER, running_url
    from service.store.database import Unavailable

    folder, program = data_dir / FOLDER, redis_program.provide()
    if not (folder / append_only.FOLDER).is_dir():
        raise click.ClickException(f"{data_dir} holds no games. Name the folder with --data-dir.")
    if url := running_url(data_dir):
        with suppress(Unavailable):
            _save(url, path)
            return
    try:
        with scratch_redis.loaded(program, folder, path.parent) as url:
            _save(url, path)
    except (FileNotFoundError, PermissionError) as error:
        raise click.ClickException(f"Cannot read {error.filename}: {error.strerror}.") from None
