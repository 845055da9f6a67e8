"""How many processes can compute at once."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """A container sees all of the machine's cores, and its control group has the limit."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([allowed or 1, *map(ceil, _quotas(root))])


def _quotas(root: Path) -> Iterator[float]:
    """In cores, of this process's group and of each above it."""
    try:
        lines = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, name = line.split(":", 2)
        if controllers and "cpu" not in controllers.split(","):
            continue
        files = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
        group = Path(name.lstrip("/"))
        for each in (group, *group.parents):
            folder = root / "sys/fs/cgroup" / controllers / each
            # No limit is "max" in version 2, and -1 in version 1.
            with suppress(OSError, ValueError):
                words = " ".join((folder / file).read_text() for file in files).split()
                quota, period = map(int, words)
                if quota > 0:
                    yield quota / period
