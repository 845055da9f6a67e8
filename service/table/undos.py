"""Asking for an undo, and voting on it."""

from service.games.errors import Missing, Refusal
from service.games.game import BoardEvent, Event
from service.games.words import counted
from service.table import events, guards
from service.table.commands import Actor, AskUndo, TableError, Vote
from service.table.state import Round, Seat, Table, Undo


def ask(table: Table, by: Actor, action: AskUndo) -> list[Event]:
    seat = guards.require_seat(table, by)
    guards.require_started(table)
    playing, player = table.current, by.player or ""
    if table.options.undo == "off":
        raise Refusal(TableError.UNDO_OFF, "This table plays without undo.")
    if table.status == "break":
        raise Refusal(
            TableError.ON_BREAK, "The round is over, and an undo stays within a running round."
        )
    if table.open_undo:
        raise Refusal(TableError.UNDO_OPEN, "The table is already voting on an undo.")
    asked = sum(
        (undo.round, undo.request.seat) == (playing.number, seat.number) for undo in table.undos
    )
    if asked >= table.edition.undos_a_round:
        allowed = counted(table.edition.undos_a_round, "undo")
        raise Refusal(TableError.UNDOS_USED_UP, f"A seat may ask for {allowed} a round.")
    to_seq = _before_last_move(playing, player) if action.to_seq is None else action.to_seq
    _check_target(playing, to_seq)
    requested = events.UndoRequested(seat.number, player, to_seq, action.reason)
    if table.options.undo == "host" and player == table.host:
        return [requested, events.UndoVoted(table.seq + 1, seat.number, player, True, bot=False)]
    return [requested]


def vote(table: Table, by: Actor, action: Vote) -> list[Event]:
    if table.options.undo == "host":
        guards.require_host(table, by, "decide an undo at this table")
    else:
        guards.require_seat(table, by)
    undo = find(table, action.undo)
    if undo.status != "open":
        raise Refusal(TableError.UNDO_CLOSED, f"That undo request is closed: it was {undo.status}.")
    if table.options.undo == "consent":
        if by.seat == undo.request.seat:
            raise Refusal(
                TableError.OWN_UNDO, "Your seat asked for this undo. The other seats vote."
            )
        if by.seat not in [seat.number for seat in yet_to_vote(table, undo)]:
            raise Refusal(TableError.ALREADY_VOTED, "Your seat has already voted on this undo.")
    return [events.UndoVoted(undo.id, by.seat, by.player or "", action.approve, bot=False)]


def follow(table: Table) -> list[Event]:
    undo = table.open_undo
    if undo is None:
        return []
    if not all(ballot.approve for ballot in undo.ballots):
        return [events.UndoRejected(undo.id)]
    applied: list[Event] = [events.UndoApplied(undo.id, undo.request.to_seq)]
    if table.options.undo == "host":
        return applied if undo.ballots else []
    if awaited := yet_to_vote(table, undo):
        bots = [seat for seat in awaited if not seat.present]
        return [events.UndoVoted(undo.id, s.number, s.members[0].id, True, bot=True) for s in bots]
    return applied


def find(table: Table, undo_id: int) -> Undo:
    for undo in table.undos:
        if undo.id == undo_id:
            return undo
    raise Missing(TableError.NO_SUCH_UNDO, f"This game has no undo request {undo_id}.")


def yet_to_vote(table: Table, undo: Undo) -> list[Seat]:
    if table.options.undo == "host":
        host = table.seat_of(table.host)
        return [host] if host else []
    done = {undo.request.seat, *(ballot.seat for ballot in undo.ballots)}
    return [seat for seat in table.seats if seat.number not in done]


def _before_last_move(playing: Round, player: str) -> int:
    found = False
    for entry in reversed(playing.history):
        if found and not entry.more:
            return entry.seq
        found = found or entry.mover == player
    raise Refusal(
        TableError.NOTHING_TO_UNDO, "You have made no move in this round that could be undone."
    )


def _check_target(playing: Round, to_seq: int) -> None:
    if to_seq < playing.first_seq:
        raise Refusal(
            TableError.UNDO_OUTSIDE_ROUND,
            f"An undo stays within the running round, which was dealt at {playing.first_seq}.",
        )
    entries = playing.history.after(to_seq - 1)
    if not any(isinstance(entry.event, BoardEvent) and entry.seq > to_seq for entry in entries):
        raise Refusal(TableError.NOTHING_TO_UNDO, f"No move after event {to_seq} could be undone.")
    if entries[0].seq != to_seq:
        raise Refusal(
            TableError.UNDO_TARGET_REVERTED, f"An earlier undo went back past event {to_seq}."
        )
    if entries[0].more:
        raise Refusal(
            TableError.UNDO_SPLITS_COMMAND,
            f"Event {to_seq} is in the middle of a move, and a move is undone whole.",
        )
