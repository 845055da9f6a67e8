"""The process that a worker starts for its reviews. It works their queue off, and ends."""

import os
import signal
import sys
import threading
from contextlib import suppress

from service.cli.imports import without_gc

NICENESS = 10


def main() -> None:
    # Before the imports, which are much of the work.
    with suppress(OSError):
        os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    line = sys.stdin.buffer.readline()
    threading.Thread(target=_end_with_the_worker, daemon=True).start()
    with without_gc():
        import msgspec

        from service.app.access.limits import Limits
        from service.app.wiring import Service
        from service.cli import logs
        from service.store.database import Database
        from service.store.store import Store
        from workers import review_job
        from workers.reviewer import Settings, queue_of

    settings = msgspec.json.decode(line, type=Settings)
    logs.configure(settings.log_level)
    store = Store(Database(settings.redis_url, settings.wait_for_replicas))
    service = Service(store, Limits(enabled=False), checkpoints=False)
    review_job.work_off(queue_of(settings), service.reviews)


def _end_with_the_worker() -> None:
    """Only the worker holds the other end of the input."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main()
