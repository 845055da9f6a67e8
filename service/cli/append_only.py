"""Mending an append-only file whose end a crash has left half written.

Redis acknowledges a write only once all of it is on disk. So what follows the last whole write was
never acknowledged, unless more whole commands come after it: that is damage, and is not mended.
"""

import mmap
import os
import re
import shlex
import shutil
import time
from pathlib import Path
from typing import BinaryIO

import click

FOLDER = "appendonlydir"
MANIFEST = "appendonly.aof.manifest"

_COUNT = re.compile(rb"\*([1-9][0-9]{0,8})\r\n")
_LENGTH = re.compile(rb"\$([0-9]{1,10})\r\n")


def mend(redis_folder: Path) -> bool:
    """Whether anything was cut off. What is cut off is kept in a file beside Redis's."""
    path = _last_file(redis_folder / FOLDER)
    if path is None or not path.stat().st_size:
        return False
    try:
        return _cut_tail(path, redis_folder)
    except OSError as error:
        raise click.ClickException(f"Cannot mend {path}: {error.strerror}.") from None


def copy(redis_folder: Path, other_folder: Path) -> None:
    """Redis may be at work on the files. It only appends to them, or lists new ones in their
    place, so the copy is of one moment if the list has not changed meanwhile.
    """
    source, target = redis_folder / FOLDER, other_folder / FOLDER
    while True:
        manifest = (source / MANIFEST).read_text(errors="replace")
        target.mkdir()
        try:
            for name in re.findall(r"^file (\S+) seq \d+ type [bi]\b", manifest, re.MULTILINE):
                shutil.copyfile(source / name, target / name)
        except FileNotFoundError:
            if (source / MANIFEST).read_text(errors="replace") == manifest:
                raise
        if (source / MANIFEST).read_text(errors="replace") == manifest:
            (target / MANIFEST).write_text(manifest)
            return
        shutil.rmtree(target)


def trim_copy(copy_folder: Path, redis_folder: Path) -> bool:
    """As `mend`, for a copy. What is cut off is still in the original, so it is not kept."""
    path = _last_file(copy_folder / FOLDER)
    if path is None or not (size := path.stat().st_size):
        return False
    with path.open("r+b") as file:
        whole = _whole_length(file, redis_folder / FOLDER / path.name)
        file.truncate(whole)
    return whole < size


def _whole_length(file: BinaryIO, path: Path) -> int:
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        whole, broken = _scan(data)
        if any(_command(data, later.start()) for later in _COUNT.finditer(data, broken + 1)):
            raise click.ClickException(
                f"{path} is damaged at byte {broken}, and acknowledged moves follow. Nothing "
                "was changed. Restore a backup, or copy the folder and give those moves up "
                f"with: redis-check-aof --fix {shlex.quote(str(path.with_name(MANIFEST)))}"
            )
    return whole


def _cut_tail(path: Path, redis_folder: Path) -> bool:
    with path.open("r+b") as file:
        whole = file.seek(_whole_length(file, path))
        tail = file.read()
        if not tail:
            return False
        cut = redis_folder / f"{path.name}.cut-{time.time_ns() // 1_000_000}"
        with cut.open("xb") as kept:
            kept.write(tail)
            kept.flush()
            os.fsync(kept.fileno())
        file.truncate(whole)
        os.fsync(file.fileno())
    click.echo(f"Cut {len(tail)} half-written bytes off {path}. They are kept in {cut}.", err=True)
    return True


def _last_file(folder: Path) -> Path | None:
    try:
        manifest = (folder / MANIFEST).read_text(errors="replace")
    except FileNotFoundError:
        return None
    names: list[str] = re.findall(r"^file (\S+) seq \d+ type i\b", manifest, re.MULTILINE)
    return folder / names[-1] if names and (folder / names[-1]).exists() else None


def _scan(data: mmap.mmap) -> tuple[int, int]:
    """Where the last whole write ends, and where the last whole command does."""
    whole = place = 0
    in_transaction = False
    while found := _command(data, place):
        name, place = found
        in_transaction = name == b"MULTI" or (in_transaction and name != b"EXEC")
        if not in_transaction:
            whole = place
    return whole, place


def _command(data: mmap.mmap, place: int) -> tuple[bytes, int] | None:
    """The name and the end of the command that starts here, if it is whole."""
    count = _COUNT.match(data, place)
    if count is None:
        return None
    name, place = b"", count.end()
    for _ in range(int(count[1])):
        length = _LENGTH.match(data, place)
        if length is None:
            return None
        end = length.end() + int(length[1])
        if data[end : end + 2] != b"\r\n":
            return None
        name, place = name or data[length.end() : end].upper(), end + 2
    return name, place
