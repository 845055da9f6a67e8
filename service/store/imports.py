"""Games that came from a file. Each has a mark beside its log, with the time of its import."""

from service.store import keys
from service.store.database import Database


class ImportedLogs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def imported_at(self, game_id: str) -> int | None:
        if not keys.is_id(game_id):
            return None
        found = self._database.call(game_id, "GET", keys.imported(game_id))
        return None if found is None else int(found)
