"""A round of Nertz between `normal` bots and experts."""

from math import tanh

from tuning.compiling import Record, inner
from tuning.nertz import normal
from tuning.nertz.critic import survey
from tuning.nertz.expert import describe
from tuning.nertz.plays import SCRATCH, flipping_may_help, list_plays
from tuning.nertz.table import CALL, FLIP, STATE, STUCK, apply, deal, next_turn
from tuning.simulator import Decision, Habit, Simulator

_CLOSE = 5
"""A lead of this many points is three quarters of a win, to the fitting."""


@inner
def advance(state: Record, scratch: Record, choices: Record) -> bool:
    while next_turn(state):
        seat = state.turn
        if seat == state.learner and state.moves[seat] >= state.checkpoint:
            break
        is_expert = state.experts >> seat & 1
        if not state.nertz_counts[seat] and not (is_expert and _lead(state, seat) < 0):
            move = CALL
        else:
            list_plays(state, scratch)
            if not scratch.number:
                move = FLIP if flipping_may_help(state) else STUCK
            elif not is_expert:
                move = normal.choose(state, scratch)
            else:
                describe(state, scratch, choices)
                if choices.number > 1:
                    return True
                move = choices.moves[0]
        apply(state, move)
    return False


@inner
def _lead(state: Record, seat: int) -> int:
    lead: int = 1000
    for step in range(1, state.seats):
        lead = min(lead, state.scores[seat] - state.scores[(seat + step) % state.seats])
    return lead


@inner
def score(state: Record, seat: int) -> int:
    points: int = state.scores[seat]
    return points


@inner
def reward(state: Record, seat: int) -> float:
    """Mostly the win. Points count a little, for games of several rounds."""
    lead = _lead(state, seat)
    return tanh(lead / _CLOSE) + lead / 40


NERTZ = Simulator(
    name="nertz",
    state=STATE,
    scratch=SCRATCH,
    decisions=(Decision("play", 1.0, horizon=3),),
    habits=(
        Habit("flips past an Ace", "expert", kept=True),
        Habit("parks a Nertz card that could score", "expert", kept=True),
    ),
    rounds=1,
    generations=50,
    pairs=1_000_000,
    deal=deal,
    advance=advance,
    survey=survey,
    apply=apply,
    score=score,
    reward=reward,
)
