"""What must follow an append, whichever process dies.

A *rule* says which tasks some steps owe. They are stored in the same script as the steps, and a
worker gives each to the *handler* of its type. What stays true here:

- A task is carried out at least once, so a handler must be safe to repeat. Tasks come in order
  unless one is tried again, or two workers take neighbours.
- A task is removed only once its handler has returned. It outlives its game, so it carries what
  its handler needs, and never a secret.
- A task that fails, or that a newer version wrote, waits and keeps no other waiting.
"""

import logging
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from service.app.runtime.clock import Clock
from service.store.database import Unavailable
from service.store.outbox import Lease, Outboxes, Owed
from service.table.decide import Step
from service.table.state import Table

logger = logging.getLogger(__name__)

WORKING_SECONDS = 0.02
"""After this, a job begins no further handler: bots and timeouts wait behind it."""
LEAST_BACK_OFF_MS = 2_000
MOST_BACK_OFF_MS = 600_000


class Task(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    """Its class's name and its fields are stored format."""

    game: str
    seq: int
    at: int


T = TypeVar("T", bound=Task)

Rule = Callable[[Table | None, Sequence[Step]], Sequence[Task]]
"""Given the table before the steps. It runs for every move, so it must be quick and pure."""


class _Kind(NamedTuple):
    type: type[Task]
    handler: Callable[[Any], Collection[Task] | None]
    together: int


class _Heading(Struct):
    type: str
    at: int


class Outbox:
    def __init__(self, outboxes: Outboxes, clock: Clock, rules: Sequence[Rule]) -> None:
        self._outboxes = outboxes
        self._clock = clock
        self._rules = rules
        self._kinds: dict[str, _Kind] = {}

    def handle(
        self, kind: type[T], handler: Callable[[list[T]], Collection[T] | None], together: int = 1
    ) -> None:
        """`handler` gets up to `together` tasks. It may return those for which Redis was away."""
        self._kinds[kind.__name__] = _Kind(kind, handler, together)

    def owed(self, before: Table | None, steps: Sequence[Step]) -> list[Owed]:
        """What to store with these steps. A table of bots alone owes nothing."""
        if not steps or (before and not (_has_people(before) or _has_people(steps[-1].table))):
            return []
        return [_stored(task) for rule in self._rules for task in rule(before, steps)]

    def owe(self, task: Task) -> None:
        """For what follows from no append. Returns once the task is stored."""
        self._outboxes.add(task.game, _stored(task))

    def carry_out(self, leases: Sequence[Lease]) -> None:
        stop_at = time.monotonic() + WORKING_SECONDS
        again_at: dict[Lease, int | None] = dict.fromkeys(leases, self._clock())
        for kind, tasks in self._batches(leases, again_at):
            again_at |= self._try(kind, tasks)
            if time.monotonic() > stop_at:
                break
        self._outboxes.settle(again_at)

    def _batches(
        self, leases: Sequence[Lease], again_at: dict[Lease, int | None]
    ) -> Iterator[tuple[_Kind, dict[Lease, Task]]]:
        found: dict[_Kind, list[tuple[Lease, Task]]] = {}
        for lease in leases:
            text, owed_at = lease[1].partition(" ")[2], 0
            try:
                heading = msgspec.json.decode(text, type=_Heading)
                owed_at = heading.at
                kind = self._kinds[heading.type]
                task = msgspec.json.decode(text, type=kind.type)
            except (msgspec.DecodeError, KeyError):
                logger.warning("a task is damaged or from a newer version, and waits: %r", text)
                again_at[lease] = self._backed_off(owed_at)
            else:
                found.setdefault(kind, []).append((lease, task))
        for kind, tasks in found.items():
            for start in range(0, len(tasks), kind.together):
                yield kind, dict(tasks[start : start + kind.together])

    def _try(self, kind: _Kind, tasks: dict[Lease, Task]) -> dict[Lease, int | None]:
        """When each is to be tried again, or None if it is done."""
        try:
            waiting = kind.handler(list(tasks.values())) or ()
        except Unavailable:
            waiting = list(tasks.values())
        except Exception:
            if len(tasks) > 1:
                return {each: self._try(kind, {each: task})[each] for each, task in tasks.items()}
            [(lease, task)] = tasks.items()
            logger.exception("a task of game %s failed, and backs off: %s", task.game, lease[1])
            return {lease: self._backed_off(task.at)}
        soon = self._clock() + LEAST_BACK_OFF_MS
        return {lease: soon if task in waiting else None for lease, task in tasks.items()}

    def _backed_off(self, owed_at: int) -> int:
        """It waits as long as it has waited, so the pauses double with no count to keep."""
        now = self._clock()
        return now + min(max(now - owed_at, LEAST_BACK_OFF_MS), MOST_BACK_OFF_MS)


def _stored(task: Task) -> Owed:
    return Owed(task.at, f"{task.seq:07} {msgspec.json.encode(task).decode()}")


def _has_people(table: Table) -> bool:
    for seat in table.seats:
        for member in seat.members:
            if not member.bot:
                return True
    return bool(table.admission.invitations)
