"""What the tuner needs of a game."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tuning.compiling import Array, Record, inner

MOST_SEATS = 6
SEATING = [
    ("seats", "i8"),
    ("experts", "i8"),  # A bit for each seat. The rest play as `normal`.
    ("changed", "i8"),  # A bit for each seat whose `habit` is turned round.
    ("habit", "i8"),
    ("learner", "i8"),  # The seat for which play stops at checkpoints, or -1.
]
"""The fields that every game's state has. They are set before the deal."""


class Decision(NamedTuple):
    """One kind, with a network of its own."""

    name: str
    branching: float
    """The odds of trying another move at a close call. Plain ones are tried a seventh as often."""
    horizon: int
    """For how many checkpoints it is followed."""


class Habit(NamedTuple):
    """A move that looks foolish. The simulator can play with it and without."""

    name: str
    level: str
    kept: bool
    """Whether the bot has it."""


class Simulator(NamedTuple):
    name: str
    state: np.dtype[Any]
    scratch: np.dtype[Any]
    decisions: tuple[Decision, ...]
    habits: tuple[Habit, ...]
    """The state's `habit` counts them from 1."""
    rounds: int
    generations: int
    pairs: int
    """The size of the fit that ships."""
    deal: Callable[[Record, int, int, bool], None]
    """Takes the state, a seed, the round from 0, and whether to draw some house rules."""
    advance: Callable[[Record, Record, Record], bool]
    """Plays on until an expert has a choice, and fills in the choices. False at a checkpoint,
    and once the state's `over` is set.
    """
    survey: Callable[[Record, Record, Array], int]
    """Passes a checkpoint. Writes facts for the critic, who sees every hand, and says how many."""
    apply: Callable[[Record, int], None]
    score: Callable[[Record, int], int]
    """A seat's points for the round, with the sign that makes more better."""
    reward: Callable[[Record, int], float]
    """What the fitting makes a seat strive for. Its differences are about 1."""


@inner
def is_turned(state: Record, seat: int, habit: int) -> bool:
    """Whether this seat plays with the habit turned round, so that it can be measured."""
    return bool(state.habit == habit and state.changed >> seat & 1)
