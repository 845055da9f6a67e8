"""Opening the files that hold exports."""

import gzip
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Any

import click

from service.cli.disk import sync_folder
from service.cli.terminal import plain

_OURS = b'{"format":"cardtable-game"'


@contextmanager
def reading(file: Path) -> Iterator[IO[bytes]]:
    """What keeps the rest of the file from being read ends the command with one line."""
    from service.app.fairness import verify

    try:
        with click.open_file(file, "rb") as opened:
            if str(file) != "-":
                verify.require_size(file.stat().st_size)
            yield opened
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(plain(f"{file}: {error.strerror}.")) from None
    except verify.Unreadable as error:
        raise click.ClickException(plain(f"{file}: {error}.")) from None


@contextmanager
def writing(file: Path, *, force: bool) -> Iterator[IO[bytes]]:
    """The file gets its name only once it is whole. A name that ends in .gz has it gzipped."""
    try:
        if str(file) == "-" or (file.exists() and not file.is_file()):
            with click.open_file(file, "wb") as stream:
                yield stream
                stream.flush()
            return
        target = file.resolve()
        if not (force or _is_replaceable(target)):
            raise click.ClickException(
                f"{file} exists and is no export. Choose another name, or replace it with --force."
            )
        with tempfile.TemporaryDirectory(prefix=".cardtable-", dir=target.parent) as scratch:
            draft = Path(scratch, target.name)
            draft.touch(0o600)
            with draft.open("wb") as raw:
                zipped: Any = file.suffix == ".gz" and gzip.GzipFile("", "wb", 6, raw)
                with zipped or nullcontext(raw) as stream:
                    yield stream
                raw.flush()
                os.fsync(raw.fileno())
            draft.replace(target)
        sync_folder(target.parent)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None


def is_terminal(file: Path) -> bool:
    return str(file) == "-" and sys.stdout.isatty()


def _is_replaceable(file: Path) -> bool:
    if not file.exists():
        return True
    with suppress(gzip.BadGzipFile, EOFError), gzip.open(file) as zipped:
        return zipped.read(len(_OURS)) in (_OURS, b"")
    with file.open("rb") as given:
        return given.read(len(_OURS)) == _OURS
