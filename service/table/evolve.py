"""Folding a log into a table. Nothing here judges: every event is taken as a fact."""

from typing import Any

from msgspec.structs import replace

from service.games.game import BoardEvent, Deal, Moment, Shuffle, TurnEnd
from service.games.tuples import put
from service.table import events, opening
from service.table.events import Record
from service.table.evolve_seats import (
    on_host,
    on_invitation,
    on_seats,
    with_claim_delayed,
    without_claim,
)
from service.table.history import HistoryEntry, RoundHistory
from service.table.rewind import rewound
from service.table.state import (
    Ballot,
    PauseState,
    PlayClock,
    Round,
    Seat,
    Table,
    Undo,
    UndoStatus,
)

AnyRecord = Record[Any, Any]


def evolve(table: Table | None, record: AnyRecord) -> Table:
    """The table after one more record. Before the first record there is None."""
    event = record.event
    if table is None:
        return opening.begin(event, record.at)
    if isinstance(event, BoardEvent):
        return _on_board(table, record, event)
    table = replace(table, seq=table.seq + 1, at=record.at, settled=not record.more)
    if isinstance(event, events.SeatEvent):
        table = on_seats(table, event)
    elif isinstance(event, events.HostEvent):
        table = on_host(table, event)
    elif isinstance(event, events.InvitationEvent):
        table = on_invitation(table, event)
    elif isinstance(event, events.UndoEvent):
        table = _with_clock_synced(_on_undo(table, event))
    else:
        table = _with_clock_synced(_on_flow(table, event, record.by.seat))
    if table.round is None or table.round.ended_time is not None:
        return table
    entry = HistoryEntry(table.seq, table.clock.time(record.at), event, None, record.more)
    history = table.round.history.appended(entry, table.round.board)
    return replace(table, round=replace(table.round, history=history))


def _on_board(table: Table, record: AnyRecord, event: BoardEvent) -> Table:
    seq, by = table.seq + 1, record.by
    now = Moment(seq, table.clock.time(record.at))
    mover = by.player if by.kind == "player" else None
    if isinstance(event, Deal):
        board = table.game.begin(table.ruleset, event, now)
        history = RoundHistory().appended(
            HistoryEntry(seq, now.time, event, None, record.more), board
        )
        playing = Round(event.round, seq, board, history)
    else:
        playing = table.current
        board = table.setup.game.evolve(playing.board, event, now)
        playing = Round(
            playing.number,
            playing.first_seq,
            board,
            playing.history.appended(HistoryEntry(seq, now.time, event, mover, record.more), board),
            playing.human_moved or mover is not None,
            playing.reshuffles + isinstance(event, Shuffle),
        )
    moved = by.player is not None and record.action is not None
    if mover and _is_stalling(table, board, by.seat):
        moved = False
    return replace(
        table,
        seq=seq,
        at=record.at,
        settled=not record.more,
        status="playing",
        round=playing,
        seats=_after_turn(table.seats, event) if isinstance(event, TurnEnd) else table.seats,
        last_moves={**table.last_moves, by.player: (record.at, seq)} if moved else table.last_moves,
    )


def _is_stalling(table: Table, board: Any, seat: int | None) -> bool:
    """Progress clears every vote, so a seat that is left to race alone has made none."""
    game = table.setup.game
    if table.setup.edition.stalling_counts or not game.real_time:
        return False
    return game.waiting_for(board) == (seat,)


def _after_turn(seats: tuple[Seat, ...], event: TurnEnd) -> tuple[Seat, ...]:
    seat = seats[event.seat]
    missed = seat.missed_turns + 1 if event.timed_out else 0
    if missed == seat.missed_turns:
        return seats
    return put(seats, event.seat, replace(seat, missed_turns=missed))


