"""What cards cost when they are left in a hand."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from service.games.cards import JOKER, RANK, RANKS, Card


class Points(Struct, frozen=True, cache_hash=True):
    ranks: tuple[int, ...]
    """From the Ace to the King."""
    joker: int

    def of(self, card: Card) -> int:
        return self.ranks[RANK[card] - 1] if card in RANK else self.joker

    def total(self, cards: Iterable[Card]) -> int:
        return sum(map(self.of, cards))

    def by_rank(self) -> dict[str, int]:
        """As the option `points` writes them."""
        return dict(zip(RANKS, self.ranks, strict=True)) | {JOKER: self.joker}

    def changed(self, by_rank: Mapping[str, int]) -> "Points":
        now = self.by_rank() | dict(by_rank)
        return Points(tuple(now[rank] for rank in RANKS), now[JOKER])


NUMBER_CARDS = {
    "face": Points((20, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), joker=50),
    "five": Points((20, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10), joker=50),
}
"""The points under each value of the option `number_cards`."""
