"""Whole simulated games of one bot against `normal` bots, under the default options."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from tuning import chance
from tuning.choices import CHOICES, best
from tuning.compiling import Array, compiled, flag, records
from tuning.simulator import Simulator


class Results(NamedTuple):
    """For each deal, which is played from every seat."""

    wins: Array
    leads: Array
    """Points ahead of the mean rival."""


def report(
    game: Simulator, networks: Array, seats: int, games: int, seed: int, threads: Executor
) -> Iterator[str]:
    """The expert's results, and then what each habit adds to those of a bot, on the same deals."""
    _player(game)  # Or each thread would compile its own.
    play = partial(contest, game, networks, seats, games, seed)
    levels = sorted({"expert", *(habit.level for habit in game.habits)})
    usual = {level: threads.submit(play, expert=level == "expert", habit=0) for level in levels}
    turned = [
        threads.submit(play, expert=habit.level == "expert", habit=number)
        for number, habit in enumerate(game.habits, 1)
    ]
    yield f"{'':56}{'win share, %':>16}{'lead, points':>16}"
    yield _line(f"expert against {seats - 1} normal", usual["expert"].result())
    for habit, changed in zip(game.habits, turned, strict=True):
        sign, as_it_is = 1 if habit.kept else -1, usual[habit.level].result()
        gains = (sign * (a - b) for a, b in zip(as_it_is, changed.result(), strict=True))
        yield _line(f"{habit.level} {habit.name}", Results(*gains), "+")


def contest(
    game: Simulator, networks: Array, seats: int, games: int, seed: int, *, expert: bool, habit: int
) -> Results:
    """`habit` counts from 1, and is turned round for the one bot. 0 is none."""
    states = records(game.state)
    states.seats, states.experts, states.habit, states.learner = seats, expert, habit, -1
    totals = np.zeros((-(-games // seats) * seats, seats), np.int64)
    _player(game)(states, records(game.scratch), records(CHOICES), networks, totals, seed)
    winners = totals == totals.max(1, keepdims=True)
    wins, leads = winners[:, 0] / winners.sum(1), totals[:, 0] - totals[:, 1:].mean(1)
    return Results(wins.reshape(-1, seats).mean(1), leads.reshape(-1, seats).mean(1))


def _line(name: str, results: Results, sign: str = "") -> str:
    wins, leads = _with_interval(results.wins, 100, sign), _with_interval(results.leads, 1, sign)
    return f"{name:56}{wins:>16}{leads:>16}"


def _with_interval(samples: Array, scale: float, sign: str) -> str:
    """The mean, and half its 95% interval."""
    half = 1.96 * samples.std() / max(1, len(samples) - 1) ** 0.5
    return f"{scale * samples.mean():{sign}.2f} ± {scale * half:.2f}"


@cache
def _player(game: Simulator) -> Callable[[Array, Array, Array, Array, Array, int], None]:
    deal, advance, apply, score, rounds = (
        game.deal,
        game.advance,
        game.apply,
        game.score,
        game.rounds,
    )

    @compiled
    def play(
        states: Array, scratches: Array, lists: Array, weights: Array, totals: Array, seed: int
    ) -> None:
        state, scratch, choices, networks = states[0], scratches[0], lists[0], weights[0]
        seats, expert = state.seats, state.experts
        for index in range(len(totals)):
            first = index % seats
            state.experts, state.changed = expert << first, 1 << first
            for number in range(rounds):
                deal(state, chance.roll(seed, number, index // seats), number, flag(False))
                while advance(state, scratch, choices):
                    apply(state, choices.moves[best(choices, networks)])
                for seat in range(seats):
                    totals[index, seat] += score(state, (first + seat) % seats)

    return play
