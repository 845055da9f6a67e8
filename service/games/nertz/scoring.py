"""Scores (rule 10) and the length of a game."""

from collections.abc import Sequence

from service.games.nertz.board import Board
from service.games.nertz.ruleset import Ruleset


def score(ruleset: Ruleset, played: int, left_in_nertz: int) -> int:
    return played - ruleset.nertz_penalty * left_in_nertz


def scores(board: Board) -> tuple[int, ...]:
    return tuple(
        score(board.ruleset, board.played(seat), len(layout.nertz))
        + (board.ruleset.call_bonus if seat == board.caller else 0)
        for seat, layout in enumerate(board.layouts)
    )


def is_last_round(ruleset: Ruleset, number: int, totals: Sequence[int]) -> bool:
    target = ruleset.target_score
    return target is None or max(totals) >= target or number >= ruleset.most_rounds
