"""The thread of a worker that packs old games.

It is no RQ job: bots and timeouts would wait behind it, and an older worker could be handed it.
"""

import logging
import threading
import time

from service.app.catalog.packing import Packing
from service.store.database import Unavailable

logger = logging.getLogger(__name__)

SHARE = 0.2
"""Of the worker's time, at most, while there is a backlog."""
_LEAST_PAUSE_SECONDS = 1
_MOST_PAUSE_SECONDS = 60


def start(packing: Packing) -> None:
    """The thread may be cut off at any moment."""
    threading.Thread(target=_run, args=(packing,), daemon=True).start()


def _run(packing: Packing) -> None:
    pause = min(max(packing.after_ms / 1000, _LEAST_PAUSE_SECONDS), _MOST_PAUSE_SECONDS)
    while True:
        try:
            for game_id in packing.sweep():
                began = time.thread_time()
                packing.pack(game_id)
                time.sleep((time.thread_time() - began) * (1 / SHARE - 1))
        except Unavailable as error:
            logger.warning("packing waits for its next sweep: %s", error)
        except Exception:
            logger.exception("packing failed, and waits for its next sweep")
        time.sleep(pause)
