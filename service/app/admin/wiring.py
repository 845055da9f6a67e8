"""The operator's use cases, wired to one store."""

from service.app.access.players import Players
from service.app.accounts.administration import AccountAdministration
from service.app.admin.directory import Directory
from service.app.admin.exports import Exports
from service.app.admin.games import AdminGames
from service.app.admin.importer import Importer
from service.app.admin.journal import Journal
from service.app.admin.memory import Memory
from service.app.admin.players import AdminPlayers
from service.app.clubs.roster import Roster
from service.app.log.reader import LogReader
from service.app.log.writer import LogWriter
from service.app.runtime.clock import Clock
from service.store.store import Store


class Admin:
    def __init__(
        self,
        store: Store,
        reader: LogReader,
        writer: LogWriter,
        players: Players,
        accounts: AccountAdministration,
        roster: Roster,
        clock: Clock,
    ) -> None:
        self.journal = journal = Journal(store.journal, clock)
        self.directory = directory = Directory(store, reader)
        self.games = AdminGames(store, reader, writer, directory, journal, clock)
        self.players = AdminPlayers(
            store.inventory, players, accounts, roster, directory, self.games, journal
        )
        self.memory = Memory(store.inventory, directory, players)
        self.importer = Importer(store, clock)
        self.exports = Exports(store, reader, directory)
