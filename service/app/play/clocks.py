"""What the passing of time does to a table, before anyone's command is judged."""

import os
from base64 import urlsafe_b64encode

from service.app.runtime.outages import Outages
from service.table import pauses, schedule
from service.table.commands import CLOCK, Command, CreditOutage, Tick
from service.table.decide import Step, decide
from service.table.state import Table

_HARMLESS = ("break", "countdown")


def command_id() -> str:
    return urlsafe_b64encode(os.urandom(9)).decode()


def overdue(table: Table, now: int, outages: Outages) -> list[Step]:
    """The credit for an outage, then every clock that has run out. New deadlines count from now."""
    steps = _credit(table, now, outages)
    table = steps[-1].table if steps else table
    while (tick := schedule.next_tick(table)) and tick.at <= max(now, table.at):
        steps += decide(table, Command(command_id(), CLOCK, Tick()), now)
        table = steps[-1].table
    return steps


def _credit(table: Table, now: int, outages: Outages) -> list[Step]:
    lost = outages.lost_since(table.id, table.at, now)
    if not lost or not pauses.feels_outages(table):
        return []
    if not outages.ended_after(table.id, table.at):
        # While only the workers are out, people play on. A credit a move would flood the log.
        tick = schedule.next_tick(table)
        if tick is None or tick.at > now or tick.kind in _HARMLESS:
            return []
    return decide(table, Command(command_id(), CLOCK, CreditOutage(lost)), now)
