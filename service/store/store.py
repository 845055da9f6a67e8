"""All the parts of the store, over one connection pool."""

from service.store import keys
from service.store.accounts import Accounts
from service.store.catalog import Catalog
from service.store.chat import ChatLines
from service.store.claims import Claims
from service.store.clubs import ClubRecords
from service.store.database import Database
from service.store.due import DueTimes
from service.store.followers import Followers
from service.store.heartbeats import Heartbeats
from service.store.imports import ImportedLogs
from service.store.inventory import Inventory
from service.store.journal import JournalEntries
from service.store.log import Log
from service.store.metrics import SharedMetrics
from service.store.notices import Inboxes
from service.store.online_bots import OnlineBots
from service.store.outbox import Outboxes
from service.store.records import Records
from service.store.reviews import StoredReviews
from service.store.standings import ClubResults
from service.store.subscriptions import Subscriptions
from service.store.usage import Usage
from service.store.wakeups import Wakeups


class Store:
    def __init__(self, database: Database) -> None:
        origin = keys.random_text(8)
        self.database = database
        self.log = Log(database, origin)
        self.imports = ImportedLogs(database)
        self.inventory = Inventory(database)
        self.journal = JournalEntries(database)
        self.wakeups = Wakeups(database)
        self.subscriptions = Subscriptions(database, origin)
        self.accounts = Accounts(database)
        self.online_bots = OnlineBots(database)
        self.catalog = Catalog(database)
        self.chat = ChatLines(database)
        self.clubs = ClubRecords(database)
        self.followers = Followers(database, origin)
        self.claims = Claims(database)
        self.due = DueTimes(database)
        self.outboxes = Outboxes(database)
        self.inboxes = Inboxes(database)
        self.records = Records(database)
        self.reviews = StoredReviews(database)
        self.club_results = ClubResults(database)
        self.metrics = SharedMetrics(database, origin)
        self.heartbeats = Heartbeats(database)
        self.usage = Usage(database)
