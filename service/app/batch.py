"""Commands that arrive together for one game share one append, and so one round trip, one fsync
and one wake of its readers. Each is still judged alone, after the one before it.
"""

from collections.abc import Callable
from dataclasses import dataclass

from service.app.chain import Link
from service.app.errors import no_such_game
from service.store.log import Repeat
from service.table.decide import Step
from service.table.state import Table

Propose = Callable[[Table | None], list[Step]]
"""Decides against a table, or against None if the game does not exist. May run more than once."""

MOST_ORDERS = 24
GATHER_SECONDS = 0.001


@dataclass(eq=False, slots=True)
class Order:
    """One caller's wish to append. Whichever caller holds the game's lock may settle it."""

    propose: Propose
    request: str | None
    outcome: Link | Repeat | Exception | None = None


def take(queue: list[Order]) -> list[Order]:
    """The next batch. A second try with the same key waits, and then finds the first's receipt."""
    batch: list[Order] = []
    for order in queue[:MOST_ORDERS]:
        if order.request is None or all(order.request != other.request for other in batch):
            batch.append(order)
            queue.remove(order)
    return batch


class Verdicts:
    """What a batch comes to, if the table that it was judged on is the true one."""

    def __init__(self, table: Table | None, batch: list[Order]) -> None:
        self.steps: list[Step] = []
        self.accepted: dict[Order, int] = {}
        """The `seq` at which each leaves the log."""
        self.refused: dict[Order, Exception] = {}
        for order in batch:
            try:
                own = order.propose(table)
            except Exception as error:
                self.refused[order] = error
                continue
            self.steps += own
            table = own[-1].table if own else table
            if table is None:
                self.refused[order] = no_such_game()
            else:
                self.accepted[order] = table.seq
        self.table = table
        """After the last step."""

    @property
    def receipts(self) -> dict[str, int]:
        return {order.request: seq for order, seq in self.accepted.items() if order.request}
