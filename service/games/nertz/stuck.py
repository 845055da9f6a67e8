"""What happens by itself: the clocks, rotations and the end of a round (rules 8 and 9)."""

from service.games.cards import ACE, RANK, top
from service.games.game import Moment, RoundOver, Timer
from service.games.nertz import piles, stock
from service.games.nertz.board import Board, Layout
from service.games.nertz.events import CountdownEnded, PlayEvent, Rotated, StuckTimedOut
from service.games.shuffle import Shuffler


def timer(board: Board) -> Timer | None:
    if board.opens_at is not None:
        return Timer("countdown", board.opens_at)
    if board.ruleset.stuck_ms is None:
        return None
    return Timer("stuck", board.progress_at + board.ruleset.stuck_ms)


def expire(board: Board) -> PlayEvent:
    return StuckTimedOut() if board.opens_at is None else CountdownEnded()


def follow(board: Board, _now: Moment, _shuffler: Shuffler) -> Rotated | RoundOver | None:
    if board.caller is not None:
        return RoundOver("nertz_called")
    if not board.timed_out and len(board.stuck) < len(board.layouts):
        return None
    if not any(_could_progress(board, layout) for layout in board.layouts):
        return RoundOver("no_progress_possible")
    if board.rotations >= board.ruleset.most_rotations:
        return RoundOver("rotations_used_up")
    count = board.ruleset.flip_count
    return Rotated(tuple(top(stock.rotated(layout, count).waste) for layout in board.layouts))


def _could_progress(board: Board, layout: Layout) -> bool:
    loose = layout.nertz[-1:] + layout.stock + layout.waste
    work_tops = tuple(pile[-1] for pile in layout.work if pile)
    wanted = piles.wanted(board.foundations)
    if any(card in wanted or RANK.get(card) == ACE for card in loose + work_tops):
        return True
    return any(piles.fits_work((card,), pile) for card in loose for pile in layout.work)
