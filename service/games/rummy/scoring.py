"""A round's scores, and the length of a game."""

from collections.abc import Sequence

from service.games.rummy.board import Board
from service.games.rummy.ruleset import Ruleset


def scores(board: Board) -> tuple[int, ...]:
    return tuple(map(board.ruleset.points.total, board.hands))


def is_last_round(ruleset: Ruleset, number: int, _totals: Sequence[int]) -> bool:
    return number >= len(ruleset.contracts)
