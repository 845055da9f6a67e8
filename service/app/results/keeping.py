"""All that changes results: counting them, forgetting them, and rebuilding."""

from collections.abc import Collection

from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.app.results import counting
from service.app.results.rebuild import Progress, Rebuild, Rebuilt
from service.app.results.result import Result
from service.games.registry import GAMES
from service.store.store import Store


class Results:
    def __init__(self, store: Store, reader: LogReader, imports: Imports) -> None:
        self._store = store
        self._rebuild = Rebuild(store, reader, imports)

    def count(self, results: list[Result]) -> Collection[Result]:
        """The outbox's handler. Returns those for which some Redis was away or full."""
        return counting.count(self._store, results).waiting

    def forget(self, player_id: str) -> None:
        """Call it once the account is gone: until then a late result would be stored."""
        self._store.records.delete(player_id)

    def forget_club(self, club_id: str) -> None:
        """Call it once the club is gone. Its players keep their own results."""
        self._store.club_results.delete(club_id, GAMES)

    def rebuild(self, progress: Progress = lambda _done, _of: None) -> Rebuilt:
        return self._rebuild.run(progress)
