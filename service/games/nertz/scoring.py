"""Scores (rule 10) and the length of a game."""

from collections.abc import Sequence

from service.games.nertz.board import Board
from service.games.nertz.options import Options

NERTZ_CARD_COST = 2
MOST_ROUNDS = 50


def scores(board: Board) -> tuple[int, ...]:
    return tuple(
        board.played(seat) - NERTZ_CARD_COST * len(layout.nertz)
        for seat, layout in enumerate(board.layouts)
    )


def is_last_round(options: Options, number: int, totals: Sequence[int]) -> bool:
    target = options.target_score
    return target is None or max(totals) >= target or number >= MOST_ROUNDS
