"""Linear evaluation: a move's value is the sum of its features, each times a weight."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import TypeVar

Feature = TypeVar("Feature", bound=Enum)


def evaluate(features: Iterable[tuple[Feature, float]], weights: Mapping[Feature, float]) -> float:
    return sum([weights[feature] * amount for feature, amount in features if amount])
