"""What stops a match."""

from service.table.state import Table


class BadEntry(Exception):
    """A match that cannot start. The message says what to change."""


class BotFault(Exception):
    """A bot raised, or answered with no legal move. `table` is what it was asked about."""

    def __init__(self, name: str, cause: str, table: Table, seat: int) -> None:
        super().__init__(f"{name} {cause}")
        self.table = table
        self.seat = seat


class Stopped(Exception):
    """Why the games cannot go on, as text, which unlike a traceback can leave its process."""
