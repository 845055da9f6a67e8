"""Playing cards, written rank then suit: `TH` is the ten of hearts and `JK` a joker."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

Card = Annotated[
    str,
    Meta(
        description="Rank (`A 2-9 T J Q K`) then suit (`S H D C`), or `JK` for a joker.",
        examples=["TH"],
        extra_json_schema={"pattern": "^([A2-9TJQK][SHDC]|JK)$"},
        extra={"card": True},
    ),
]
Suit = Literal["S", "H", "D", "C"]
Pile = tuple[Card, ...]
"""Cards from bottom to top."""

RANKS = "A23456789TJQK"
SUITS: tuple[Suit, ...] = ("S", "H", "D", "C")
JOKER: Card = "JK"
ACE = 1
KING = 13

DECK: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in DECK}
"""Ace 1 to King 13. A joker has no rank."""
RED: frozenset[Card] = frozenset(card for card in DECK if card[1] in "HD")

_SUIT_SIGNS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", "\ufe0e\ufe0f ")


def card_of(rank: int, suit: str) -> Card:
    """The card of a rank and suit, where rank 14 is the Ace again."""
    return RANKS[(rank - 1) % KING] + suit


def read_card(text: str) -> Card | None:
    """The card that a person means by `10h`, `Th`, `10♥` or `joker`; None if it is no card."""
    card = text.strip().translate(_SUIT_SIGNS).upper().replace("10", "T")
    if card in (JOKER, "JOKER", "🃏"):
        return JOKER
    return card if card in RANK else None


def top(pile: Pile) -> Card | None:
    return pile[-1] if pile else None


def without(pile: Pile, cards: Iterable[Card]) -> Pile:
    """The pile less one copy of each card. Of two copies, the upper goes."""
    rest = list(reversed(pile))
    for card in cards:
        rest.remove(card)
    return tuple(reversed(rest))
