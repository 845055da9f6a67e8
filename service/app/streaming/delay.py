"""How far behind a broadcast runs. Only time in which the players could move counts, or a host
could pause, wait, and read the hands that are still held.
"""

from dataclasses import dataclass

from service.app.runtime.clock import Clock
from service.app.runtime.outages import Outages
from service.table.state import Table


@dataclass(frozen=True)
class Delay:
    ms: int
    clock: Clock
    outages: Outages

    def horizon(self, head: Table) -> float:
        """The `age` of the latest table that may be shown."""
        if head.ended:
            return float("inf")
        now = self.clock()
        now -= self.outages.lost_since(head.id, head.at, now)
        return head.clock.elapsed(now) - self.ms


def age(table: Table) -> int:
    return table.clock.elapsed(table.at)
