"""Shuffles that anyone can repeat once the seed is shown. docs/fairness.md is the specification."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct

from service.games.cards import Card, Pile


def commitment(seed: str) -> str:
    """The public hash that binds the server to its secret seed."""
    return _digest(seed)


class Shuffler(Struct, frozen=True):
    """The shuffles of one occasion, which say nothing about those of any other."""

    seed: str
    entropy: tuple[str, ...]
    occasion: int | str
    sorts_first: bool = False
    """Whether the order in which the cards are given is to make no difference."""

    def shuffled(self, cards: Sequence[Card], deck: int = 0) -> Pile:
        """`deck` tells apart several shuffles of one occasion."""
        cards = sorted(cards) if self.sorts_first else cards
        # Without the first word, a table with no entropy would have its public commitment as key.
        key = _digest(":".join(["shuffle", self.seed, *map(_digest, self.entropy)]))
        prefix = f"{key}:{self.occasion}:{deck}"
        order = sorted(range(len(cards)), key=lambda i: _digest(f"{prefix}:{i}"))
        return tuple(cards[i] for i in order)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
