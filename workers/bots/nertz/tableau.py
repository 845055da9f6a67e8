"""The cards that a seat can play and the places for them, in a form that can try a move out."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from service.games.cards import ACE, DECK, JOKER, KING, RANK, RED, SUITS, Card, Pile, card_of
from service.games.nertz.moves import WORK, Play, index_of
from service.games.nertz.piles import fits_work
from service.games.nertz.view import NertzBoard
from service.games.tuples import put

FAR = 99
"""More steps than anything takes."""
ABOVE: dict[Card, Card] = {
    card: card_of(rank + 1, card[1]) for card, rank in RANK.items() if rank < KING
}
"""The card that follows each on a foundation."""
_ACES = tuple(card_of(ACE, suit) for suit in SUITS)


class Tableau(NamedTuple):
    work: tuple[Pile, ...]
    wanted: Pile
    """The Aces, and the next card of each open foundation."""

    @classmethod
    def of(cls, board: NertzBoard, seat: int) -> "Tableau":
        following = [ABOVE[each.top] for each in board.foundations if each.count < KING]
        return cls(board.layouts[seat].work, (*_ACES, *following))

    def after(self, play: Play) -> "Tableau":
        work, cards = self.work, self.lifted(play)
        if play.source in WORK:
            index = index_of(play.source)
            work = put(work, index, work[index][: -len(cards)])
        if play.to in WORK:
            index = index_of(play.to)
            return Tableau(put(work, index, work[index] + cards), self.wanted)
        wanted = list(self.wanted)
        if play.card not in _ACES:
            wanted.remove(play.card)
        if play.card in ABOVE:
            wanted.append(ABOVE[play.card])
        return Tableau(work, tuple(wanted))

    def lifted(self, play: Play) -> Pile:
        if play.source not in WORK:
            return (play.card,)
        pile = self.work[index_of(play.source)]
        return pile[-(play.count or pile[::-1].index(play.card) + 1) :]

    def has_place(self, card: Card) -> bool:
        return card in self.wanted or any(card in takers(pile) for pile in self.work)

    def may_place_any(self, cards: Iterable[Card | None]) -> bool:
        """None is a card not yet seen."""
        return any(card is None or self.has_place(card) for card in cards)

    def openings(self) -> frozenset[Card]:
        """The cards that would go on a work pile other than a space."""
        return frozenset().union(*[takers(pile) for pile in self.work if pile])

    def merges(self) -> int:
        """The work piles that could move whole onto another, and leave a space."""
        piles = [pile for pile in self.work if pile]
        return len({pile for pile, onto in permutations(piles, 2) if pile[0] in takers(onto)})

    def cards_before(self, card: Card) -> int:
        """How many must reach a foundation before this one can."""
        if card == JOKER:
            return FAR
        ranks = (RANK[each] for each in self.wanted if each[1] == card[1])
        return RANK[card] - max(rank for rank in ranks if rank <= RANK[card])

    def one_short(self, card: Card) -> bool:
        """Whether one more card on some work pile would make a place for this one."""
        tops = [pile[-1] for pile in self.work if pile and pile[-1] != JOKER]
        return card != JOKER and any(
            RANK[top] == RANK[card] + 2 and (top in RED) == (card in RED) for top in tops
        )


def takers(pile: Pile) -> frozenset[Card]:
    """The single cards that would go on a work pile."""
    return _takers(pile if JOKER in pile[-1:] else pile[-1:])


@lru_cache(maxsize=1024)
def _takers(pile: Pile) -> frozenset[Card]:
    return frozenset(card for card in (*DECK, JOKER) if fits_work((card,), pile))
