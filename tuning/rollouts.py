"""Finds out what a move is worth by playing on after it, and after another.

Both lines have the same hidden cards and the same luck, so much of the noise cancels. Most of the
rest comes from the far future, so a line is followed for only a few checkpoints, at which a critic
foretells the reward. The critic is one more network, and no bot has it. A bot's network is told
only what the seat could see, so it learns the mean over all that the seat could not.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from tuning import chance
from tuning.choices import CHOICES, MOST_FACTS, add, begin, best, rate
from tuning.compiling import Array, Record, compiled, inner, records, whole
from tuning.simulator import Simulator

PAIR = np.dtype(
    [
        ("network", "i1"),
        ("width", "u1"),
        ("checkpoint", "i2"),  # How many had been passed.
        ("gain", "f4"),  # The worth of the first, less that of the second.
        ("rated", "i1", 2),  # 0 for a pass, which is worth 0. A critic's pair has no second.
        ("facts", "i1", (2, MOST_FACTS)),
    ]
)
_SEATS = (2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 6)
_WITH_HOUSE_RULES = 0.15
_WITH_EXPERT_RIVALS = 0.12
_AT_RANDOM = 0.15
"""The share of other moves that are drawn without regard to their values."""
_TEMPERATURE = 0.06
"""Moves within about this much of the best are tried most."""
_PLAIN = 0.2
"""A move that is this far behind is tried half as often."""
_LATER = 0.7
"""The critic learns from its own next forecast, and with this weight from all that follows."""
_MOST_CHECKPOINTS = 512
_TABLE, _BRANCH, _OTHER = 1000, 1001, 1002

Gather = Callable[[Array, Array, Array, Array, Array, Array, int, bool], None]


def gather(game: Simulator, networks: Array, count: int, seed: int, trained: int) -> Array:
    """This many `PAIR`s. `trained` is 0 at the start, 1 once the critic is, and 2 once all are."""
    pairs, choices = records(PAIR, count), records(CHOICES)
    choices.untrained = trained < 2
    states, scratch = records(game.state, 2), records(game.scratch)
    forecasts = np.zeros(_MOST_CHECKPOINTS)
    _gatherer(game)(states, scratch, choices, networks, pairs, forecasts, seed, trained > 0)
    return np.asarray(pairs)


@cache
def _gatherer(game: Simulator) -> Gather:
    deal, advance, apply, reward = game.deal, game.advance, game.apply, game.reward
    branching = tuple(each.branching for each in game.decisions)
    horizons = tuple(each.horizon for each in game.decisions)
    rounds, critic, (foretell, follow) = game.rounds, len(game.decisions), _followers(game)

    @compiled
    def gather(
        states: Array,
        scratches: Array,
        lists: Array,
        weights: Array,
        pairs: Array,
        forecasts: Array,
        seed: int,
        has_critic: bool,
    ) -> None:
        line, branch, scratch, choices = states[0], states[1], scratches[0], lists[0]
        networks, filled, played = weights[0], 0, 0
        while filled < len(pairs):
            luck, first, step, passed = chance.roll(seed, _TABLE, played), filled, 0, 0
            played += 1
            _seat_table(line, luck)
            deal(line, luck, played % rounds, chance.share(luck, _TABLE, 0) < _WITH_HOUSE_RULES)
            while not line.over:
                if advance(line, scratch, choices):
                    chosen = best(choices, networks)
                    move, step = choices.moves[chosen], step + 1
                    odds = branching[choices.network] * (
                        has_critic and choices.seat == line.learner
                    )
                    other = _other(choices, chosen, odds, luck, step)
                    if other != chosen and filled < len(pairs):
                        pair, filled, states[1] = pairs[filled], filled + 1, states[0]
                        _note(pair, choices, other, chosen, passed)
                        apply(branch, choices.moves[other])
                        pair.gain = follow(
                            branch, scratch, choices, networks, horizons[pair.network]
                        )
                    apply(line, move)
                elif not line.over:
                    forecasts[passed] = foretell(line, scratch, choices, networks)
                    passed = min(passed + 1, _MOST_CHECKPOINTS - 1)
                    if filled < len(pairs):
                        _note(pairs[filled], choices, whole(0), whole(-1), passed)
                        filled += 1
            forecasts[passed] = reward(line, line.learner)
            for pair in pairs[first:filled]:
                later = forecasts[pair.checkpoint : passed + 1]
                if pair.network == critic:
                    pair.gain = _outcome(later, _LATER if has_critic else 1.0)
                else:
                    pair.gain -= _worth(later, horizons[pair.network])

    return gather


def _followers(game: Simulator) -> tuple[Callable[..., float], Callable[..., float]]:
    advance, apply, survey, reward = game.advance, game.apply, game.survey, game.reward
    critic = len(game.decisions)

    @inner
    def foretell(state: Record, scratch: Record, choices: Record, networks: Record) -> float:
        begin(choices, state.learner, critic)
        choices.width = survey(state, scratch, add(choices, critic))
        return rate(choices, whole(0), networks)

    @inner
    def follow(
        state: Record, scratch: Record, choices: Record, networks: Record, horizon: int
    ) -> float:
        worth = 0.0
        for checkpoint in range(horizon):
            while advance(state, scratch, choices):
                apply(state, choices.moves[best(choices, networks)])
            if state.over:
                worth += _weight(checkpoint, horizon) * reward(state, state.learner)
            else:
                worth += _weight(checkpoint, horizon) * foretell(state, scratch, choices, networks)
        return worth

    return foretell, follow


@inner
def _weight(checkpoint: int, horizon: int) -> float:
    """A later forecast has more noise, and less of the critic's own error."""
    return 2 * (checkpoint + 1) / (horizon * (horizon + 1))


