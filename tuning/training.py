"""Generations of play and fitting. Each plays with the weights that the last one fitted."""

from collections.abc import Iterator
from concurrent.futures import Executor

import numpy as np

from tuning.choices import loaded
from tuning.compiling import Array
from tuning.fitting import Fit
from tuning.rollouts import PAIR, gather
from tuning.simulator import Simulator
from workers.bots.network import Layer

_CHUNKS = 8
"""A generation is gathered in parts with seeds of their own, so the threads make no difference."""
_RATE = 1.4e-3
_PASSES, _CRITIC_PASSES = 4, 2
_FEWEST_SAMPLES = 300_000
_MOST_KEPT = 10_000_000
"""Pairs for one network, at 360 bytes each."""


class TooFewPairs(Exception):
    """Some kind of decision never came up."""


def train(
    game: Simulator, generations: int, pairs: int, seed: int, threads: Executor
) -> Iterator[list[list[Layer]]]:
    """The networks after each generation, in the order of the decisions. The critic is last."""
    names = [*(each.name for each in game.decisions), "critic"]
    pupils = [_Pupil(name, [seed, index]) for index, name in enumerate(names)]
    networks: list[list[Layer]] = [[] for _ in names]
    gather(game, loaded(networks), 0, 0, 0)  # Or each thread would compile it.
    for generation in range(generations + 1):
        weights, rate = loaded(networks), _RATE * (1.03 - generation / generations)
        seeds = np.random.default_rng([seed, generation, _CHUNKS]).integers(1 << 32, size=_CHUNKS)
        parts = [
            threads.submit(gather, game, weights, pairs // _CHUNKS, int(each), min(generation, 2))
            for each in seeds
        ]
        new = np.concatenate([part.result() for part in parts])
        lessons = {
            index: threads.submit(pupil.learn, new[new["network"] == index], rate)
            for index, pupil in enumerate(pupils)
            if generation or pupil.name == "critic"
        }
        for index, lesson in lessons.items():
            networks[index] = lesson.result()
        if generation:
            yield networks


class _Pupil:
    """One network and its pairs. Old pairs tell of weaker play, so new ones push some out."""

    def __init__(self, name: str, seed: list[int]) -> None:
        self.name = name
        self._rng = np.random.default_rng(seed)
        self._fit: Fit | None = None
        self._pairs = np.empty(_MOST_KEPT, PAIR)
        self._kept = 0

    def learn(self, new: Array, rate: float) -> list[Layer]:
        if not self._fit and not len(new):
            raise TooFewPairs(f"no {self.name} decision came up: give more --pairs")
        self._fit = self._fit or Fit(new, self._rng)
        self._keep(new)
        passes = _CRITIC_PASSES if self.name == "critic" else _PASSES
        samples = max(passes * len(new), min(_FEWEST_SAMPLES, 2 * self._kept))
        self._fit.train(self._pairs[: self._kept], samples, rate)
        return self._fit.layers()

    def _keep(self, new: Array) -> None:
        """Those that find no room take the places of others at random."""
        added = min(len(new) // 2 if self._kept else len(new), _MOST_KEPT - self._kept)
        places = self._rng.integers(max(1, self._kept), size=len(new) - added)
        self._pairs[places] = new[added:]
        self._pairs[self._kept : self._kept + added] = new[:added]
        self._kept += added