def _on_flow(table: Table, event: events.FlowEvent, by_seat: int | None) -> Table:
    match event:
        case events.GameStarted():
            seats = tuple(replace(seat, number=n) for n, seat in enumerate(table.seats))
            held = tuple(
                replace(each, seat=event.seats.index(each.seat))
                for each in table.admission.held
                if each.seat in event.seats
            )
            admission = replace(table.admission, held=held, invitations=())
            starters = {member.id: seat.number for seat in seats for member in seat.humans}
            bots = tuple(member.id for member in table.humans() if member.account == "bot")
            return replace(
                table, seats=seats, admission=admission, starters=starters, bot_starters=bots
            )
        case events.RoundEnded():
            return _round_ended(table, event, by_seat)
        case events.PlayerReady():
            ready = table.current.ready | {event.player}
            return replace(table, round=replace(table.current, ready=ready))
        case events.GameFinished():
            return replace(
                without_claim(table), status="finished", winners=event.winners, pause=None
            )
        case events.GameAbandoned():
            return replace(
                without_claim(table),
                status="abandoned",
                pause=None,
                closed=event.closed,
                closed_by_operator=event.by_operator,
            )
        case events.Paused():
            return replace(table, pause=PauseState(event.reason, table.at))
        case events.Unpaused():
            if event.outage_ms:
                return _credited(table, event.outage_ms)
            if table.pause and (undo := table.open_undo):
                paused_for = table.at - max(table.pause.at, undo.asked_at)
                table = _with_undo(table, replace(undo, lapses_at=undo.lapses_at + paused_for))
            return replace(table, pause=None)


def _credited(table: Table, ms: int) -> Table:
    """As if every clock had stood still for so long."""
    table, clock = with_claim_delayed(table, ms), table.clock
    last_moves = {member: (at + ms, seq) for member, (at, seq) in table.last_moves.items()}
    table = replace(table, last_moves=last_moves)
    if undo := table.open_undo:
        return _with_undo(table, replace(undo, lapses_at=undo.lapses_at + ms))
    later = PlayClock(clock.offset + ms, None, clock.running_since + ms, clock.stood + ms)
    return replace(table, clock=later)


def _round_ended(table: Table, event: events.RoundEnded, by_seat: int | None) -> Table:
    # A seat can go out with no discard, so no `TurnEnd` would reset its missed turns.
    seats = tuple(
        replace(
            seat,
            scores=(*seat.scores, score),
            missed_turns=0 if seat.number == by_seat else seat.missed_turns,
        )
        for seat, score in zip(table.seats, event.scores, strict=True)
    )
    ended = replace(
        table.current,
        history=RoundHistory(),
        ended_time=table.clock.time(table.at),
        result=event.reason,
        last=event.last,
    )
    return replace(table, seats=seats, round=ended, status=table.status if event.last else "break")


def _on_undo(table: Table, event: events.UndoEvent) -> Table:
    if isinstance(event, events.UndoRequested):
        lapses_at = table.at + table.options.undo_ms
        asked = Undo(table.seq, table.current.number, event, table.at, lapses_at)
        return replace(table, undos=(*table.undos, asked))
    undo = table.undos[-1]
    if isinstance(event, events.UndoVoted):
        ballot = Ballot(event.seat, event.player, event.approve, table.at, event.bot)
        return _with_undo(table, replace(undo, ballots=(*undo.ballots, ballot)))
    status: UndoStatus = "rejected" if isinstance(event, events.UndoRejected) else "lapsed"
    if isinstance(event, events.UndoApplied):
        status = "applied"
        table, undo = rewound(table, undo)
    return _with_undo(table, replace(undo, status=status, closed_at=table.at))


def _with_undo(table: Table, undo: Undo) -> Table:
    return replace(table, undos=(*table.undos[:-1], undo))


def _with_clock_synced(table: Table) -> Table:
    """Play time stands still exactly while the table is paused or votes on an undo."""
    clock, stop = table.clock, bool(table.pause or table.open_undo)
    if stop and clock.stopped_at is None:
        return replace(table, clock=replace(clock, stopped_at=table.at))
    if not stop and clock.stopped_at is not None:
        stood = table.at - clock.stopped_at
        running = PlayClock(clock.offset + stood, None, table.at, clock.stood + stood)
        return replace(table, clock=running)
    return table
