"""The moves that a simulated expert is choosing among, and the networks that rate them."""

import numpy as np

from tuning.compiling import Array, Record, inner, records
from tuning.vectors import add_rows
from workers.bots.network import FRACTION_BITS, Layer

MOST_CHOICES, MOST_FACTS, MOST_NETWORKS = 32, 176, 6
FIRST_LAYER, SECOND_LAYER = 64, 16

CHOICES = np.dtype(
    [
        ("seat", "i8"),
        ("network", "i8"),
        ("width", "i8"),  # Facts about each.
        ("number", "i8"),
        ("may_pass", "i8"),  # Whether the first has no facts and is worth 0, as a flip is.
        ("untrained", "i8"),  # Whether to play as `normal` does, for want of weights.
        ("usual", "i8"),  # The move that `normal` would make.
        ("moves", "i8", MOST_CHOICES),
        ("places", "i8", MOST_FACTS + 1),
        ("amounts", "f4", MOST_FACTS + 2),
        ("values", "f4", MOST_CHOICES),
        ("first", "f4", FIRST_LAYER),
        ("second", "f4", SECOND_LAYER),
        ("facts", "i1", (MOST_CHOICES, MOST_FACTS)),
    ]
)
NETWORKS = np.dtype(
    [
        ("weights0", "f4", (MOST_NETWORKS, MOST_FACTS, FIRST_LAYER)),
        ("biases0", "f4", (MOST_NETWORKS, FIRST_LAYER)),
        ("weights1", "f4", (MOST_NETWORKS, FIRST_LAYER, SECOND_LAYER)),
        ("biases1", "f4", (MOST_NETWORKS, SECOND_LAYER)),
        ("weights2", "f4", (MOST_NETWORKS, SECOND_LAYER, 1)),
        ("biases2", "f4", (MOST_NETWORKS, 1)),
    ]
)


def loaded(networks: list[list[Layer]]) -> Array:
    """An array with one record of `NETWORKS`."""
    array = records(NETWORKS)
    for index, layers in enumerate(networks):
        for depth, layer in enumerate(layers):
            weights, biases = np.array(layer.weights), np.array(layer.biases)
            array[f"weights{depth}"][0, index, : len(weights)] = weights / 2**FRACTION_BITS
            array[f"biases{depth}"][0, index] = biases / 2**FRACTION_BITS
    return array


@inner
def begin(choices: Record, seat: int, network: int) -> None:
    choices.seat, choices.network, choices.number, choices.may_pass = seat, network, 0, 0


@inner
def add(choices: Record, move: int) -> Array:
    """Returns the row for its facts."""
    index = min(choices.number, MOST_CHOICES - 1)
    choices.moves[index], choices.number = move, index + 1
    return choices.facts[index]


@inner
def add_pass(choices: Record, move: int) -> None:
    add(choices, move)
    choices.may_pass = 1


@inner
def best(choices: Record, networks: Record) -> int:
    """Rates them all, and gives the index of the best."""
    found = 0
    for index in range(choices.number):
        if choices.untrained:
            choices.values[index] = choices.moves[index] == choices.usual
        else:
            is_pass = index < choices.may_pass
            choices.values[index] = 0 if is_pass else rate(choices, index, networks)
        if choices.values[index] > choices.values[found]:
            found = index
    return found


@inner
def rate(choices: Record, index: int, networks: Record) -> float:
    """They must be rated in order, for each starts from the sums of the one before."""
    network, first, second = choices.network, choices.first, choices.second
    places, amounts, count = choices.places, choices.amounts, 0
    follows = index > choices.may_pass
    facts, last = choices.facts[index], choices.facts[index - follows]
    for unit in range(0 if follows else FIRST_LAYER):
        first[unit] = networks.biases0[network, unit]
    for place in range(choices.width):
        change = int(facts[place]) - int(last[place]) * follows
        places[np.uint64(count)], amounts[np.uint64(count)] = place, change
        count += change != 0
    add_rows(first, networks.weights0[network], places, amounts, count)
    for unit in range(FIRST_LAYER):
        places[unit], amounts[unit] = unit, max(first[unit], np.float32(0))
    for unit in range(SECOND_LAYER):
        second[unit] = networks.biases1[network, unit]
    add_rows(second, networks.weights1[network], places, amounts, FIRST_LAYER)
    value: float = networks.biases2[network, 0]
    for unit in range(SECOND_LAYER):
        value += max(second[unit], np.float32(0)) * networks.weights2[network, unit, 0]
    return value
