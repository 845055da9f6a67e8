"""Python's cycle collector, set for a process that holds many long-lived, cycle-free states."""

import gc


def tune_gc() -> None:
    """Call it once everything is imported, so that no collection walks the modules again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 20)
