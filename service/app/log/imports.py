"""Telling a game that came from a file from one that was played here."""

from service.store.imports import ImportedLogs
from service.table.state import Table


class Imports:
    def __init__(self, logs: ImportedLogs) -> None:
        self._logs = logs

    def is_imported(self, game_id: str) -> bool:
        return self._logs.has(game_id)

    def include(self, table: Table) -> bool:
        """Anyone can write any player's id in a file, so at such a table all are spectators.
        A live table costs no round trip.
        """
        return table.ended and self.is_imported(table.id)
