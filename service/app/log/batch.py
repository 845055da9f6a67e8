"""Commands that arrive together for one game share one append, and so one round trip, one fsync
and one wake of its readers. Each is still judged alone, after the one before it.
"""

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
GATHER_SECONDS = 0.001


@dataclass(eq=False, slots=True)
class PendingCommand:
    """One caller's wish to append. Whichever caller holds the game's lock may settle it."""

    propose: Propose
    request: str | None
    outcome: Link | Repeat | Exception | None = None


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
