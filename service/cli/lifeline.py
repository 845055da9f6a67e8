"""How a child of `serve` gets its socket, and stops when its supervisor dies."""

import _thread
import os
import signal
from dataclasses import dataclass

VARIABLE = "_CARDTABLE_SUPERVISION"


@dataclass(frozen=True)
class Supervision:
    lifeline: int
    """The reading end of a pipe that only the supervisor holds open."""
    listener: int

    def as_environment(self) -> dict[str, str]:
        return {VARIABLE: f"{self.lifeline} {self.listener}"}

    @classmethod
    def inherited(cls) -> "Supervision | None":
        """Call it before gevent patches: the watch must be a real thread, which no fork copies."""
        if VARIABLE not in os.environ:
            return None
        supervision = cls(*map(int, os.environ[VARIABLE].split()))
        _thread.start_new_thread(_stop_when_cut, (supervision.lifeline,))
        return supervision


def _stop_when_cut(lifeline: int) -> None:
    os.read(lifeline, 1)
    os.kill(os.getpid(), signal.SIGTERM)
