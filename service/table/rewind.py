"""Applying an undo: the round is folded again, up to the moment that was asked for."""

from typing import Any

from msgspec.structs import replace

from service.games.game import BoardEvent, Deal, Moment, TurnEnd
from service.games.tuples import put
from service.table.state import Table, Undo
from service.table.trail import Trail


def rewound(table: Table, undo: Undo) -> tuple[Table, Undo]:
    """The table with its board and clocks put back, and the undo with what it reverted."""
    game, playing, to_seq = table.game, table.current, undo.request.to_seq
    kept = playing.trail.up_to(to_seq)
    board = _board_after(table, kept)

    reverted = [mark for mark in playing.trail.after(to_seq) if isinstance(mark.event, BoardEvent)]
    seats = table.seats
    for event in (mark.event for mark in reverted):
        if isinstance(event, TurnEnd) and event.timed_out:
            seat = seats[event.seat]
            seats = put(
                seats, event.seat, replace(seat, missed_turns=max(0, seat.missed_turns - 1))
            )

    clock = replace(table.clock, offset=table.at - next(reversed(kept)).time, stopped_at=table.at)
    playing = replace(playing, board=board, trail=kept)
    return replace(table, round=playing, seats=seats, clock=clock), replace(
        undo,
        reverted=tuple(mark.seq for mark in reverted),
        exposed=game.exposed(board, [mark.event for mark in reverted]),
    )


def _board_after(table: Table, trail: Trail) -> Any:
    board = trail.chunks[-1].board if trail.chunks else None
    for mark in trail.tail:
        now = Moment(mark.seq, mark.time)
        if isinstance(mark.event, Deal):
            board = table.game.begin(table.setup.opened.game_options, mark.event, now)
        elif isinstance(mark.event, BoardEvent):
            board = table.game.evolve(board, mark.event, now)
    return board
