"""The greedy Nertz player: the best move on show, with no plan beyond the next."""

from enum import IntEnum, auto
from random import Random

from service.games.cards import Card
from service.games.game import Move
from service.games.nertz.moves import WORK, CallNertz, Flip, Play, Stuck, index_of
from service.games.nertz.piles import fits_work
from service.games.nertz.view import LayoutView, NertzBoard
from service.table.view import View
from workers.bots.nertz.fits import has_place, wanted
from workers.bots.nertz.memory import Memory


class Worth(IntEnum):
    """What a play achieves, from least to most."""

    NOTHING = auto()
    BUILDS = auto()
    UNCOVERS_POINT = auto()
    FREES_NERTZ = auto()
    SCORES = auto()
    NERTZ_TO_SPACE = auto()
    NERTZ_TO_WORK = auto()
    NERTZ_SCORES = auto()


def choose(view: View, board: NertzBoard, memory: Memory, _chance: Random) -> Move:
    if not board.layouts[memory.seat].nertz_count:
        return CallNertz()
    plays = useful_plays(view, board, memory)
    return plays[0][1] if plays else flip_or_stuck(board, memory)


def useful_plays(view: View, board: NertzBoard, memory: Memory) -> list[tuple[Worth, Play]]:
    """Best first."""
    plays = [move for move in view.legal_moves if isinstance(move, Play)]
    if not plays:
        return []
    own, scoring = board.layouts[memory.seat], wanted(board)
    rated = [(_worth(play, own, scoring, memory.may_shift), play) for play in plays]
    return sorted((each for each in rated if each[0] > Worth.NOTHING), key=lambda each: -each[0])


def flip_or_stuck(board: NertzBoard, memory: Memory) -> Move:
    """Stuck only once every card that flipping can show has been seen, and none has a place."""
    work, scoring = board.layouts[memory.seat].work, wanted(board)
    hope = any(card is None or card in scoring or has_place(card, work) for card in memory.coming())
    return Flip() if hope else Stuck()


def _worth(play: Play, own: LayoutView, scoring: frozenset[Card], may_shift: bool) -> Worth:
    if play.to not in WORK:
        return Worth.NERTZ_SCORES if play.source == "nertz" else Worth.SCORES
    target = own.work[index_of(play.to)]
    if play.source == "nertz":
        return Worth.NERTZ_TO_WORK if target else Worth.NERTZ_TO_SPACE
    if play.source == "waste":
        frees = own.nertz_top and fits_work((own.nertz_top,), (*target, play.card))
        return Worth.FREES_NERTZ if frees else Worth.BUILDS
    if not target or not may_shift:
        return Worth.NOTHING
    pile = own.work[index_of(play.source)]
    left = pile[: -(play.count or pile[::-1].index(play.card) + 1)]
    if not left or (own.nertz_top and fits_work((own.nertz_top,), left)):
        return Worth.FREES_NERTZ
    return Worth.UNCOVERS_POINT if left[-1] in scoring else Worth.NOTHING
