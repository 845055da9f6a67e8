"""A small neural network that rates a choice from facts about it. `tuning` fits the weights."""

import struct
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress
from operator import mul, sub
from pathlib import Path

from msgspec import Struct, json

FRACTION_BITS = 16
"""A stored weight is a whole number of 1/65,536ths."""
_LANE_BITS = 64

Facts = tuple[int, ...]


class Layer(Struct, frozen=True):
    biases: list[int]
    weights: list[list[int]]
    """A row for each input."""


class Weights(Struct, frozen=True):
    command: str
    """The one that fitted them."""
    networks: dict[str, list[Layer]]


def weights_file(game: str) -> Path:
    return Path(__file__).parent / game / "expert.json"


def read_weights(path: Path) -> Weights:
    return json.decode(path.read_bytes(), type=Weights)


class Network:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = [_PackedLayer(layer, depth) for depth, layer in enumerate(layers)]

    def rate(self, facts: Facts) -> float:
        """What the choice is worth, against 0 for letting the chance go by."""
        return self.rate_each([facts])[0]

    def rate_each(self, choices: Iterable[Facts]) -> list[float]:
        """Most of their facts are the same, so each starts from the sums of the one before."""
        first, *rest = self._layers
        total, last, ratings = first.start, None, []
        for facts in choices:
            total, last = first.add(total, list(map(sub, facts, last)) if last else facts), facts
            values = first.outputs(total)
            for layer in rest:
                inputs = [value if value > 0 else 0 for value in values]
                values = layer.outputs(layer.add(layer.start, inputs))
            ratings.append(values[0] / (1 << FRACTION_BITS * len(self._layers)))
        return ratings


@cache
def network(game: str, name: str) -> Network:
    return Network(read_weights(weights_file(game)).networks[name])


class _PackedLayer:
    """A row of weights lies side by side in one long integer, so that one multiplication serves
    every output. That is several times as fast as floats in Python, and exact on every machine.
    """

    def __init__(self, layer: Layer, depth: int) -> None:
        self._lanes = struct.Struct(f"<{len(layer.biases)}q")
        # While they are summed the lanes are kept positive, or one would borrow from the next.
        self._signs = sum(1 << _LANE_BITS * (lane + 1) - 1 for lane in range(len(layer.biases)))
        self._rows = [self._packed(row) for row in layer.weights]
        self.start = self._signs + (self._packed(layer.biases) << FRACTION_BITS * depth)

    def add(self, total: int, inputs: Sequence[int]) -> int:
        return sum(map(mul, compress(self._rows, inputs), filter(None, inputs)), total)

    def outputs(self, total: int) -> tuple[int, ...]:
        return self._lanes.unpack((total ^ self._signs).to_bytes(self._lanes.size, "little"))

    def _packed(self, numbers: Sequence[int]) -> int:
        return (int.from_bytes(self._lanes.pack(*numbers), "little") ^ self._signs) - self._signs
