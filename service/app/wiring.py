"""The use cases, wired to one store."""

import threading

from service.app.cache import Histories
from service.app.clock import Clock, SteadyClock
from service.app.frames import Frames
from service.app.hosting import Hosting
from service.app.ledger import Ledger
from service.app.listing import Listing
from service.app.live import Live
from service.app.metrics import Meter
from service.app.players import Players
from service.app.playing import Playing
from service.app.proving import Proving
from service.app.quota import Quota
from service.app.reading import Reading
from service.app.reporting import Reporting, Role
from service.app.tickets import Tickets
from service.app.upkeep import Upkeep
from service.app.writer import Writer
from service.store.store import Store


class Service:
    def __init__(
        self,
        store: Store,
        *,
        limited: bool = True,
        checkpoints: bool = True,
        clock: Clock | None = None,
    ) -> None:
        """Without `limited`, an account has no quota and no cap on tables, for load tests.
        `checkpoints` make seeking quick, and a worker saves their memory.
        """
        self.store = store
        self.clock = clock = clock or SteadyClock()
        self.meter = Meter()
        self.reporting = Reporting(store, self.meter, clock)
        self.quota = Quota(store.usage, clock, enabled=limited)
        self.frames = Frames()
        self.ledger = Ledger(store.log, Histories(checkpoints=checkpoints), self.meter)
        self.writer = Writer(store.log, self.ledger, clock, self.meter, self.quota)
        self.players = Players(store.accounts, clock)
        self.tickets = Tickets(self.players, self.ledger)
        self.playing = Playing(self.ledger, self.writer, self.quota, clock)
        self.reading = Reading(self.ledger, store.catalog)
        self.listing = Listing(self.ledger, store.catalog)
        self.proving = Proving(self.ledger, store.log)
        self.live = Live(self.ledger, self.players)
        self.hosting = Hosting(
            store,
            self.ledger,
            self.writer,
            self.players,
            self.playing,
            self.reading,
            self.quota,
            clock,
            capped=limited,
        )
        self._upkeep = Upkeep(store.due, clock, self.reporting, self.quota)

    def start(self, role: Role) -> None:
        """Start the threads that a serving process needs."""
        self._upkeep.start(role)
        if role == "api":
            follow = self.store.news.follow_changes
            threading.Thread(target=follow, args=(self.live,), daemon=True).start()
            threading.Thread(target=self.live.poll_for_ever, daemon=True).start()

    def stop(self) -> None:
        self._upkeep.stop()
