"""Folding events into the board."""

from msgspec.structs import replace

from service.games.cards import SUITS
from service.games.game import Moment
from service.games.nertz import events, stock
from service.games.nertz.board import Board, Foundation, Layout
from service.games.nertz.moves import WORK, index_of
from service.games.nertz.ruleset import Ruleset
from service.games.tuples import put


def begin(ruleset: Ruleset, deal: events.LayoutsDealt, now: Moment) -> Board:
    return Board(
        ruleset,
        deal.round,
        deal.layouts,
        deal.foundations,
        opens_at=now.time + ruleset.countdown_ms if ruleset.countdown_ms else None,
        progress_at=now.time,
        prompted_at=(now.time,) * len(deal.layouts),
    )


def evolve(board: Board, event: events.PlayEvent, now: Moment) -> Board:
    match event:
        case events.Flipped(seat, count):
            return _with_layout(board, seat, stock.flipped(board.layouts[seat], count))
        case events.Played():
            return _played(board, event, now.time)
        case events.WasteTurned(seat):
            return _with_layout(board, seat, stock.turned_over(board.layouts[seat]))
        case events.StuckSaid(seat):
            return replace(board, stuck=board.stuck | {seat})
        case events.StuckTimedOut():
            return replace(board, timed_out=True)
        case events.Rotated():
            layouts = tuple(stock.rotated(own, board.ruleset.flip_count) for own in board.layouts)
            return _unstuck(replace(board, layouts=layouts), now.time, board.rotations + 1)
        case events.CountdownEnded():
            prompted = (now.time,) * len(board.layouts)
            return replace(board, opens_at=None, progress_at=now.time, prompted_at=prompted)
        case events.NertzCalled():
            return replace(board, caller=event.seat)


def _played(board: Board, event: events.Played, time: int) -> Board:
    layout = _lifted(board.layouts[event.seat], event)
    index = index_of(event.to)
    if event.to in WORK:
        layout = replace(layout, work=put(layout.work, index, layout.work[index] + event.cards))
    else:
        board = replace(board, foundations=_built(board.foundations, index, event))
    board = _with_layout(board, event.seat, layout)
    between_work_piles = event.source in WORK and event.to in WORK
    return board if between_work_piles else _unstuck(board, time, rotations=0)


def _lifted(layout: Layout, event: events.Played) -> Layout:
    if event.source == "nertz":
        return replace(layout, nertz=layout.nertz[:-1])
    if event.source == "waste":
        return replace(layout, waste=layout.waste[:-1])
    index = index_of(event.source)
    return replace(layout, work=put(layout.work, index, layout.work[index][: -len(event.cards)]))


def _built(
    foundations: tuple[Foundation, ...], index: int, event: events.Played
) -> tuple[Foundation, ...]:
    if index == len(foundations):
        suit = next(suit for suit in SUITS if suit == event.cards[0][1])
        return (*foundations, Foundation(suit, (event.seat,)))
    below = foundations[index]
    return put(foundations, index, Foundation(below.suit, (*below.owners, event.seat)))


def _with_layout(board: Board, seat: int, layout: Layout) -> Board:
    return replace(board, layouts=put(board.layouts, seat, layout))


def _unstuck(board: Board, time: int, rotations: int) -> Board:
    prompted = board.prompted_at
    for seat in board.stuck:
        prompted = put(prompted, seat, time)
    return replace(
        board,
        stuck=frozenset(),
        timed_out=False,
        progress_at=time,
        prompted_at=prompted,
        rotations=rotations,
    )
