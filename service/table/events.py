"""What happens at a table, as it is stored."""

from typing import Generic, Literal, TypeVar

from msgspec import UNSET, Struct

from service.games.game import Event
from service.table.commands import Actor, BotMark, Level
from service.table.options import TableOptions

FORMAT_VERSION = 2
"""The latest. A table takes the lowest that describes its deals and shuffles."""

Options = TypeVar("Options")
Position = TypeVar("Position")
A = TypeVar("A")
E = TypeVar("E")

PauseReason = Literal["host", "all_away", "idle_round"]


class Record(Struct, Generic[A, E], frozen=True, array_like=True):
    """One entry of a log: an event, and the command that it came from."""

    at: int
    command: str
    by: Actor
    action: A | None
    """Set on the first record of a command, so that an audit can decide it again."""
    event: E
    more: bool
    """Whether the command has further events."""


class HeldSeat(Struct, frozen=True):
    """A seat that waits, in a rematch, for a player of the game before."""

    seat: int
    player: str
    name: str


class TableOpened(Event, Generic[Options, Position], frozen=True, omit_defaults=True):
    format: int
    game: str
    rules_version: int
    id: str
    host: str
    max_seats: int
    table_options: TableOptions
    game_options: Options
    position: Position | None
    seed: str
    seed_hash: str
    entropy: str | None
    invite: str
    held_seats: tuple[HeldSeat, ...] = ()
    club: str | None = None


class PlayerSeated(Event, frozen=True):
    seat: int
    player: str
    name: str
    entropy: str | None
    account: BotMark = UNSET


class BotSeated(Event, frozen=True):
    """A bot took a place."""

    seat: int
    player: str
    name: str
    level: Level
    delay_ms: int


class SeatLeft(Event, frozen=True):
    """A player left or was removed by the host, or a bot made way for a player."""

    seat: int
    player: str
    name: str
    reason: Literal["left", "removed", "replaced"]


class HostChanged(Event, frozen=True, omit_defaults=True):
    """This player is host now. With no `reason` the host left. Otherwise a `claim` has passed, or
    a host who lost the role by one has made a `return`.
    """

    host: str
    reason: Literal["claim", "return"] | None = None


class HostClaimed(Event, frozen=True):
    """A player claims the host's role, and gets it unless the host acts within `patience_ms`."""

    player: str
    patience_ms: int


class HostClaimEnded(Event, frozen=True):
    """The host is here, so the claim has ended."""


class HostClaimDelayed(Event, frozen=True):
    """In a lobby or a pause: the claim passes later, by as long as the server was out."""

    outage_ms: int


class InviteReplaced(Event, frozen=True):
    invite: str


class PlayerInvited(Event, frozen=True):
    """The host invited a player, who may sit down in the lobby with no code."""

    player: str
    name: str


class InvitationEnded(Event, frozen=True):
    """The host withdrew an invitation, or its player declined it."""

    player: str
    name: str
    reason: Literal["withdrawn", "declined"]


class GameStarted(Event, frozen=True):
    """The seats that had these numbers in the lobby are now numbered from 0."""

    seats: tuple[int, ...]


class RoundEnded(Event, frozen=True):
    """A round was scored. `last` says that the game ends with it."""

    round: int
    reason: str
    scores: tuple[int, ...]
    last: bool


class PlayerReady(Event, frozen=True):
    """A player is ready for the next round."""

    seat: int
    player: str


class GameFinished(Event, frozen=True):
    """The game was played to its end."""

    winners: tuple[int, ...]
    totals: tuple[int, ...]


class GameAbandoned(Event, frozen=True, omit_defaults=True):
    """The game ended with no result. `closed` says that the host closed its lobby, or with
    `by_operator` that the server's operator closed the game.
    """

    reason: Literal["idle", "everyone_left", "event_cap"]
    closed: bool = False
    by_operator: bool = False


class StandInBegan(Event, frozen=True):
    """A bot plays this seat until its player moves again."""

    seat: int


class StandInEnded(Event, frozen=True):
    """The seat's player is back."""

    seat: int


class Paused(Event, frozen=True):
    """Moves are refused and clocks stand still."""

    reason: PauseReason


class Unpaused(Event, frozen=True, omit_defaults=True):
    """Play goes on. With `outage_ms`, no `paused` came before: the server was out for that long,
    and every clock has the time back.
    """

    outage_ms: int | None = None


class UndoRequested(Event, frozen=True):
    """A seat asked to go back to just after `to_seq`. This event's `seq` is the undo's id."""

    seat: int
    player: str
    to_seq: int
    reason: str | None


class UndoVoted(Event, frozen=True):
    """A vote. `seat` is null for a host who has no seat. `bot` marks a bot's or a stand-in's."""

    undo: int
    seat: int | None
    player: str
    approve: bool
    bot: bool


class UndoApplied(Event, frozen=True):
    """The board and the clocks are again as they were just after `to_seq`."""

    undo: int
    to_seq: int


class UndoRejected(Event, frozen=True):
    """An undo request was voted down."""

    undo: int


class UndoLapsed(Event, frozen=True):
    """An undo request was not decided in time."""

    undo: int


SeatEvent = PlayerSeated | BotSeated | SeatLeft | StandInBegan | StandInEnded
HostEvent = HostChanged | HostClaimed | HostClaimEnded | HostClaimDelayed | InviteReplaced
InvitationEvent = PlayerInvited | InvitationEnded
UndoEvent = UndoRequested | UndoVoted | UndoApplied | UndoRejected | UndoLapsed
FlowEvent = (
    GameStarted | RoundEnded | PlayerReady | GameFinished | GameAbandoned | Paused | Unpaused
)
LaterEvent = SeatEvent | HostEvent | InvitationEvent | FlowEvent | UndoEvent
"""Every event of the table but its opening."""
