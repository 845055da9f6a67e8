"""Shuffles that anyone can repeat once the seed is shown. docs/fairness.md is the specification."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct

from service.games.cards import Card, Pile


def commitment(seed: str) -> str:
    """The public hash that binds the server to its secret seed."""
    return _digest(seed)


class Shuffler(Struct, frozen=True):
    """The shuffles of the event numbered `seq`, which say nothing about those of any other."""

    seed: str
    entropy: tuple[str, ...]
    seq: int

    def shuffled(self, cards: Sequence[Card], deck: int = 0) -> Pile:
        """`deck` tells apart several shuffles of one event."""
        # The prefix keeps the key secret: without it and entropy, it would equal the commitment.
        key = _digest(":".join(["shuffle", self.seed, *map(_digest, self.entropy)]))
        order = sorted(range(len(cards)), key=lambda i: _digest(f"{key}:{self.seq}:{deck}:{i}"))
        return tuple(cards[i] for i in order)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
