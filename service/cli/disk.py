"""Telling whether a disk is full, and making a file's name last."""

import errno
import os
import tempfile
from contextlib import suppress
from pathlib import Path

ROOM_BYTES = 1 << 20


def is_full(folder: Path) -> bool:
    """Tries a write, since the count of free blocks knows no quota and no reserve for root."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(ROOM_BYTES))  # Zeros take no room where files are compressed.
            probe.flush()
            os.fsync(probe.fileno())
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return False


def sync_folder(folder: Path) -> None:
    """Makes the new name last through a power cut, where the file system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
