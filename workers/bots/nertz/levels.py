"""How each level of Nertz bot picks its move."""

from collections.abc import Iterator
from random import Random

from service.games.cards import Card
from service.games.game import Move
from service.games.nertz.moves import WORK, CallNertz, Flip, Play, Stuck
from service.games.nertz.scoring import is_last_round, score
from service.games.nertz.view import NertzBoard
from service.table.view import View
from workers.bots.nertz import features
from workers.bots.nertz.expert import can_rate, is_worth_rating, rate
from workers.bots.nertz.features import Feature
from workers.bots.nertz.memory import Memory
from workers.bots.nertz.tableau import Tableau
from workers.bots.nertz.weights import NORMAL

_PRINTED_PENALTY = 2
_NOTICED = {
    Feature.NERTZ_TO_FOUNDATION: 0.8,
    Feature.NERTZ_TO_SPACE: 0.9,
    Feature.NERTZ_TO_WORK: 0.6,
    Feature.WASTE_TO_FOUNDATION: 0.75,
    Feature.WORK_TO_FOUNDATION: 0.4,
    Feature.WASTE_TO_WORK: 0.6,
    Feature.MERGE: 0.25,
}
"""What a beginner looks for, in order, and the chance of seeing it at one glance."""


def easy(view: View, board: NertzBoard, memory: Memory, rng: Random) -> Move:
    """Overlooks plays, but looks properly before it lets the table wait."""
    nertz, before = board.layouts[memory.seat].nertz_top, Tableau.of(board, memory.seat)
    if nertz is None or _must_play(before, memory):
        return normal(view, board, memory, rng)
    plays = {features.kind(play, before, nertz): play for play in _plays(view, memory)}
    for kind, odds in _NOTICED.items():
        if kind in plays and rng.random() < odds:
            return plays[kind]
    return Flip()


def normal(view: View, board: NertzBoard, memory: Memory, _rng: Random) -> Move:
    """The play that gains most at once. Memory only tells it when it is stuck."""
    nertz, before = board.layouts[memory.seat].nertz_top, Tableau.of(board, memory.seat)
    if nertz is None and not (_piles_cost_little(memory) and _calling_loses(view, board, memory)):
        return CallNertz()
    return _best(_rate_at_a_glance(view, memory, before, nertz), before, memory)


def expert(view: View, board: NertzBoard, memory: Memory, _rng: Random) -> Move:
    """It may flip past any card but the Nertz card, for that wins nothing."""
    nertz, before = board.layouts[memory.seat].nertz_top, Tableau.of(board, memory.seat)
    if nertz is None and not _calling_loses(view, board, memory):
        return CallNertz()
    plays = [play for play in _plays(view, memory) if is_worth_rating(play, before, nertz)]
    if not plays or not can_rate(board, memory.seat, plays):
        return _best(
            _rate_at_a_glance(view, memory, before, nertz) if plays else {}, before, memory
        )
    must_play = any(play.source == "nertz" for play in plays) or _must_play(before, memory)
    if must_play and len(plays) == 1:
        return plays[0]
    rated = rate(board, memory, before, plays)
    play = max(rated, key=lambda each: rated[each])
    return play if must_play or rated[play] > 0 else Flip()


def _rate_at_a_glance(
    view: View, memory: Memory, before: Tableau, nertz: Card | None
) -> dict[Play, float]:
    rated = {}
    for play in _plays(view, memory):
        if kind := features.kind(play, before, nertz):
            effects = features.effects(play, before, before.after(play), nertz)
            rated[play] = sum([NORMAL[each] * amount for each, amount in ((kind, 1), *effects)])
    return rated


def _plays(view: View, memory: Memory) -> Iterator[Play]:
    for move in view.legal_moves:
        if isinstance(move, Play) and (
            memory.may_shift or move.source not in WORK or move.to not in WORK
        ):
            yield move


def _best(rated: dict[Play, float], tableau: Tableau, memory: Memory) -> Move:
    """A flip is worth 0. Says stuck only if there is no play and flipping would show none."""
    play = max(rated, key=lambda each: rated[each], default=None)
    if play and (rated[play] > 0 or _must_play(tableau, memory)):
        return play
    return Flip() if play or tableau.may_place_any(memory.coming()) else Stuck()


def _must_play(tableau: Tableau, memory: Memory) -> bool:
    """Whether a poor play is better than none."""
    return memory.is_idle or not tableau.may_place_any(memory.coming())


def _piles_cost_little(memory: Memory) -> bool:
    """An empty Nertz pile is then no sign of a lead, so even `normal` counts before it calls."""
    return memory.ruleset.nertz_penalty < _PRINTED_PENALTY


def _calling_loses(view: View, board: NertzBoard, memory: Memory) -> bool:
    """Whether the call would end the game with another seat ahead."""
    totals = [
        each.total + score(memory.ruleset, layout.played, layout.nertz_count)
        for each, layout in zip(view.seats, board.layouts, strict=True)
    ]
    totals[memory.seat] += memory.ruleset.call_bonus
    return is_last_round(memory.ruleset, view.round, totals) and totals[memory.seat] < max(totals)
