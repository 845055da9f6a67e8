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
    hand_of: str | None = None
    """For a broadcast of one player's hand, which gives none of that player's rights."""
    sees_invite: bool = True
    """Off for a player who may only read, since the code would let them act as someone else."""
    bot: bool = False
    """A bot account sits with strangers, who have not agreed to seat its author's friends."""

    def own_seat(self, table: Table) -> int | None:
        seat = table.seat_of(self.player) if self.seat is None else table.seat(self.seat)
        return seat.number if seat else None

    def sight(self, table: Table) -> Sight:
        shown = Audience(self.hand_of) if self.hand_of else self
        return Sight(shown.own_seat(table), self.reach)

    def board_sight(self, table: Table) -> Sight:
        """In a game without hands every seat sees the same board, so they share one view of it."""
        return self.sight(table) if table.setup.game.has_hands else _FROM_NO_SEAT[self.reach]


_FROM_NO_SEAT = {reach: Sight(None, reach) for reach in ("own", "hands", "all")}

PUBLIC = Audience()
BROADCAST = Audience(reach="hands")


def of_broadcast(table: Table, maker: str) -> Audience:
    return BROADCAST if table.options.broadcast_hands == "all" else Audience(hand_of=maker)
