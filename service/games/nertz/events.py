"""What happens in a round of Nertz, as it is stored."""

from msgspec import field

from service.games.cards import Card, Pile
from service.games.game import BoardEvent, Deal
from service.games.nertz.board import Foundation, Layout
from service.games.nertz.moves import Source


class LayoutsDealt(Deal, frozen=True):
    layouts: tuple[Layout, ...]
    foundations: tuple[Foundation, ...]


class CountdownEnded(BoardEvent, frozen=True):
    """Play is open."""


class Played(BoardEvent, frozen=True):
    """Cards moved to `work:N` or `foundation:N`. `uncovered` is the new Nertz or waste top."""

    seat: int
    cards: Pile
    source: Source = field(name="from")
    to: str
    uncovered: Card | None


class Flipped(BoardEvent, frozen=True):
    """`count` stock cards went onto the waste, which now shows `top`."""

    seat: int
    count: int
    top: Card


class WasteTurned(BoardEvent, frozen=True):
    """The waste was turned over to be the stock again."""

    seat: int


class StuckSaid(BoardEvent, frozen=True):
    """A seat voted for a rotation."""

    seat: int


class StuckTimedOut(BoardEvent, frozen=True):
    """Nobody made progress for `stuck_seconds`."""


class Rotated(BoardEvent, frozen=True):
    """Every stock was rotated and flipped. `tops` is what each waste now shows."""

    tops: tuple[Card | None, ...]


class NertzCalled(BoardEvent, frozen=True):
    """A seat called Nertz."""

    seat: int


PlayEvent = (
    CountdownEnded
    | Played
    | Flipped
    | WasteTurned
    | StuckSaid
    | StuckTimedOut
    | Rotated
    | NertzCalled
)
