"""Choosing by weights: each trait of a move has an amount, and each level a weight for it."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import TypeVar

Trait = TypeVar("Trait", bound=Enum)


def worth(traits: Iterable[tuple[Trait, float]], weights: Mapping[Trait, float]) -> float:
    return sum([weights[trait] * amount for trait, amount in traits if amount])
