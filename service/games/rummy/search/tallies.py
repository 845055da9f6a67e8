"""Natural cards counted by rank in one integer, a byte for each rank and the Ace's lowest.

The searches take cards away many thousands of times, and this makes that one subtraction.
"""

from functools import cache
from itertools import product

from service.games.cards import KING, RANK, SUITS, Pile
from service.games.rummy.melding import Melding

Tally = int
Sizes = tuple[int, ...]
"""Of melds of one kind, longest first."""

NEVER = 99
"""More wilds than any hand has."""
BYTE = 0xFF


def one(rank: int) -> Tally:
    """One card of a rank, where rank 14 is the Ace again."""
    return 1 << 8 * ((rank - 1) % KING)


_ONE_OF_EACH = sum(one(rank) for rank in range(1, KING + 1))
_CARRY = 0x7F * _ONE_OF_EACH


def by_suit(hand: Pile, melding: Melding) -> tuple[dict[str, Tally], int]:
    """The natural cards of each suit, the longest suit first, and the number of wilds."""
    suits: dict[str, Tally] = dict.fromkeys(SUITS, 0)
    wilds = melding.wilds
    naturals = [card for card in hand if card not in wilds]
    for card in naturals:
        suits[card[1]] += one(RANK[card])
    return dict(sorted(suits.items(), key=lambda each: -total(each[1]))), len(hand) - len(naturals)


def counts(cards: Tally) -> bytes:
    """From the Ace to the King."""
    return cards.to_bytes(KING, "little")


def total(cards: Tally) -> int:
    """256 leaves 1 over 255, so the remainder is the sum of the bytes."""
    return cards % BYTE


def distinct(cards: Tally) -> Tally:
    """One card of each rank that is held."""
    return (cards + _CARRY) >> 7 & _ONE_OF_EACH


def with_copies(cards: Tally, copies: int) -> Tally:
    """One card of each rank that is held at least so many times."""
    return (cards + (0x80 - copies) * _ONE_OF_EACH) >> 7 & _ONE_OF_EACH


def fewest_naturals(length: int, melding: Melding) -> int:
    return length - melding.most_wilds(length)


@cache
def splits(sizes: Sizes) -> tuple[tuple[Sizes, Sizes], ...]:
    """Every way to take some of the melds and leave the others, those that take fewest first."""
    found = {
        (
            tuple(size for size, taken in zip(sizes, choice, strict=True) if taken),
            tuple(size for size, taken in zip(sizes, choice, strict=True) if not taken),
        )
        for choice in product((False, True), repeat=len(sizes))
    }
    return tuple(sorted(found, key=lambda split: (len(split[0]), split)))
