"""Where a card could go, judged from a view."""

from service.games.cards import ACE, KING, SUITS, Card, Pile, card_of
from service.games.nertz.piles import fits_work
from service.games.nertz.view import NertzBoard

_ACES = frozenset(card_of(ACE, suit) for suit in SUITS)


def wanted(board: NertzBoard) -> frozenset[Card]:
    """The cards that can go to the middle now."""
    return _ACES.union(
        [card_of(each.count + 1, each.top[1]) for each in board.foundations if each.count < KING]
    )


def has_place(card: Card, work: tuple[Pile, ...]) -> bool:
    return any(fits_work((card,), pile) for pile in work)
