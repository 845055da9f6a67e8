"""What cards cost when they are left in a hand."""

from collections.abc import Iterable

from msgspec import Struct

from service.games.cards import RANK, Card


class Points(Struct, frozen=True, cache_hash=True):
    ranks: tuple[int, ...]
    """From the Ace to the King."""
    joker: int

    def of(self, card: Card) -> int:
        return self.ranks[RANK[card] - 1] if card in RANK else self.joker

    def total(self, cards: Iterable[Card]) -> int:
        return sum(map(self.of, cards))


NUMBER_CARDS = {
    "face": Points((20, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), joker=50),
    "five": Points((20, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10), joker=50),
}
"""The points under each value of the option `number_cards`."""
