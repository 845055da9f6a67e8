"""What can go wrong beyond the rules of a table."""

from enum import StrEnum, auto

from service.games.errors import Missing, Problem
from service.store.outage import NewerVersion as NewerVersion  # noqa: PLC0414 - callers catch it


class ErrorCode(StrEnum):
    NOT_JSON = auto()
    BAD_REQUEST = auto()
    NO_SUCH_ROUTE = auto()
    METHOD_NOT_ALLOWED = auto()
    BODY_TOO_LARGE = auto()
    INVALID_FIELD = auto()
    RATE_LIMITED = auto()
    TOO_MANY_STREAMS = auto()
    UNAVAILABLE = auto()
    NO_WORKER = auto()
    INTERNAL_ERROR = auto()
    NO_SUCH_GAME = auto()
    NO_SUCH_SEQ = auto()
    NO_SUCH_TOKEN = auto()
    TOKEN_NEEDED = auto()
    BAD_TOKEN = auto()
    BAD_TICKET = auto()
    WRONG_TICKET = auto()
    TOO_MANY_TOKENS = auto()
    TOO_MANY_TABLES = auto()
    TOO_MANY_AUDITS = auto()
    QUOTA_USED_UP = auto()
    IDEMPOTENCY_KEY_REUSED = auto()
    GAME_NOT_ENDED = auto()
    ROUND_NOT_OVER = auto()
    NO_BROADCAST = auto()
    GAME_DAMAGED = auto()
    CHAT_OFF = auto()
    NO_SUCH_MESSAGE = auto()
    NO_SUCH_CLUB = auto()
    NO_SUCH_MEMBER = auto()
    NOT_OWNER = auto()
    OWNS_CLUB = auto()
    WRONG_CLUB_INVITE = auto()
    CLUB_FULL = auto()
    TOO_MANY_CLUBS = auto()
    CANNOT_INVITE = auto()
    SCOPE_TOO_NARROW = auto()
    ACCOUNT_SUSPENDED = auto()
    AT_LIVE_TABLE = auto()
    RECOVERY_CODE_NEEDED = auto()
    WRONG_RECOVERY_CODE = auto()
    SIGN_UP_CLOSED = auto()
    SIGN_UP_CODE_NEEDED = auto()
    WRONG_SIGN_UP_CODE = auto()
    NO_SUCH_PLAYER = auto()
    NO_SUCH_REVIEW = auto()
    TOO_MANY_REVIEWS = auto()
    HINTS_OFF = auto()
    NOTHING_TO_DECIDE = auto()


class Unauthorized(Problem):
    """The caller has not shown who they are."""


class KeyReused(Problem):
    """An idempotency key came with another request than before."""


class OverLimit(Problem):
    def __init__(self, code: StrEnum, detail: str, retry_after: int) -> None:
        super().__init__(code, detail)
        self.retry_after = retry_after


class NotReady(Problem):
    """The server cannot take this now, and could soon."""


class Damaged(Exception):
    """A stored log that cannot be folded. The cause may name secrets, and is for the operator."""

    def __init__(self, game_id: str, seq: int) -> None:
        super().__init__(f"the log of game {game_id} is damaged at event {seq}")
        self.seq = seq


def no_such_player() -> Missing:
    return Missing(ErrorCode.NO_SUCH_PLAYER, "There is no player with this id.")


def no_such_game() -> Missing:
    return Missing(ErrorCode.NO_SUCH_GAME, "There is no game with this id.")
