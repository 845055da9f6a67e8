"""Importing a command's modules quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_gc() -> Iterator[None]:
    """Modules live as long as the process, yet the cycle collector would walk them again and again
    while they load, and once more at the exit.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
