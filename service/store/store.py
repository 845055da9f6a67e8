"""All the parts of the store, over one connection pool."""

from service.store import keys
from service.store.accounts import Accounts
from service.store.catalog import Catalog
from service.store.claims import Claims
from service.store.database import Database
from service.store.due import DueTimes
from service.store.log import Log
from service.store.news import News
from service.store.tallies import Tallies
from service.store.usage import Usage


class Store:
    def __init__(self, database: Database) -> None:
        origin = keys.random_text(8)
        self.database = database
        self.log = Log(database, origin)
        self.news = News(database, origin)
        self.accounts = Accounts(database)
        self.catalog = Catalog(database)
        self.claims = Claims(database)
        self.due = DueTimes(database)
        self.tallies = Tallies(database, origin)
        self.usage = Usage(database)
