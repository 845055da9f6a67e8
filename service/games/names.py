"""What a sentence calls those at a table."""

from collections.abc import Mapping

from msgspec import Struct


class Names(Struct, frozen=True):
    """Labels as they stood at one event. Everything here is public."""

    players: Mapping[str, str]
    """By id. A host who has never sat down has none."""
    seats: Mapping[int, tuple[str, ...]]
    """The ids of each seat's players."""
    actor: str | None
    """Whose command led to the event."""

    def seat(self, number: int) -> str:
        """`Ann`, or `Ann & Bo` for partners."""
        labels = (self.players[player] for player in self.seats.get(number, ()))
        return " & ".join(labels) or f"Seat {number + 1}"

    def mover(self, number: int) -> str:
        """Of partners, the one who made the move."""
        if self.actor and self.actor in self.seats.get(number, ()):
            return self.players[self.actor]
        return self.seat(number)
