"""What a game gives the table, and the types that they share."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from service.games.cards import Pile
from service.games.names import Names
from service.games.options import Given, Option, StructuredOption
from service.games.shuffle import Shuffler


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Action(Struct, frozen=True, tag_field="type", tag=_snake_case, omit_defaults=True):
    """Something that is asked for. The class's name, in snake case, is its stored `type`."""


class Move(Action, frozen=True):
    """An action of a seat. Its fields are the request's body."""


class Event(Struct, frozen=True, tag_field="type", tag=_snake_case):
    """A fact, with its results. The class's name, in snake case, is its stored `type`."""


class BoardEvent(Event, frozen=True):
    """An event of a game's own, which changes the board and which an undo can revert."""


class Shuffle(BoardEvent, frozen=True):
    """An event that carries the order of shuffled cards."""


class Deal(Shuffle, frozen=True):
    """The event that opens a round. The form that `show` gives it keeps `round`."""

    round: int


class TurnEnd(BoardEvent, frozen=True):
    """The event that closes a turn. The table counts those that the clock had to finish."""

    seat: int
    timed_out: bool


class BoardView(Struct, frozen=True, tag_field="game"):
    """What an audience sees of a board. Its tag is the game's name."""


class Moment(Struct, frozen=True):
    """When an event happens: its number, and play time in ms, which stands still in a pause."""

    seq: int
    time: int


class Timer(Struct, frozen=True):
    """A clock that runs out at a play time. The kinds `break`, `undo`, `idle` and `host_claim` are
    taken. One of the kind `countdown` must cost nobody anything when it runs out.
    """

    kind: str
    time: int


class RoundOver(Struct, frozen=True):
    reason: str


class Sight(Struct, frozen=True):
    """Which secrets an audience may see: one seat's, every hand, or every card."""

    seat: int | None = None
    reach: Literal["own", "hands", "all"] = "own"

    def sees_hand(self, seat: int) -> bool:
        return self.reach != "own" or self.seat == seat


class Seating(Struct, frozen=True):
    fewest: int
    most: int
    places: int = 1
    """How many players share a seat."""


Options = TypeVar("Options", bound=Struct)
Ruleset = TypeVar("Ruleset", bound=Struct)
Board = TypeVar("Board")
Position = TypeVar("Position", bound=Struct)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[Options, Ruleset, Board, Position]):
    """One game's rules. Every function is pure, and every time is play time."""

    name: str
    title: str
    summary: str
    rules_version: int
    """Goes up whenever the same command could be decided differently."""
    table_edition: int
    """Which rules the table itself keeps to, of those in table/editions.py."""
    real_time: bool
    """Whether all seats play at once, with no turns."""
    lowest_wins: bool
    has_hands: bool
    """Whether a seat sees cards that a spectator does not. If not, all share one board view."""

    options: tuple[Option, ...]
    structured_options: tuple[StructuredOption, ...] = ()
    options_type: type[Options]
    position_type: type[Position]
    board_view: type[BoardView]
    moves: tuple[type[Move], ...]
    events: Mapping[type[BoardEvent], type[Event]]
    """Each stored event, and the form that `show` gives it."""
    refusals: type[StrEnum]

    resolve_options: Callable[[Given], Options]
    """Check a caller's options, and give them in the form that the log stores."""
    changes_deal: Callable[[Options], bool]
    """Whether the cards are dealt otherwise than format 1 of the log says."""
    ruleset: Callable[[Options], Ruleset]
    """Every figure that a table plays by, as one frozen, hashable value. It holds no secret."""
    seating: Callable[[Ruleset], Seating]
    deal: Callable[[Ruleset, int, Board | None, Shuffler], Deal]
    """Deal to this many seats, after the last round's board if there was one."""
    prepare: Callable[[Ruleset, Position], tuple[int, Deal]]
    """The seats and the deal of a prepared position. Raises `Invalid`."""
    position_of: Callable[[Board], Position]
    turn_limit: Callable[[Ruleset], int | None] = lambda _ruleset: None

    check_move: Callable[[Ruleset, Any], None] = lambda _ruleset, _move: None
    """Raises `Invalid` for a move that names what this table never has."""
    decide: Callable[[Board, int, Any], BoardEvent]
    """The event that one of `moves` by a seat leads to. Raises `Refusal`."""
    follow: Callable[[Board, Moment, Shuffler], BoardEvent | RoundOver | None]
    """What happens next by itself. The table asks after each event, until the answer is None."""
    timer: Callable[[Board], Timer | None]
    expire: Callable[[Board], BoardEvent]
    """The event of `timer` running out."""
    scores: Callable[[Board], tuple[int, ...]]
    is_last_round: Callable[[Ruleset, int, Sequence[int]], bool]
    """Whether the game ends after this round, with these totals."""

    begin: Callable[[Ruleset, Any, Moment], Board]
    """The board that a `Deal` lays out."""
    evolve: Callable[[Board, Any, Moment], Board]

    legal_moves: Callable[[Board, int], Sequence[Move]]
    waiting_for: Callable[[Board], tuple[int, ...]]
    waiting_since: Callable[[Board, int], int]
    """Since when the round has waited for a seat that is in `waiting_for`."""
    prompts: Callable[[Board], Mapping[int, int]]
    """The seats that have something to decide, and since when. A bot there will move."""
    view: Callable[[Board, Sight, bool], BoardView]
    """The flag says that the round is over."""
    show: Callable[[Ruleset, Any, Sight], Event]
    sentence: Callable[[Any, Names], str]
    """An event in English, from the form that `show` gave it."""
    endings: Mapping[str, str]
    """For each reason of a `RoundOver`, the words after "Round 1 ends because"."""
    exposed: Callable[[Board, Sequence[Any]], tuple[Pile, ...]]
    """For each seat, the cards that these events showed it and that this earlier board hides."""
    census: Callable[[Board], Counter[str]]
    """Every card of the round, wherever it lies. No event may change it."""

    def ruleset_for(self, given: Given) -> Ruleset:
        """The ruleset of a table with these options. Raises `Invalid`."""
        return self.ruleset(self.resolve_options(given))


AnyGame = Game[Any, Any, Any, Any]
