"""The house rules that say what a meld may be made of."""

from typing import Literal

from msgspec import Struct

from service.games.cards import ACE, JOKER, SUITS, Card

Aces = Literal["high_or_low", "high"]
WildLimit = Literal["any", "half", "fewer"]

HIGH_ACE = 14
_JOKERS = frozenset({JOKER})
_JOKERS_AND_TWOS = _JOKERS | {f"2{suit}" for suit in SUITS}


class Melding(Struct, frozen=True, cache_hash=True):
    """`wild_twos` and `aces` hold for every meld, and the rest only as a seat goes down."""

    wild_twos: bool = False
    aces: Aces = "high_or_low"
    wild_limit: WildLimit = "any"
    exact: bool = False
    """Each meld is laid at the contract's size, except in an all-out round."""
    run_gap: int = 0
    """The fewest ranks between two runs of one suit. With 0 they may even overlap."""

    @property
    def wilds(self) -> frozenset[Card]:
        return _JOKERS_AND_TWOS if self.wild_twos else _JOKERS

    @property
    def lowest(self) -> int:
        """The lowest rank that a run may reach."""
        if self.aces == "high_or_low":
            return ACE
        return 3 if self.wild_twos else 2

    @property
    def longest_run(self) -> int:
        return HIGH_ACE - self.lowest + 1

    def most_wilds(self, size: int) -> int:
        """In a meld of this many cards, as it is laid."""
        if self.wild_limit == "any":
            return size - 1
        return size // 2 if self.wild_limit == "half" else (size - 1) // 2


PRINTED_MELDING = Melding()
