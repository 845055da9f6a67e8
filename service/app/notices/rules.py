"""Which notices some steps owe, and to whom. It reads tables and events, and no card."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from service.app.log.outbox import Task
from service.games.game import BoardEvent, Deal, TurnEnd
from service.table import events, schedule, undos
from service.table.decide import Step
from service.table.state import Table

SentType = Literal["invited", "rematch", "game_started", "game_ended", "your_turn", "host_claimed"]

_NEW_WAIT = (Deal, TurnEnd, events.UndoApplied)
"""After one of these, whoever is awaited is awaited anew, even if they were before."""


class Notify(Task, frozen=True):
    """One notice, for each of these players."""

    notice: SentType
    players: tuple[str, ...]
    deadline: tuple[str, int] | None = None
    """Its kind and its time."""


def owed(before: Table | None, steps: Sequence[Step]) -> list[Notify]:
    if before and before.setup.game.real_time and _only_racing(steps):
        return []
    found: list[Notify] = []
    anew = False
    for step in steps:
        event, table = step.record.event, step.table
        if not isinstance(event, BoardEvent):
            found += _of_event(step)
        anew = anew or isinstance(event, _NEW_WAIT)
        if table.settled:
            if before and (players := _newly_awaited(before, table, anew=anew)):
                found.append(_notify("your_turn", table, players, schedule.deadline(table)))
            before, anew = table, False
    return [task for task in found if task.players]


def _only_racing(steps: Sequence[Step]) -> bool:
    """It takes a deal, or the clock at the countdown's end, to open a round."""
    for step in steps:
        record = step.record
        event = record.event
        if (
            not isinstance(event, BoardEvent)
            or isinstance(event, Deal)
            or record.by.kind == "clock"
        ):
            return False
    return True


def _of_event(step: Step) -> Iterator[Notify]:
    table = step.table
    match event := step.record.event:
        case events.TableOpened():
            yield _notify("rematch", table, {s.player for s in event.held_seats} - {event.host})
        case events.PlayerInvited():
            yield _notify("invited", table, [event.player])
        case events.GameStarted():
            yield _notify("game_started", table, _everyone(table))
        case events.GameFinished() | events.GameAbandoned():
            yield _notify("game_ended", table, _everyone(table))
        case events.HostClaimed():
            passes = schedule.Deadline("host_claim", table.at + event.patience_ms)
            yield _notify("host_claimed", table, [table.host], passes)


def _newly_awaited(before: Table, after: Table, *, anew: bool) -> set[str]:
    if after.round is None or after.ended:
        return set()
    if after.game.real_time:
        anew = before.round is None or before.round.number != after.round.number
    movers, voters = _movers(after), _voters(after)
    if movers and not anew:
        movers -= _movers(before)
    if voters and before.open_undo and len(before.undos) == len(after.undos):
        voters -= _voters(before)
    return movers | voters


def _movers(table: Table) -> set[str]:
    """A race waits for all its people from its start to its end. Turns wait for no stand-in."""
    if table.status != "playing":
        return set()
    awaited = table.game.waiting_for(table.current.board)
    if table.game.real_time:
        return {member.id for member in table.humans()} if awaited else set()
    if table.pause or table.open_undo:
        return set()
    return {member.id for number in awaited for member in table.seats[number].present}


def _voters(table: Table) -> set[str]:
    undo = table.open_undo
    if undo is None:
        return set()
    if table.options.undo == "host":
        return {table.host}
    return {member.id for seat in undos.yet_to_vote(table, undo) for member in seat.present}


def _everyone(table: Table) -> set[str]:
    return {table.host, *(member.id for member in table.humans())}


def _notify(
    kind: SentType, table: Table, players: Iterable[str], deadline: schedule.Deadline | None = None
) -> Notify:
    ends = (deadline.kind, deadline.at) if deadline else None
    return Notify(table.id, table.seq, table.at, kind, tuple(sorted(players)), ends)
