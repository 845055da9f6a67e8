"""Applying an undo: the round is folded again, up to the moment that was asked for."""

from msgspec.structs import replace

from service.games.game import BoardEvent, Moment, TurnEnd
from service.games.tuples import put
from service.table.state import Table, Undo
from service.table.trail import Trail


def rewound(table: Table, undo: Undo) -> tuple[Table, Undo]:
    """The table with its board and clocks put back, and the undo with what it reverted."""
    game, playing, to_seq = table.game, table.current, undo.request.to_seq
    deal, *later = kept = [mark for mark in playing.trail if mark.seq <= to_seq]
    board = game.begin(table.setup.opened.game_options, deal.event, Moment(deal.seq, deal.time))
    for mark in later:
        if isinstance(mark.event, BoardEvent):
            board = game.evolve(board, mark.event, Moment(mark.seq, mark.time))

    reverted = [mark for mark in playing.trail.after(to_seq) if isinstance(mark.event, BoardEvent)]
    seats = table.seats
    for event in (mark.event for mark in reverted):
        if isinstance(event, TurnEnd) and event.timed_out:
            seat = seats[event.seat]
            seats = put(
                seats, event.seat, replace(seat, missed_turns=max(0, seat.missed_turns - 1))
            )

    clock = replace(table.clock, offset=table.at - kept[-1].time, stopped_at=table.at)
    playing = replace(playing, board=board, trail=Trail.of(kept))
    return replace(table, round=playing, seats=seats, clock=clock), replace(
        undo,
        reverted=tuple(mark.seq for mark in reverted),
        exposed=game.exposed(board, [mark.event for mark in reverted]),
    )
