"""What a seat can ask for, and why it may be refused."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from service.games.cards import Card, Pile
from service.games.game import Move

Kind = Literal["set", "run"]
End = Literal["low", "high"]
Source = Literal["main", "discard"]
Reply = Literal["buy", "pass", "allow", "disallow"]
Index = Annotated[int, Meta(ge=0, le=2**31)]


class Group(Struct, frozen=True):
    """Cards that are meant to be a set or a run. A run is written from low to high."""

    kind: Kind
    cards: Pile


class Draw(Move, frozen=True):
    """Take the top of the main pile or of the discard pile."""

    source: Source = field(name="from")


class GoDown(Move, frozen=True):
    """Lay the round's whole contract. The melds join the table in this order."""

    melds: tuple[Group, ...]


class LayOff(Move, frozen=True):
    """Add a card to a meld. `end` is needed only where the card fits both ends of a run."""

    card: Card
    meld: Index
    end: End | None = None


class Swap(Move, frozen=True):
    """Put a natural card in a run where a joker stands for it, and take the joker. Only under the
    option `swap`.
    """

    card: Card
    meld: Index


class Discard(Move, frozen=True):
    """End the turn."""

    card: Card


class Answer(Move, frozen=True):
    """`card` and `offer` keep a late answer from landing on the next offer."""

    card: Card
    offer: Index | None = None


class Buy(Answer, frozen=True):
    """Out of turn, ask for the card on offer, with the extra cards that a buy brings."""


class Pass(Answer, frozen=True):
    """Out of turn, decline the card on offer."""


class Allow(Answer, frozen=True):
    """Let a seat further along the line buy the card on offer."""


class Disallow(Answer, frozen=True):
    """Claim the card that a seat further along the line has asked for."""


REPLIES: dict[type[Answer], Reply] = {
    Buy: "buy",
    Pass: "pass",
    Allow: "allow",
    Disallow: "disallow",
}
RummyMove = Draw | GoDown | LayOff | Discard | Buy | Pass | Allow | Disallow | Swap


class RummyError(StrEnum):
    NOT_YOUR_TURN = auto()
    DRAW_FIRST = auto()
    ALREADY_DRAWN = auto()
    OFFER_UNDECIDED = auto()
    DISCARD_PILE_EMPTY = auto()
    MUST_DRAW_FROM_MAIN = auto()
    CARD_NOT_HELD = auto()
    ALREADY_DOWN = auto()
    WRONG_CONTRACT = auto()
    MELD_TOO_SHORT = auto()
    MELD_NEEDS_NATURAL = auto()
    SET_MIXES_RANKS = auto()
    RUN_MIXES_SUITS = auto()
    RUN_NOT_IN_SEQUENCE = auto()
    RUN_AMBIGUOUS = auto()
    NOT_DOWN = auto()
    NO_SUCH_MELD = auto()
    CARD_DOES_NOT_FIT = auto()
    END_NEEDED = auto()
    WRONG_END = auto()
    NO_OFFER = auto()
    STALE_OFFER = auto()
    OWN_DISCARD = auto()
    NO_BUYS_LEFT = auto()
    ALREADY_ANSWERED = auto()
    ON_TURN_DRAWS = auto()
    NOBODY_ASKED = auto()
    MELD_TOO_LONG = auto()
    TOO_MANY_WILDS = auto()
    RUNS_TOO_CLOSE = auto()
    MUST_USE_EVERY_CARD = auto()
    LAY_OFF_NEXT_TURN = auto()
    NO_BUYS_ONCE_DOWN = auto()
    NO_DISCARDS_ONCE_DOWN = auto()
    SWAP_NOT_ALLOWED = auto()
    NOTHING_TO_SWAP = auto()
