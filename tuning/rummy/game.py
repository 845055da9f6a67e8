"""A round of Contract Rummy between `normal` bots and experts."""

from tuning.compiling import Record, inner
from tuning.rummy import expert, normal
from tuning.rummy.critic import survey
from tuning.rummy.piles import points_in
from tuning.rummy.plans import SCRATCH
from tuning.rummy.table import STATE, apply, deal, on_move
from tuning.simulator import Decision, Habit, Simulator

_POINTS_A_REWARD = 30


@inner
def advance(state: Record, scratch: Record, choices: Record) -> bool:
    while not state.over:
        if state.turn == state.learner and state.turns >= state.checkpoint:
            break
        if state.experts >> on_move(state) & 1:
            move = expert.choose(state, scratch, choices)
            if move == expert.TO_BE_RATED:
                return True
        else:
            move = normal.choose(state, scratch)
        apply(state, move)
    return False


@inner
def score(state: Record, seat: int) -> int:
    return -points_in(state.hands[seat])


@inner
def reward(state: Record, seat: int) -> float:
    """The points gained on the mean rival."""
    lead = 0
    for rival in range(state.seats):
        lead += score(state, seat) - score(state, rival)
    gain: float = lead / (state.seats - 1) / _POINTS_A_REWARD
    return gain


RUMMY = Simulator(
    name="rummy",
    state=STATE,
    scratch=SCRATCH,
    decisions=(
        Decision("taking", 0.6, horizon=3),
        Decision("parting", 1.0, horizon=3),
        Decision("deadwood", 0.7, horizon=4),
        Decision("holding", 2.0, horizon=4),
        Decision("dumping", 7.0, horizon=4),
    ),
    habits=(
        Habit("discards what the next seat needs to go out", "normal", kept=False),
        Habit("sits on its contract", "expert", kept=True),
        Habit("discards a joker", "expert", kept=True),
        Habit("leaves a discard that would bring it nearer", "expert", kept=True),
    ),
    rounds=7,
    generations=60,
    pairs=1_600_000,
    deal=deal,
    advance=advance,
    survey=survey,
    apply=apply,
    score=score,
    reward=reward,
)
