"""What the writer tells those who follow it."""

from collections.abc import Callable, Collection, Sequence

from msgspec import Struct

from service.table.decide import Step
from service.table.state import Table


class Appended(Struct, frozen=True):
    """One append that this process has stored."""

    before: Table | None
    """None for a new game."""
    steps: Sequence[Step]
    requests: Collection[str]
    """The idempotency keys that now have a receipt."""


AfterAppend = Callable[[Appended], None]
"""Runs under the game's lock, so it must be quick and must not raise. A crash can skip it."""
