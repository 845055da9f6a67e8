"""Judging a command: the events that it leads to, or the reason why not."""

from msgspec import Struct
from msgspec.structs import replace

from service.games.game import Event, Move
from service.table import (
    commands,
    events,
    invitations,
    pauses,
    rounds,
    schedule,
    seating,
    succession,
    undos,
)
from service.table.commands import Command
from service.table.events import Record
from service.table.evolve import AnyRecord, evolve
from service.table.state import Table


class Step(Struct, frozen=True):
    """A record, and the table just after it."""

    record: AnyRecord
    table: Table


def decide(table: Table, command: Command, now: int) -> list[Step]:
    """The command's own events, then all that follows by itself. Raises a `Problem`.

    No steps means that there was nothing to do, as when a seated player joins again.
    """
    now = max(now, table.at)
    steps: list[Step] = []
    queue = _judge(table, command, now) or succession.follow(table, command.by)
    while queue:
        action = None if steps else command.action
        record = Record(now, command.id, command.by, action, queue.pop(0), more=bool(queue))
        after = evolve(table, record)
        if not queue:
            queue = _follow(after, now, [*(step.record.event for step in steps), record.event])
            queue = queue or succession.follow(after, command.by)
            if queue:
                record = replace(record, more=True)
                after = evolve(table, record)
        steps.append(Step(record, after))
        table = after
    return steps


def _judge(table: Table, command: Command, now: int) -> list[Event]:  # noqa: C901, PLR0912
    by = command.by
    match action := command.action:
        case Move():
            return rounds.move(table, by, action)
        case commands.Tick():
            return _tick(table, now)
        case commands.Join():
            return seating.join(table, by, action)
        case commands.AddBot():
            return seating.add_bot(table, by, action)
        case commands.Leave():
            return seating.leave(table, by, action, now)
        case commands.Start():
            return seating.start(table, by)
        case commands.Pause():
            return pauses.pause(table, by)
        case commands.Unpause():
            return pauses.unpause(table, by)
        case commands.Close():
            return seating.close(table, by)
        case commands.Shut():
            return rounds.shut(table)
        case commands.ReplaceInvite():
            return seating.replace_invite(table, by, action, now)
        case commands.Invite():
            return invitations.invite(table, by, action)
        case commands.EndInvitation():
            return invitations.end(table, by, action)
        case commands.ClaimHost():
            return succession.claim(table, by, action, now)
        case commands.StayHost():
            return succession.stay(table, by)
        case commands.CreditOutage():
            return pauses.credit_outage(table, action.ms, now)
        case commands.AskUndo():
            return undos.ask(table, by, action)
        case commands.Vote():
            return undos.vote(table, by, action)
    raise TypeError(f"not an action of a table: {action!r}")


def _tick(table: Table, now: int) -> list[Event]:
    deadline = schedule.next_tick(table)
    if deadline is None or now < deadline.at:
        return []
    if deadline.kind == "host_claim" and (claim := table.succession.claim):
        return [events.HostChanged(claim.player, "claim")]
    if deadline.kind == "idle":
        return rounds.ending(table, events.GameAbandoned("idle"))
    if undo := table.open_undo:
        return [events.UndoLapsed(undo.id)]
    if table.status == "break":
        return [rounds.deal(table, table.seq + 1)]
    return [table.game.expire(table.current.board)]


def _follow(table: Table, now: int, happened: list[Event]) -> list[Event]:
    if table.ended:
        return []
    return (
        undos.follow(table)
        or rounds.follow_play(table, now)
        or rounds.follow_absence(table)
        or pauses.follow(table, happened)
        or rounds.follow_break(table, now)
    )
