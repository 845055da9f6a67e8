"""Commands that arrive together for one game share one append, and so one round trip, one fsync
and one wake of its readers. Each is still judged alone, after the one before it.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from service.app.errors import no_such_game
from service.app.log.chain import Link
from service.store.log import Repeat
from service.table.decide import Step
from service.table.state import Table

Propose = Callable[[Table | None], list[Step]]
"""Decides against a table, or against None if the game does not exist. May run more than once."""

MOST_COMMANDS = 24
BUSY_SECONDS = 0.1
"""For so long after a batch, the next one waits for as many commands as that one had."""
GATHER_SECONDS = (0.002, 0.02)
"""It waits twice as long as the last one took, within these bounds: the more loaded the process or
the disk, the more a full batch saves.
"""


@dataclass(eq=False, slots=True)
class PendingCommand:
    """One caller's wish to append. Whichever caller holds the game's lock may settle it."""

    propose: Propose
    request: str | None
    outcome: Link | Repeat | Exception | None = None


class Gathering:
    """The commands that wait for one game's next batch."""

    def __init__(self) -> None:
        self.queue: list[PendingCommand] = []
        self._expected = 0
        self._expected_until = 0.0
        self._patience = 0.0
        self._complete: threading.Event | None = None
        self._settled: threading.Event | None = None

    def join(self, command: PendingCommand) -> None:
        """If a batch is being gathered, returns once that is settled, perhaps without the command.
        Waiting for it as one costs less than taking the game's lock in turn.
        """
        self.queue.append(command)
        if self._complete and len(self.queue) >= self._expected:
            self._complete.set()
        if self._settled:
            self._settled.wait()

    def settle_next(self, settle: Callable[[list[PendingCommand]], None]) -> None:
        """For whoever holds the game's lock. Requests that have arrived join the batch, and at a
        busy table also those that are about to.
        """
        settled = self._settled = threading.Event()
        try:
            if len(self.queue) < self._expected and time.monotonic() < self._expected_until:
                self._complete = threading.Event()
                self._complete.wait(self._patience)
            else:
                time.sleep(0)
            self._complete = self._settled = None
            batch = take(self.queue)
            count, began = len(batch), time.monotonic()
            settle(batch)
            self._expected = min(count + len(self.queue), MOST_COMMANDS)
            ended, (least, most) = time.monotonic(), GATHER_SECONDS
            self._expected_until = ended + BUSY_SECONDS
            self._patience = min(max(2 * (ended - began), least), most)
        finally:
            self._complete = self._settled = None
            settled.set()


def take(queue: list[PendingCommand]) -> list[PendingCommand]:
    """The next batch. A second try with the same key waits, and then finds the first's receipt."""
    batch: list[PendingCommand] = []
    for command in queue[:MOST_COMMANDS]:
        if command.request is None or all(command.request != other.request for other in batch):
            batch.append(command)
            queue.remove(command)
    return batch


class Decisions:
    """What a batch comes to, if the table that it was judged on is the true one."""

    def __init__(self, table: Table | None, batch: list[PendingCommand]) -> None:
        self.steps: list[Step] = []
        self.accepted: dict[PendingCommand, int] = {}
        """The `seq` at which each leaves the log."""
        self.refused: dict[PendingCommand, Exception] = {}
        for command in batch:
            try:
                own = command.propose(table)
            except Exception as error:
                self.refused[command] = error
                continue
            self.steps += own
            table = own[-1].table if own else table
            if table is None:
                self.refused[command] = no_such_game()
            else:
                self.accepted[command] = table.seq
        self.table = table
        """After the last step."""

    @property
    def receipts(self) -> dict[str, int]:
        return {command.request: seq for command, seq in self.accepted.items() if command.request}
