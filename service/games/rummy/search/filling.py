"""Putting a hand's cards into melds whose places a search has chosen."""

from collections import Counter
from typing import NamedTuple

from service.games.cards import SUITS, Card, Pile, card_of
from service.games.rummy.melding import Melding
from service.games.rummy.moves import Group
from service.games.rummy.points import Points
from service.games.rummy.search.tallies import fewest_naturals


class Outline(NamedTuple):
    """A meld without its cards."""

    suit: str | None
    """None for a set."""
    rank: int
    """A run's lowest."""
    length: int

    @property
    def takes(self) -> list[Card]:
        """The natural cards that have a place in it, once for each place."""
        if self.suit:
            return [card_of(self.rank + step, self.suit) for step in range(self.length)]
        return [card_of(self.rank, suit) for suit in SUITS] * self.length


def filled(
    hand: Pile, outlines: tuple[Outline, ...], points: Points, melding: Melding
) -> tuple[Group, ...]:
    """With as many natural cards as will go in, and then the wilds that cost most to keep."""
    wild = melding.wilds
    sharing = _Sharing(Counter(card for card in hand if card not in wild), outlines)
    for index, outline in enumerate(outlines):
        sharing.fill(index, fewest_naturals(outline.length, melding))
    for index, outline in enumerate(outlines):
        sharing.fill(index, outline.length)
    wilds = sorted((card for card in hand if card in wild), key=points.of)
    groups = []
    for outline, held in zip(outlines, sharing.held, strict=True):
        if outline.suit:
            run = [held.pop(held.index(c)) if c in held else wilds.pop() for c in outline.takes]
            groups.append(Group("run", tuple(run)))
        else:
            rest = [wilds.pop() for _ in range(outline.length - len(held))]
            groups.append(Group("set", (*sorted(held), *rest)))
    return tuple(groups)


class _Sharing:
    """A largest matching of natural cards to melds, by augmenting paths."""

    def __init__(self, free: Counter[Card], outlines: tuple[Outline, ...]) -> None:
        self._free = free
        self._wanted = [[card for card in each.takes if card in free] for each in outlines]
        self.held: list[list[Card]] = [[] for _ in outlines]

    def fill(self, meld: int, most: int) -> None:
        while len(self.held[meld]) < most and self._gain(meld, {meld}):
            pass

    def _gain(self, meld: int, asked: set[int]) -> bool:
        """Takes a free card, or else one from a meld that can gain another in its stead."""
        card = next(filter(self._free.get, self._wanted[meld]), None)
        if card:
            self._free[card] -= 1
        else:
            card = self._released(meld, asked)
        if card:
            self._wanted[meld].remove(card)
            self.held[meld].append(card)
        return card is not None

    def _released(self, meld: int, asked: set[int]) -> Card | None:
        for other, held in enumerate(self.held):
            if other not in asked and (card := next(filter(held.count, self._wanted[meld]), None)):
                asked.add(other)
                if self._gain(other, asked):
                    held.remove(card)
                    self._wanted[other].append(card)
                    return card
        return None
