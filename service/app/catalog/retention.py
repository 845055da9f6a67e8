"""Deleting games that ended long ago."""

from contextlib import suppress

from service.app.catalog import indexes
from service.app.errors import Damaged
from service.app.log.reader import LogReader
from service.app.runtime.clock import Clock
from service.games.errors import Missing
from service.store.log import IndexEntry
from service.store.store import Store
from service.table.times import DAY

UNPLAYED_DAYS = 7


class Retention:
    def __init__(self, store: Store, reader: LogReader, clock: Clock, days: float | None) -> None:
        """With no `days`, played games are kept for ever."""
        self._store = store
        self._reader = reader
        self._clock = clock
        self._days = {indexes.UNPLAYED: min(UNPLAYED_DAYS, days or UNPLAYED_DAYS)}
        if days:
            self._days[indexes.ENDED] = days

    def expired(self, most: int) -> list[IndexEntry]:
        found = []
        for index, days in self._days.items():
            before = indexes.member(max(0, self._clock() - int(days * DAY)), "")
            found += [(index, member) for member in self._store.catalog.last(index, before, most)]
        return found[:most]

    def delete(self, expired: IndexEntry) -> None:
        """No cache can bring the game back, since every read and append checks the log's head."""
        game_id, filed = indexes.game_id_of(expired[1]), {expired}
        # Without its log, its other index entries are unknown. Lists skip a game that is gone.
        with suppress(Missing, Damaged):
            filed |= indexes.entries(self._reader.head(game_id).table)
        # With the log gone nothing can be said. `expired` goes last, so a crash brings us back.
        self._store.log.delete(game_id, filed - {expired})
        self._store.chat.purge(game_id)
        self._store.imports.unmark(game_id)
        self._store.log.delete(game_id, {expired})
        self._reader.forget(game_id)
