"""What can be asked of a table, by whom, and why it may be refused."""

from enum import StrEnum, auto
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from service.games.game import Action, Move

Level = Literal["easy", "normal", "expert"]
AccountKind = Literal["person", "bot"]
BotMark = Literal["bot"] | UnsetType
"""An account's kind as a log has it. A person's is not stored."""
ActorKind = Literal["player", "bot", "stand_in", "clock"]


class Actor(Struct, frozen=True, array_like=True):
    """Who acts. A stand-in has the id of the player for whom it stands in."""

    kind: ActorKind
    seat: int | None
    player: str | None


CLOCK = Actor("clock", None, None)


class Command(Struct, frozen=True):
    id: str
    by: Actor
    action: Action


class Join(Action, frozen=True):
    name: str
    seat: int | None = None
    invite: str | None = None
    entropy: str | None = None
    account: BotMark = UNSET


class AddBot(Action, frozen=True):
    level: Level
    delay_ms: int | None = None
    seat: int | None = None


class Leave(Action, frozen=True):
    seat: int
    player: str | None = None
    """Which of two partners the host means."""


class Start(Action, frozen=True):
    pass


class Pause(Action, frozen=True):
    pass


class Unpause(Action, frozen=True):
    pass


class Close(Action, frozen=True):
    pass


class ReplaceInvite(Action, frozen=True):
    invite: str
    remove: str | None = None
    """A player to remove first, who then has no moment in which to come back."""


class Invite(Action, frozen=True):
    player: str
    name: str


class EndInvitation(Action, frozen=True):
    player: str


class ClaimHost(Action, frozen=True):
    account: BotMark = UNSET


class StayHost(Action, frozen=True):
    pass


class AskUndo(Action, frozen=True):
    to_seq: int | None = None
    reason: str | None = None


class Vote(Action, frozen=True):
    undo: int
    approve: bool


class Tick(Action, frozen=True):
    """The clock says that a deadline has passed."""


class CreditOutage(Action, frozen=True):
    """The server says that it was out for this long since the table's last event."""

    ms: int


class Shut(Action, frozen=True):
    """The server says that its operator ends the game, whatever its state."""


class Ready(Move, frozen=True):
    """In a break: deal the next round as soon as every human is ready."""


class Resume(Move, frozen=True):
    """Take your seat back from the bot that stands in."""


TableMove = Ready | Resume
ClockAction = Tick | CreditOutage | Shut
HostAction = AddBot | Start | Pause | Unpause | Close | ReplaceInvite | Invite | StayHost
PlayerAction = Join | Leave | EndInvitation | ClaimHost | AskUndo | Vote
TableAction = PlayerAction | HostAction | ClockAction | TableMove


class TableError(StrEnum):
    NOT_SEATED = auto()
    NOT_HOST = auto()
    INVITE_NEEDED = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    GAME_OVER = auto()
    TABLE_FULL = auto()
    SEAT_TAKEN = auto()
    SEAT_OUT_OF_RANGE = auto()
    NO_SUCH_SEAT = auto()
    SEAT_IS_BOT = auto()
    SEAT_IS_ACTIVE = auto()
    TOO_FEW_SEATS = auto()
    PAUSED = auto()
    ON_BREAK = auto()
    NOT_ON_BREAK = auto()
    ALREADY_READY = auto()
    NO_STAND_IN = auto()
    STALE_SEQ = auto()
    UNDO_OFF = auto()
    UNDO_OPEN = auto()
    UNDOS_USED_UP = auto()
    NOTHING_TO_UNDO = auto()
    UNDO_OUTSIDE_ROUND = auto()
    UNDO_SPLITS_COMMAND = auto()
    UNDO_TARGET_REVERTED = auto()
    NO_SUCH_UNDO = auto()
    UNDO_CLOSED = auto()
    OWN_UNDO = auto()
    ALREADY_VOTED = auto()
    NO_LATECOMERS = auto()
    BETWEEN_ROUNDS_ONLY = auto()
    OWN_SEAT = auto()
    NO_CLAIMS = auto()
    CLAIM_OPEN = auto()
    CLAIMS_USED_UP = auto()
    HOST_NOT_AWAITED = auto()
    TOO_MANY_INVITATIONS = auto()
    PEOPLE_ONLY = auto()
