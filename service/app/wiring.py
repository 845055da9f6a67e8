"""The use cases, wired to one store."""

from service.app.clock import Clock, wall_clock
from service.app.frames import Frames
from service.app.hosting import Hosting
from service.app.ledger import Ledger
from service.app.listing import Listing
from service.app.live import Live
from service.app.metrics import Meter
from service.app.players import Players
from service.app.playing import Playing
from service.app.proving import Proving
from service.app.reading import Reading
from service.app.reporting import Reporting
from service.app.tickets import Tickets
from service.store.store import Store


class Service:
    def __init__(self, store: Store, *, limited: bool = True, clock: Clock = wall_clock) -> None:
        """Without `limited`, rates and the tables of a host have no limit, for load tests."""
        self.store = store
        self.clock = clock
        self.meter = Meter()
        self.reporting = Reporting(store, self.meter, clock)
        self.frames = Frames()
        self.ledger = Ledger(store.log, clock, self.meter)
        self.players = Players(store.accounts, clock)
        self.tickets = Tickets(self.players, self.ledger)
        self.playing = Playing(self.ledger, clock)
        self.reading = Reading(self.ledger, store.catalog)
        self.listing = Listing(self.ledger, store.catalog)
        self.proving = Proving(self.ledger, store.log)
        self.live = Live(self.ledger, self.players)
        self.hosting = Hosting(
            store, self.ledger, self.players, self.playing, self.reading, clock, capped=limited
        )
