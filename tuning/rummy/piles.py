"""Cards as numbers, hands as bits, and the melds as what they would take.

A card is its place in `DECK`. A pile is three numbers: the cards of which it has at least one,
those of which it has two, and how many jokers. The melds are a row of numbers: the cards that the
sets take, how many ends of runs there are, and then for each end the place just beyond it.
"""

import numpy as np

from service.games.cards import DECK
from service.games.rummy.points import NUMBER_CARDS
from tuning.compiling import Array, inner, share
from workers.bots.rummy import bits, facts, tallies
from workers.bots.rummy.tallies import Copies, Openings

share(bits, facts, tallies)

JOKER = 52
JOKERS = 4
POINTS = np.array([*map(NUMBER_CARDS["face"].of, DECK), NUMBER_CARDS["face"].joker])
SETS, ENDS, FIRST_END = 0, 1, 2
MELDS_SIZE = FIRST_END + 36
_HIGH_ACE = 14


@inner
def put(pile: Array, card: int) -> None:
    if card == JOKER:
        pile[2] += 1
    else:
        pile[1] |= pile[0] & 1 << card
        pile[0] |= 1 << card


@inner
def take(pile: Array, card: int) -> None:
    if card == JOKER:
        pile[2] -= 1
    else:
        take_all(pile, 1 << card)


@inner
def take_all(pile: Array, cards: int) -> None:
    """One copy of each."""
    pile[0] = pile[0] & ~cards | pile[1] & cards
    pile[1] &= ~cards


@inner
def copies_in(pile: Array) -> Copies:
    return Copies(pile[0], pile[1], pile[0] & 0, pile[2])


@inner
def size_of(pile: Array) -> int:
    size: int = pile[0].bit_count() + pile[1].bit_count() + pile[2]
    return size


@inner
def lowest(cards: int) -> int:
    return ((cards & -cards) - 1).bit_count()


@inner
def points_in(pile: Array) -> int:
    total: int = pile[2] * POINTS[JOKER]
    for layer in range(2):
        cards = pile[layer]
        while cards:
            total += POINTS[lowest(cards)]
            cards &= cards - 1
    return total


@inner
def add_run(melds: Array, suit: int, low: int, high: int) -> None:
    """Ranks are from 1 to 14."""
    end = FIRST_END + melds[ENDS]
    melds[end], melds[end + 1] = 16 * suit + low - 1, 16 * suit + high + 1
    melds[ENDS] += 2


@inner
def card_at(melds: Array, end: int, depth: int) -> int:
    """The card that this end would take after `depth` others, or -1."""
    place = melds[FIRST_END + end]
    rank = (place & 15) + (depth if end & 1 else -depth)
    if not 1 <= rank <= _HIGH_ACE:
        return -1
    card: int = 13 * (place >> 4) + (0 if rank == _HIGH_ACE else rank - 1)
    return card


@inner
def lengthen(melds: Array, end: int) -> None:
    melds[FIRST_END + end] += 1 if end & 1 else -1


@inner
def cards_at(melds: Array, depth: int) -> int:
    cards = 0
    for end in range(melds[ENDS]):
        card = card_at(melds, end, depth)
        cards |= 1 << card if card >= 0 else 0
    return cards


@inner
def openings_of(melds: Array) -> Openings:
    return Openings(melds[SETS], cards_at(melds, 0), cards_at(melds, 1), cards_at(melds, 2))
