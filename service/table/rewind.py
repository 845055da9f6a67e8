"""Applying an undo: the round is folded again, up to the moment that was asked for."""

from typing import Any

from msgspec.structs import replace

from service.games.game import BoardEvent, Deal, Moment, TurnEnd
from service.games.tuples import put
from service.table.history import RoundHistory
from service.table.state import Table, Undo


def rewound(table: Table, undo: Undo) -> tuple[Table, Undo]:
    """The table with its board and clocks put back, and the undo with what it reverted."""
    game, playing, to_seq = table.game, table.current, undo.request.to_seq
    kept = playing.history.up_to(to_seq)
    board = _board_after(table, kept)

    reverted = [
        entry for entry in playing.history.after(to_seq) if isinstance(entry.event, BoardEvent)
    ]
    seats = table.seats
    for event in (entry.event for entry in reverted):
        if isinstance(event, TurnEnd) and event.timed_out:
            seat = seats[event.seat]
            seats = put(
                seats, event.seat, replace(seat, missed_turns=max(0, seat.missed_turns - 1))
            )

    clock = replace(
        table.clock,
        offset=table.at - next(reversed(kept)).time,
        stopped_at=table.at,
        stood=table.at - table.clock.elapsed(table.at),
    )
    playing = replace(playing, board=board, history=kept)
    return replace(table, round=playing, seats=seats, clock=clock), replace(
        undo,
        reverted=tuple(entry.seq for entry in reverted),
        exposed=game.exposed(board, [entry.event for entry in reverted]),
    )


def _board_after(table: Table, history: RoundHistory) -> Any:
    board = history.chunks[-1].board if history.chunks else None
    for entry in history.tail:
        now = Moment(entry.seq, entry.time)
        if isinstance(entry.event, Deal):
            board = table.game.begin(table.ruleset, entry.event, now)
        elif isinstance(entry.event, BoardEvent):
            board = table.game.evolve(board, entry.event, now)
    return board
