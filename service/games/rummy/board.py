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
    went_down: bool = False


class Board(Struct, frozen=True):
    ruleset: Ruleset
    round: int
    dealer: int
    hands: tuple[Pile, ...]
    """Each in the order in which its cards were received."""
    main: Pile
    discards: Pile
    melds: tuple[Meld, ...]
    buys_left: tuple[int | None, ...]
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

    @property
    def must_wait_to_lay_off(self) -> bool:
        return self.turn.went_down and self.ruleset.lay_off == "next_turn"

    @property
    def may_lay_off(self) -> bool:
        """Said of the seat on turn, as are the next two."""
        return self.is_down(self.turn.seat) and not self.must_wait_to_lay_off

    @property
    def may_swap(self) -> bool:
        if self.ruleset.swap == "before_down":
            return not self.is_down(self.turn.seat)
        return (
            self.may_lay_off if self.ruleset.swap == "once_down" else self.ruleset.swap != "never"
        )

    @property
    def may_take_discard(self) -> bool:
        return self.ruleset.once_down != "no_discards" or not self.is_down(self.turn.seat)

    def may_buy(self, seat: int) -> bool:
        barred = self.ruleset.once_down != "free" and self.is_down(seat)
        return self.buys_left[seat] != 0 and not barred


def census(board: Board) -> Counter[str]:
    piles = (*board.hands, board.main, board.discards, *(meld.cards for meld in board.melds))
    return Counter(card for pile in piles for card in pile)
