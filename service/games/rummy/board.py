"""The whole state of a round, secrets included."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from service.games.cards import Card, Pile
from service.games.rummy.contracts import Contract
from service.games.rummy.melds import Meld
from service.games.rummy.ruleset import Ruleset

Phase = Literal["draw", "buying", "play"]


class Offer(Struct, frozen=True):
    """The top discard, while seats may still claim it. `id` is the `seq` at which it opened."""

    id: int
    card: Card
    discarder: int | None
    closes_at: int
    asked: tuple[int, ...] = ()
    declined: tuple[int, ...] = ()


class Turn(Struct, frozen=True):
    seat: int
    phase: Phase
    since: int
    """When the phase began."""
    used: int = 0
    """Time spent in earlier phases, not counting `buying`."""
    draw_waits: bool = False
    timed_out: bool = False
    discarded: bool = False


class Board(Struct, frozen=True):
    ruleset: Ruleset
    round: int
    dealer: int
    hands: tuple[Pile, ...]
    """Each in the order in which its cards were received."""
    main: Pile
    discards: Pile
    melds: tuple[Meld, ...]
    buys_left: tuple[int, ...]
    turn: Turn
    offer: Offer | None
    turns_played: int = 0
    buyer: int = 0
    extras_owed: int = 0
    """Cards that `buyer` has still to take."""

    @property
    def contract(self) -> Contract:
        return self.ruleset.contract(self.round)

    def is_down(self, seat: int) -> bool:
        return any(meld.owner == seat for meld in self.melds)


def census(board: Board) -> Counter[str]:
    piles = (*board.hands, board.main, board.discards, *(meld.cards for meld in board.melds))
    return Counter(card for pile in piles for card in pile)
