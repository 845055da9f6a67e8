"""The ways in which a request is turned down."""

from enum import StrEnum


class Problem(Exception):
    """Something that the caller is told: a stable code, and a sentence that a player can read."""

    def __init__(self, code: StrEnum, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class Refusal(Problem):
    """The rules do not allow this now."""


class Forbidden(Problem):
    """This caller may not do this."""


class Missing(Problem):
    """What the caller named does not exist."""


class Invalid(Exception):
    """A value that is wrong whatever the state of the game. `field` is its dotted path."""

    def __init__(self, field: str, detail: str) -> None:
        super().__init__(f"{field}: {detail}")
        self.field = field
        self.detail = detail
