"""What happens in a round of Rummy, as it is stored."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from service.games.cards import Card, Pile
from service.games.game import BoardEvent, Deal, Shuffle, TurnEnd
from service.games.rummy.melds import Meld
from service.games.rummy.moves import End, Reply


class Opening(Struct, frozen=True):
    """How far the first turn has come. Only a fork starts anywhere but at the first up-card."""

    dealer: int
    phase: Literal["draw", "play"] = "draw"
    offered: bool = True
    discarder: int | None = None
    went_down: bool | UnsetType = UNSET
    """Stored only where it keeps the seat on turn from laying off."""


class HandsDealt(Deal, frozen=True):
    turn: int
    opening: Opening
    hands: tuple[Pile, ...]
    main: Pile
    discards: Pile
    melds: tuple[Meld, ...]
    buys_left: tuple[int | None, ...]


class Drew(BoardEvent, frozen=True):
    seat: int
    card: Card


class ExtrasTaken(BoardEvent, frozen=True):
    """No cards means that there were none left to take."""

    seat: int
    cards: Pile


class Reshuffled(Shuffle, frozen=True):
    main: Pile


class DiscardTaken(BoardEvent, frozen=True):
    """The seat on turn took the top discard as its draw. `uncovered` is the new top."""

    seat: int
    card: Card
    uncovered: Card | None


class DrawDeferred(BoardEvent, frozen=True):
    """The seat on turn chose the main pile. Its draw follows once the offer is decided."""

    seat: int


class OfferAnswered(BoardEvent, frozen=True):
    """A seat in the line answered the offer."""

    seat: int
    answer: Reply
    card: Card


class OfferTimedOut(BoardEvent, frozen=True):
    """These seats said nothing, and count as declining."""

    seats: tuple[int, ...]


class OfferDeclined(BoardEvent, frozen=True):
    """Nobody wanted the card, and it stays on the pile."""

    card: Card


class Bought(BoardEvent, frozen=True):
    """A seat bought the card on offer, and is owed `extras` cards. `uncovered` is the new top."""

    seat: int
    card: Card
    extras: int
    uncovered: Card | None


class WentDown(BoardEvent, frozen=True):
    """A seat laid its contract."""

    seat: int
    melds: tuple[Meld, ...]


class LaidOff(BoardEvent, frozen=True):
    """A card joined a meld. `end` is null on a set."""

    seat: int
    card: Card
    meld: int
    end: End | None


class Swapped(BoardEvent, frozen=True):
    """A seat put a card in a run, and took the joker that stood for it."""

    seat: int
    card: Card
    meld: int


class Discarded(TurnEnd, frozen=True):
    """A turn ended. `timed_out` says that the server chose the card."""

    card: Card


class TurnBegan(BoardEvent, frozen=True):
    """The turn passed to a seat, and the top discard is on offer with this `seq` as its id."""

    seat: int


class TurnTimedOut(BoardEvent, frozen=True):
    """A turn took too long, and the server finishes it."""

    seat: int


PublicEvent = (
    DiscardTaken
    | DrawDeferred
    | OfferAnswered
    | OfferTimedOut
    | OfferDeclined
    | Bought
    | WentDown
    | LaidOff
    | Discarded
    | TurnBegan
    | TurnTimedOut
    | Swapped
)
"""The events that name only cards that lie face up."""
PlayEvent = Drew | ExtrasTaken | Reshuffled | PublicEvent
