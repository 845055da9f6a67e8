"""Who is looking, and what that lets them see."""

from typing import Literal

from msgspec import Struct

from service.games.game import Sight
from service.table.state import Table


class Audience(Struct, frozen=True):
    """A player, a seat or the public. A player sees from the seat that they held at the time."""

    player: str | None = None
    seat: int | None = None
    """For a replay from one seat's point of view, whoever sat there."""
    reach: Literal["own", "hands", "all"] = "own"

    def sight(self, table: Table) -> Sight:
        seat = table.seat_of(self.player) if self.seat is None else table.seat(self.seat)
        return Sight(seat.number if seat else None, self.reach)

    def board_sight(self, table: Table) -> Sight:
        """In a game without hands every seat sees the same board, so they share one view of it."""
        return self.sight(table) if table.game.has_hands else Sight(None, self.reach)


PUBLIC = Audience()
BROADCAST = Audience(reach="hands")
