"""What a seat can ask for, and why it may be refused."""

from enum import StrEnum, auto
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from service.games.cards import Card
from service.games.game import Move

Source = Literal["nertz", "waste", "work:0", "work:1", "work:2", "work:3", "work:4", "work:5"]
Target = Annotated[
    str,
    Meta(
        # Python's `$` lets a final newline through, and JSON Schema has no `\Z`.
        pattern=r"^(work:[0-5]|foundation(:(0|[1-9][0-9]{0,8}))?)(?!\n)$",
        description="a work pile from `work:0` up, `foundation:N` or `foundation`.",
        examples=["work:1"],
    ),
]
WORK: tuple[Source, ...] = get_args(Source)[2:]
"""A table has the first `work_piles` of these."""


class Play(Move, frozen=True):
    """Move `card`, with whatever lies on it. Of two jokers in a pile it means the upper, unless
    `count` says how many cards move. `foundation` opens one for an Ace, and otherwise takes the
    first that fits.
    """

    card: Card
    source: Source = field(name="from")
    to: Target
    count: Annotated[int, Meta(ge=1, le=54)] | None = None


class Flip(Move, frozen=True):
    """Turn cards from the stock onto the waste or, with no stock, turn the waste over."""


class Stuck(Move, frozen=True):
    """Vote for a rotation."""


class CallNertz(Move, frozen=True):
    """End the round. It takes an empty Nertz pile."""


NertzMove = Play | Flip | Stuck | CallNertz


class NertzError(StrEnum):
    COUNTDOWN_RUNNING = auto()
    PILE_EMPTY = auto()
    CARD_NOT_ON_TOP = auto()
    CARD_NOT_IN_PILE = auto()
    WRONG_COUNT = auto()
    SAME_PILE = auto()
    NOTHING_ON_ACE = auto()
    RANKS_MUST_DESCEND = auto()
    COLOURS_MUST_ALTERNATE = auto()
    JOKER_DOES_NOT_FIT = auto()
    SPACE_TAKES_ONE_CARD = auto()
    FOUNDATION_TAKES_ONE_CARD = auto()
    JOKER_ON_FOUNDATION = auto()
    NO_SUCH_FOUNDATION = auto()
    NO_FOUNDATION_FITS = auto()
    FOUNDATION_CLOSED = auto()
    FOUNDATION_NEEDS_OTHER_CARD = auto()
    NOTHING_TO_FLIP = auto()
    ALREADY_STUCK = auto()
    NERTZ_PILE_NOT_EMPTY = auto()


def index_of(pile: str) -> int:
    """The N of `work:N` or `foundation:N`."""
    return int(pile.partition(":")[2])