@inner
def _worth(forecasts: Array, horizon: int) -> float:
    """The last of the forecasts is the reward."""
    worth = 0.0
    for checkpoint in range(horizon):
        worth += _weight(checkpoint, horizon) * forecasts[min(checkpoint, len(forecasts) - 1)]
    return worth


@inner
def _outcome(forecasts: Array, later: float) -> float:
    outcome: float = forecasts[-1]
    for checkpoint in range(len(forecasts) - 2, -1, -1):
        outcome = later * outcome + (1 - later) * forecasts[checkpoint]
    return outcome


@inner
def _seat_table(state: Record, luck: int) -> None:
    state.seats = _SEATS[chance.below(len(_SEATS), luck, _TABLE, 1)]
    state.learner = chance.below(state.seats, luck, _TABLE, 2)
    state.experts = 1 << state.learner
    if chance.share(luck, _TABLE, 3) < _WITH_EXPERT_RIVALS:
        state.experts |= chance.below(1 << state.seats, luck, _TABLE, 4)


@inner
def _other(choices: Record, chosen: int, odds: float, luck: int, step: int) -> int:
    """A move to try, or the chosen one for none. Close calls are tried most."""
    die = chance.share(luck, _BRANCH, step)
    if die >= odds:
        return chosen
    at_random = choices.untrained or chance.share(luck, _OTHER, step) < _AT_RANDOM
    found, highest = chosen, -1e9
    for index in range(choices.number):
        value = 0.0 if at_random else choices.values[index] / _TEMPERATURE
        value += chance.gumbel(luck, _OTHER + 1 + index, step)
        if index != chosen and value > highest:
            found, highest = index, value
    behind = 0.0 if choices.untrained else choices.values[chosen] - choices.values[found]
    return found if die < odds * (0.15 + 0.85 / (1 + (behind / _PLAIN) ** 2)) else chosen


@inner
def _note(pair: Record, choices: Record, first: int, second: int, checkpoint: int) -> None:
    pair.network, pair.width, pair.checkpoint = choices.network, choices.width, checkpoint
    for side, index in enumerate((first, second)):
        pair.rated[side] = index >= choices.may_pass
        for fact in range(choices.width if index >= choices.may_pass else 0):
            pair.facts[side, fact] = choices.facts[index, fact]
