"""What a coach is, and all that it is told."""

from collections.abc import Callable, Hashable
from typing import Any, Protocol

from msgspec import Struct

from service.app.coaching.review import Grade
from service.games.game import Event, Move
from service.games.names import Names
from service.table.view import View


class Mistake(Struct, frozen=True):
    kind: str
    grade: Grade
    better: Move
    text: str
    """What follows the mover's name, in the past tense and with no full stop."""
    about: Hashable = None
    """Of a seat's mistakes in a round that share this and their kind, one is remarked on."""
    may_be_meant: bool = False
    """Whether it is a gamble that no rule can weigh, such as holding back a play."""


class Coach(Protocol):
    """Follows one seat for one round. Like a bot, it gets only what that seat sees."""

    def observe(self, event: Event) -> None:
        """Take in a board event, as the seat saw it. The first is the deal."""

    def judge(self, view: View, move: Move, names: Names) -> Mistake | None:
        """What is clearly wrong with a legal move, if anything. It changes no state."""

    def explain(self, view: View, move: Move, names: Names) -> str:
        """One true sentence that tells a player to make a legal move, and why."""


MakeCoach = Callable[[int, Any], Coach]
"""A new coach for this seat, under the table's ruleset."""
