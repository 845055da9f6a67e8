"""Closing and deleting games."""

from contextlib import suppress

from service.app.admin.directory import Directory, GameDetails
from service.app.admin.journal import Journal, Operator
from service.app.catalog import indexes
from service.app.errors import Damaged, NewerVersion, no_such_game
from service.app.log.reader import LogReader
from service.app.log.writer import LogWriter
from service.app.play.clocks import command_id
from service.app.runtime.clock import Clock
from service.games.errors import Missing
from service.store.log import IndexEntry
from service.store.outage import FULL, Unavailable
from service.store.store import Store
from service.table.commands import CLOCK, Command, Shut
from service.table.decide import Step, decide
from service.table.state import Table


class AdminGames:
    def __init__(
        self,
        store: Store,
        reader: LogReader,
        writer: LogWriter,
        directory: Directory,
        journal: Journal,
        clock: Clock,
    ) -> None:
        self._store = store
        self._reader = reader
        self._writer = writer
        self._directory = directory
        self._journal = journal
        self._clock = clock

    def close(self, game_id: str, by: Operator) -> GameDetails:
        """It ends with no result, by an event like any other. An ended game stays as it is."""
        if not self._reader.head(game_id).table.ended:
            description = self._directory.show(game_id).description
            with self._journal.recording(by, "close", game_id, description):
                self._shut(game_id)
        return self._directory.show(game_id)

    def delete(self, game_id: str, by: Operator) -> None:
        """Also one that cannot be read. After a crash, doing it again removes what is left."""
        store, description = self._store, self._directory.show(game_id).description
        with self._journal.recording(by, "delete", game_id, description):
            filed = self._final_index_entries(game_id)
            store.catalog.mark_deleted(game_id)
            store.inventory.drop_receipts(game_id)
            store.log.delete(game_id, filed)
            store.inventory.announce_deletion(game_id)
            store.chat.purge(game_id)
            store.imports.unmark(game_id)
        self._reader.forget(game_id)

    def _shut(self, game_id: str) -> Table:
        def propose(table: Table | None) -> list[Step]:
            if table is None:
                raise no_such_game()
            command = Command(command_id(), CLOCK, Shut())
            return [] if table.ended else decide(table, command, self._clock())

        return self._writer.commit(game_id, propose).table

    def _final_index_entries(self, game_id: str) -> set[IndexEntry]:
        """A live game is closed first: its readers are told, and nobody can sit down meanwhile."""
        try:
            with suppress(Missing, Damaged, NewerVersion):
                if not self._store.imports.has(game_id):
                    table = self._reader.head(game_id).table
                    return indexes.entries(table if table.ended else self._shut(game_id))
        except Unavailable as error:
            if error.cause not in FULL:
                raise
        return self._store.inventory.index_entries(game_id)
