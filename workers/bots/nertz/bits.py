"""Sets of cards as bits, four to a rank from the Aces up. A work pile is such a set, and its
lowest bit is its top card. `tuning` compiles these functions, so they use only plain numbers.
"""

from service.games.cards import RANKS, SUITS, Card

BIT: dict[Card, int] = {
    rank + suit: 1 << 4 * row + column
    for row, rank in enumerate(RANKS)
    for column, suit in enumerate(SUITS)
}
EVERY_CARD = (1 << 52) - 1
ACES = 0b1111
KINGS = ACES << 48
_SPADES = EVERY_CARD // 15
_RED, _BLACK = 0b0110, 0b1001


def other_colour(cards: int) -> int:
    """Of the same ranks."""
    return ((cards | cards >> 3) & _SPADES) * _RED | ((cards >> 1 | cards >> 2) & _SPADES) * _BLACK


def going_on(cards: int) -> int:
    """The cards that could lie on one of these in a work pile."""
    return other_colour(cards) >> 4


def going_under(cards: int) -> int:
    """The cards that one of these could lie on."""
    return other_colour(cards) << 4 & EVERY_CARD


def rank_of(card: int) -> int:
    """From 0 for an Ace."""
    return (card - 1).bit_count() >> 2


def cards_before(card: int, wanted: int) -> int:
    """How many must reach a foundation before this one can."""
    count = 0
    while card and not card & wanted:
        card >>= 4
        count += 1
    return count


def path_to(cards: int, wanted: int) -> int:
    """Those that must reach a foundation before these can."""
    path = 0
    while cards & ~wanted:
        cards = (cards & ~wanted) >> 4
        path |= cards
    return path


def wanted_after(card: int, wanted: int, twice: int) -> int:
    """What the foundations take once they have this card. `twice` has a second place."""
    return (wanted & ~card | card & (twice | ACES) | card << 4) & EVERY_CARD
