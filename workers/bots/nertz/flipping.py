"""What flipping would bring a seat, as far as it knows its stock. Cards are sets of `bits`.

`tuning` compiles these functions, so they use only plain numbers.
"""

from collections.abc import Sequence
from typing import NamedTuple

from workers.bots.nertz.bits import going_on

_PASSES = 2
"""The rest of this one, and the next."""
_FEW_MOVES = 4


class Stock(NamedTuple):
    """The waste and then the stock. The cards themselves come apart, as `order`: a bit for each,
    or 0 for one that has not been seen.
    """

    size: int
    turned: int
    """How many are the waste."""
    step: int
    gone: int
    """A bit for each place whose card has been played."""


class Outlook(NamedTuple):
    """If the seat flipped on, scored what it could, and nobody else moved. What comes sooner
    counts more.
    """

    top: int
    shown: int
    """The known cards that would come up."""
    next: int
    """Those of the next few flips."""
    points: int
    fits: int
    """Cards that would go on a work pile."""
    unknown: int
    key: int
    """How soon one card makes a place for the Nertz card, or 0 if none does."""
    chain: int
    """And how soon several do."""


def without_top(stock: Stock) -> Stock:
    return Stock(stock.size, stock.turned, stock.step, 1 << stock.turned - 1)


def outlook_of(
    order: Sequence[int], stock: Stock, wanted: int, fitting: int, tops: int, keys: int, goals: int
) -> Outlook:
    """A Nertz card has its place once one of the `keys` comes, or one of the `goals` could go."""
    size, place, step, gone = stock
    first, passes = -1, _PASSES
    moves = shown = coming = points = fits = unknown = key = chain = 0
    while passes:
        top = place - 1
        while top >= 0 and gone >> top & 1:
            top -= 1
        card = order[top] if top >= 0 else 0
        first = card if first < 0 else first
        moves += 1
        coming |= card if 1 < moves <= _FEW_MOVES else 0
        worth = 256 // (8 + moves)
        if card & (wanted | fitting & ~shown):
            key = key or (worth if card & keys else 0)
            shown |= card
            if card & wanted:
                gone, points, card = gone | 1 << top, points + worth, card << 4
                wanted |= card
                while card & tops:
                    card <<= 4
                    wanted |= card
                chain = chain or (worth if wanted & goals else 0)
                continue
            fitting, fits = fitting | going_on(card), fits + worth
            chain = chain or (worth if fitting & goals else 0)
        shown |= card
        unknown += worth if top >= 0 and not card else 0
        if place == size:
            place, passes = 0, passes - 1
        else:
            place = _flipped(place, size, step, gone)
    return Outlook(first, shown, coming, points, fits, unknown, key, chain)


def _flipped(place: int, size: int, step: int, gone: int) -> int:
    if not gone >> place:
        return min(place + step, size)
    while step and place < size:
        step -= not gone >> place & 1
        place += 1
    return place
