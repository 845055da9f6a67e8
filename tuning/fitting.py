"""Fits one network, so that the difference of its values for two moves is their gain."""

from itertools import pairwise

import numpy as np

from tuning.choices import FIRST_LAYER, SECOND_LAYER
from tuning.compiling import Array
from workers.bots.network import FRACTION_BITS, Layer

_BATCH = 512
_MOST_DECAY, _DECAY_PAIRS = 0.3, 300_000
"""Weights decay by this over the number of pairs: the more evidence, the less they need to."""
_MOMENTUM, _SCALE_MEMORY = 0.9, 0.999
_LEAST_SPREAD = 0.25
"""A fact that hardly varied at first must not get a huge weight."""


class Fit:
    """Least squares by AdamW. The weights that it gives out are the mean over a pass."""

    def __init__(self, pairs: Array, rng: np.random.Generator) -> None:
        self._rng = rng
        self._width = int(pairs["width"][0])
        facts = pairs["facts"][pairs["rated"] > 0][:, : self._width].astype(np.float32)
        self._middle, self._spread = facts.mean(0), np.maximum(facts.std(0), _LEAST_SPREAD)
        shapes = list(pairwise((self._width, FIRST_LAYER, SECOND_LAYER, 1)))
        self._shapes = shapes
        size = sum((inputs + 1) * outputs for inputs, outputs in shapes)
        self._all, self._slope, self._drift, self._scale = np.zeros((4, size), np.float32)
        for weights, _ in self._split(self._all):
            weights[:] = rng.normal(0, 0.5 / len(weights) ** 0.5, weights.shape)
        self._mean, self._steps = self._all.copy(), 0

    def train(self, pairs: Array, samples: int, rate: float) -> None:
        steps = max(1, samples // _BATCH)
        total, decay = np.zeros_like(self._all), min(_MOST_DECAY, _DECAY_PAIRS / len(pairs))
        for _ in range(steps):
            self._find_slope(pairs.take(self._rng.integers(len(pairs), size=_BATCH)))
            self._steps += 1
            self._drift += (1 - _MOMENTUM) * (self._slope - self._drift)
            self._scale += (1 - _SCALE_MEMORY) * (self._slope**2 - self._scale)
            scale = np.sqrt(self._scale / (1 - _SCALE_MEMORY**self._steps)) + 1e-8
            self._all -= rate * (self._drift / scale + decay * self._all)
            total += self._all
        self._mean = total / np.float32(steps)

    def layers(self) -> list[Layer]:
        """As a bot reads them, for facts as they come."""
        every = self._unscaled(self._mean)
        return [Layer(_whole(biases).tolist(), _whole(rows).tolist()) for rows, biases in every]

    def _find_slope(self, batch: Array) -> None:
        pair_of, side_of = np.nonzero(batch["rated"])
        layers = self._unscaled(self._all)
        inputs = [batch["facts"][pair_of, side_of, : self._width].astype(np.float32)]
        for weights, biases in layers[:-1]:
            sums = inputs[-1] @ weights
            sums += biases
            inputs.append(np.maximum(sums, 0, out=sums))
        values, signs = (inputs[-1] @ layers[-1][0] + layers[-1][1])[:, 0], 1 - 2 * side_of
        error = np.bincount(pair_of, values * signs, len(batch)) - batch["gain"]
        back = (signs * error[pair_of] / len(batch)).astype(np.float32)[:, None]
        ones = np.ones(len(back), np.float32)
        for depth, (weights, biases) in reversed(list(enumerate(self._split(self._slope)))):
            weights[:], biases[:] = inputs[depth].T @ back, ones @ back
            if depth:
                back = back @ layers[depth][0].T
                back *= inputs[depth] > 0
        weights -= np.outer(self._middle, biases)
        weights /= self._spread[:, None]

    def _unscaled(self, numbers: Array) -> list[tuple[Array, Array]]:
        """The numbers are for facts with a mean of 0 and a spread of 1, which fit much sooner."""
        (weights, biases), *rest = self._split(numbers)
        weights = weights / self._spread[:, None]
        return [(weights, biases - self._middle @ weights), *rest]

    def _split(self, numbers: Array) -> list[tuple[Array, Array]]:
        """Views of each layer's weights and biases."""
        layers, start = [], 0
        for inputs, outputs in self._shapes:
            block = numbers[start : start + (inputs + 1) * outputs].reshape(-1, outputs)
            layers.append((block[:-1], block[-1]))
            start += block.size
        return layers


def _whole(numbers: Array) -> Array:
    return np.rint(numbers * 2**FRACTION_BITS).astype(np.int64)
