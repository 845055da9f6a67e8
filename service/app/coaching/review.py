"""What a review holds. It is stored as it is answered."""

from typing import Literal

from msgspec import Raw, Struct

Grade = Literal["slip", "blunder"]


class Remark(Struct, frozen=True):
    """A poor move: that of event `seq`, by `player`. `better` was legal just before it, and `text`
    says why it is better. `kind` names the mistake, and later versions add kinds.
    """

    seq: int
    round: int
    seat: int
    player: str
    kind: str
    grade: Grade
    better: Raw
    text: str


class SeatReview(Struct, frozen=True):
    """How many `moves` of a seat were judged, and how many were found poor. The counts include
    remarks that the limit has left out.
    """

    seat: int
    moves: int
    slips: int
    blunders: int


class Review(Struct, frozen=True):
    """Both lists are empty unless it is `done`. Remarks are in the order of the game."""

    status: Literal["pending", "done", "failed"]
    seats: tuple[SeatReview, ...]
    remarks: tuple[Remark, ...]
