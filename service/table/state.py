"""The whole state of a table, secrets included. Times are Unix milliseconds unless they say so."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct

from service.games.cards import Pile
from service.games.game import AnyGame, Seating
from service.games.options import Given
from service.table.commands import AccountKind, Actor, Level
from service.table.editions import Edition
from service.table.events import HeldSeat, PauseReason, TableOpened, UndoRequested
from service.table.history import RoundHistory
from service.table.options import TableOptions

Status = Literal["lobby", "playing", "break", "finished", "abandoned"]
UndoStatus = Literal["open", "applied", "rejected", "lapsed"]


class Setup(Struct, frozen=True):
    """What is fixed when the table is made."""

    game: AnyGame
    ruleset: Any
    """The game's own, resolved from the stored options."""
    edition: Edition
    opened: TableOpened[Any, Any]
    created_at: int
    seating: Seating
    given_options: Given


class BotSettings(Struct, frozen=True):
    level: Level
    delay_ms: int


class Member(Struct, frozen=True):
    id: str
    name: str
    bot: BotSettings | None = None
    since: int = 0
    """The `seq` at which they sat down."""
    account: AccountKind = "person"
    """Unless it is a `bot`, the server's own. The table counts a bot account among its humans."""


class Seat(Struct, frozen=True):
    number: int
    members: tuple[Member, ...] = ()
    scores: tuple[int, ...] = ()
    missed_turns: int = 0
    stand_in: bool = False
    benched: tuple[Member, ...] = ()
    """The bots that made way for latecomers."""

    @property
    def humans(self) -> list[Member]:
        return [member for member in self.members if not member.bot]

    @property
    def present(self) -> list[Member]:
        """The humans, unless a bot stands in for them."""
        return [] if self.stand_in else self.humans


class Round(Struct, frozen=True):
    number: int
    first_seq: int
    board: Any
    history: RoundHistory
    human_moved: bool = False
    reshuffles: int = 0
    """Undone ones included."""
    ended_time: int | None = None
    """Play time."""
    result: str | None = None
    last: bool = False
    ready: frozenset[str] = frozenset()


class PauseState(Struct, frozen=True):
    reason: PauseReason
    at: int


class Ballot(Struct, frozen=True):
    seat: int | None
    player: str
    approve: bool
    at: int
    bot: bool


class Undo(Struct, frozen=True):
    id: int
    round: int
    request: UndoRequested
    asked_at: int
    lapses_at: int
    status: UndoStatus = "open"
    closed_at: int | None = None
    ballots: tuple[Ballot, ...] = ()
    reverted: tuple[int, ...] = ()
    exposed: tuple[Pile, ...] = ()


class PlayClock(Struct, frozen=True):
    """Play time is wall time less `offset`. Boards keep their deadlines in play time, so a pause or
    an undo moves every deadline by changing only this clock.
    """

    offset: int = 0
    stopped_at: int | None = None
    running_since: int = 0
    stood: int = 0
    """How long it has stood still in all, up to `stopped_at`."""

    def time(self, at: int) -> int:
        return (at if self.stopped_at is None else self.stopped_at) - self.offset

    def elapsed(self, at: int) -> int:
        """Like play time, except that no undo turns it back."""
        return (at if self.stopped_at is None else self.stopped_at) - self.stood


class FormerSeat(Struct, frozen=True):
    name: str
    seat: int | None
    """None if it was given up in the lobby."""
    round: int
    since: int | None = None
    """When they first sat down, so that their label comes back with them."""
    idle_ms: int = 0
    """How long they had not moved for. Leaving and coming back must not restart the patience."""
    removed: bool = False


class Invitation(Struct, frozen=True):
    """A player who is invited, and has not sat down yet."""

    player: str
    name: str


class Admission(Struct, frozen=True):
    invite: str
    replaced: bool = False
    former: Mapping[str, FormerSeat] = {}
    """The players who have left or were removed, the latest last."""
    held: tuple[HeldSeat, ...] = ()
    """For those who have not come yet."""
    invitations: tuple[Invitation, ...] = ()
    invitations_sent: int = 0

    def invitation_of(self, player: str) -> Invitation | None:
        return next((each for each in self.invitations if each.player == player), None)


class Claim(Struct, frozen=True):
    player: str
    passes_at: int


class Succession(Struct, frozen=True):
    claim: Claim | None = None
    claimants: tuple[str, ...] = ()
    """One for each claim that was made."""
    deposed: tuple[str, ...] = ()
    """Those who lost the host's role by a claim and may take it back, the earliest first."""


class Table(Struct, frozen=True):
    setup: Setup
    seq: int
    at: int
    settled: bool
    """False between two events of one command."""
    host: str
    entropy: tuple[str, ...]
    last_moves: Mapping[str, tuple[int, int]]
    """The time and `seq` of each member's last move."""
    admission: Admission
    succession: Succession = Succession()
    status: Status = "lobby"
    seats: tuple[Seat, ...] = ()
    """In order. Only in the lobby may their numbers have gaps."""
    round: Round | None = None
    clock: PlayClock = PlayClock()
    pause: PauseState | None = None
    undos: tuple[Undo, ...] = ()
    winners: tuple[int, ...] = ()
    closed: bool = False
    closed_by_operator: bool = False
    starters: Mapping[str, int] = {}
    """The seat of each account that sat here at the start."""
    bot_starters: tuple[str, ...] = ()
    """The bot accounts among them."""

    @property
    def id(self) -> str:
        return self.setup.opened.id

    @property
    def game(self) -> AnyGame:
        return self.setup.game

    @property
    def ruleset(self) -> Any:
        return self.setup.ruleset

    @property
    def edition(self) -> Edition:
        return self.setup.edition

    @property
    def options(self) -> TableOptions:
        return self.setup.opened.table_options

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def current(self) -> Round:
        """The round, for callers that know that the game has started."""
        if self.round is None:
            raise LookupError("the game has not started")
        return self.round

    @property
    def open_undo(self) -> Undo | None:
        return self.undos[-1] if self.undos and self.undos[-1].status == "open" else None

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(seat.scores) for seat in self.seats)

    @property
    def patience(self) -> int:
        """How long the table waits for someone before the others may go on without them."""
        edition, turn = self.edition, self.game.turn_limit(self.ruleset)
        if self.round and turn and edition.long_turn and turn > edition.long_turn:
            return turn
        return edition.patience

    @property
    def invite_needed(self) -> bool:
        return self.status != "lobby" or self.admission.replaced or not self.options.open

    @property
    def accounts(self) -> set[str]:
        """Those that sit here, or have left since the start."""
        left = (id_ for id_, former in self.admission.former.items() if former.seat is not None)
        return {*left, *(member.id for member in self.humans())}

    @property
    def allows_hints(self) -> bool:
        return self.options.hints or len(self.accounts) <= 1

    def seat(self, number: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seat_of(self, player: str | None) -> Seat | None:
        for seat in self.seats:
            for member in seat.members:
                if member.id == player:
                    return seat
        return None

    def seats_bot_account(self, player: str | None) -> bool:
        return any(each.id == player and each.account == "bot" for each in self.humans())

    def humans(self) -> Iterator[Member]:
        return (member for seat in self.seats for member in seat.humans)

    def is_over(self, round_number: int) -> bool:
        running = self.current
        return self.ended or round_number < running.number or running.ended_time is not None

    def actor(self, player: str) -> Actor:
        seat = self.seat_of(player)
        return Actor("player", seat.number if seat else None, player)
