"""The whole state of a round, secrets included."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from service.games.cards import Card, Pile, Suit, card_of
from service.games.nertz.options import MOST_WORK_PILES
from service.games.nertz.ruleset import Ruleset


class Layout(Struct, frozen=True):
    """One seat's piles. Cards never pass between seats, so all of them are that seat's."""

    nertz: Pile = ()
    work: Annotated[tuple[Pile, ...], Meta(max_length=MOST_WORK_PILES)] = ()
    stock: Pile = ()
    waste: Pile = ()

    @property
    def cards(self) -> Pile:
        return sum(self.work, self.nertz + self.stock + self.waste)


class Foundation(Struct, frozen=True):
    """A suit built up from its Ace. `owners` is the seat of each card, from the Ace up."""

    suit: Suit
    owners: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=11)], ...], Meta(min_length=1, max_length=13)
    ]

    @property
    def top(self) -> Card:
        return card_of(len(self.owners), self.suit)


class Board(Struct, frozen=True):
    ruleset: Ruleset
    round: int
    layouts: tuple[Layout, ...]
    foundations: tuple[Foundation, ...]
    opens_at: int | None
    """The end of the countdown, while it runs."""
    progress_at: int
    """The last progress or rotation."""
    prompted_at: tuple[int, ...]
    """When each seat was last called on to play: at the start, or when its vote was cleared."""
    stuck: frozenset[int] = frozenset()
    timed_out: bool = False
    rotations: int = 0
    """Since the last progress."""
    caller: int | None = None

    def played(self, seat: int) -> int:
        return sum([foundation.owners.count(seat) for foundation in self.foundations])


def census(layouts: tuple[Layout, ...], foundations: tuple[Foundation, ...]) -> Counter[str]:
    """Each card as `seat:card`."""
    cards = Counter(f"{seat}:{card}" for seat, own in enumerate(layouts) for card in own.cards)
    for foundation in foundations:
        for rank, seat in enumerate(foundation.owners, 1):
            cards[f"{seat}:{card_of(rank, foundation.suit)}"] += 1
    return cards
