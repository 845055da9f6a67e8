"""The use cases, wired to one store."""

import threading
from functools import partial

from service.app.access.bot_accounts import BotAccounts
from service.app.access.gate import Gate
from service.app.access.idempotency import Idempotency
from service.app.access.limits import Limits
from service.app.access.players import Players
from service.app.access.quota import Quota
from service.app.access.recovery import Recoveries
from service.app.access.sign_up import OPEN, SignUpPolicy, SignUps
from service.app.access.tickets import Tickets
from service.app.accounts.administration import AccountAdministration
from service.app.accounts.erasure import Erasure
from service.app.admin.wiring import Admin
from service.app.catalog import indexes
from service.app.catalog.lists import GameLists
from service.app.clubs.clubs import Clubs
from service.app.clubs.roster import Roster
from service.app.coaching.hints import Adviser, Hints
from service.app.coaching.reviews import Reviews
from service.app.fairness.proofs import Proofs
from service.app.log.appended import AfterAppend
from service.app.log.cache import Histories
from service.app.log.imports import Imports
from service.app.log.outbox import Outbox
from service.app.log.reader import LogReader
from service.app.log.writer import LogWriter
from service.app.notices import rules as notice_rules
from service.app.notices.delivery import deliver
from service.app.notices.reading import Notices
from service.app.notices.waiters import Waiters
from service.app.play.commands import Commands
from service.app.play.invitations import Invitations
from service.app.play.moves import Moves
from service.app.play.seats import Seats
from service.app.play.tables import Tables
from service.app.results import result
from service.app.results.keeping import Results
from service.app.results.profiles import Profiles
from service.app.results.standings import Standings
from service.app.runtime import metrics
from service.app.runtime.clock import Clock, SteadyClock
from service.app.runtime.metrics import Meter
from service.app.runtime.outages import Outages
from service.app.runtime.readiness import Readiness
from service.app.runtime.reports import Reports, Role
from service.app.runtime.upkeep import Upkeep
from service.app.streaming.chat import Chat
from service.app.streaming.frames import Frames
from service.app.streaming.presence import Attendance
from service.app.streaming.replay import Replays
from service.app.streaming.rooms import Rooms
from service.app.streaming.streams import Streams
from service.app.streaming.views import Views
from service.app.streaming.watches import Watches
from service.store.store import Store


class Service:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        *,
        checkpoints: bool = True,
        clock: Clock | None = None,
        sign_up: SignUpPolicy = OPEN,
        adviser: Adviser | None = None,
    ) -> None:
        """`checkpoints` make seeking quick. A worker never seeks, and saves their memory."""
        self.store = store
        self.clock = clock = clock or SteadyClock()
        self.meter = meter = Meter()
        meter.gauges[metrics.OPEN_STREAMS] = lambda: limits.open_streams
        self.reports = Reports(store, meter, clock)
        self.outages = outages = Outages(store, clock)
        self.readiness = Readiness(store)
        self.quota = quota = Quota(store.usage, clock, enabled=limits.enabled)
        self._upkeep = Upkeep(store.due, clock, self.reports, [quota.send])

        after_append: list[AfterAppend] = [
            lambda appended: meter.stored(appended.before, appended.steps, clock()),
            quota.charge,
        ]
        self.outbox = outbox = Outbox(store.outboxes, clock, [notice_rules.owed, result.owed])
        outbox.handle(notice_rules.Notify, partial(deliver, store.inboxes), together=64)
        self.reader = reader = LogReader(store.log, Histories(checkpoints=checkpoints), meter)
        self.imports = imports = Imports(store.imports)
        self.writer = LogWriter(
            store.log, reader, clock, meter, indexes.changes, outbox, after_append
        )

        self.players = players = Players(store.accounts, limits, clock)
        self.bot_accounts = bots = BotAccounts(store.online_bots, store.accounts, clock)
        self.sign_ups = SignUps(sign_up, players, limits)
        self.recoveries = recoveries = Recoveries(store.accounts, players, limits, clock)
        self.tickets = Tickets(players, reader, imports)
        self.gate = Gate(players, self.tickets, limits)
        self.idempotency = Idempotency(store.claims)

        self.frames = Frames()
        self.watches = Watches(reader, players, store.subscriptions)
        self.attendance = Attendance(store.followers, reader, imports)
        self.views = Views(
            reader,
            self.frames,
            self.watches,
            self.attendance,
            store.catalog,
            imports,
            self.gate,
            limits,
        )
        self.chat = Chat(store, reader, imports, limits, clock)
        self.streams = Streams(
            reader,
            imports,
            self.frames,
            self.watches,
            Rooms(store, reader, self.watches, self.attendance),
            self.attendance,
            self.gate,
            limits,
            outages,
            clock,
        )
        self._waiters = Waiters(store.inboxes, store.subscriptions, self.watches)
        self.notices = Notices(store.inboxes, self._waiters, players, bots, limits, clock)
        self.replays = Replays(reader, imports)
        self.lists = GameLists(reader, store.catalog)
        self.proofs = Proofs(reader, store.log, store.imports)
        self.reviews = Reviews(store, reader, imports, limits, clock)
        self.hints = Hints(reader, imports, limits, adviser)

        self.results = results = Results(store, reader, self.imports)
        outbox.handle(result.Result, results.count, together=32)
        roster = Roster(store.clubs, clock, on_gone=results.forget_club)
        self.clubs = clubs = Clubs(roster, players, self.lists, limits, clock)
        self.profiles = Profiles(store.records, players)
        self.standings = Standings(store.club_results, players, clubs)

        self.commands = commands = Commands(reader, imports, self.writer, quota, outages, clock)
        self.moves = Moves(reader, commands)
        self.seats = Seats(commands, players, clubs)
        self.invitations = Invitations(commands, players, clubs, limits)
        self.tables = Tables(
            store, reader, self.writer, commands, players, clubs, quota, limits, clock
        )

        self.erasure = erasure = Erasure(
            store,
            reader,
            outbox,
            players,
            recoveries,
            clock,
            objections=[clubs.require_can_leave_all],
            sweeps=[self.chat.erase, clubs.forget, results.forget, store.online_bots.forget],
        )
        self.accounts = AccountAdministration(store.accounts, players, recoveries, erasure, clock)
        self.admin = Admin(store, reader, self.writer, players, self.accounts, roster, clock)

    def start(self, role: Role) -> None:
        """Start the threads that a serving process needs."""
        self._upkeep.start(role)
        self.outages.role = role
        self.outages.beat()
        if role == "api":
            threading.Thread(target=self.outages.beat_for_ever, daemon=True).start()
            follow, listeners = self.store.wakeups.follow_changes, (self.watches, self._waiters)
            threading.Thread(target=follow, args=listeners, daemon=True).start()
            threading.Thread(target=self._waiters.poll_for_ever, daemon=True).start()
            threading.Thread(target=self.store.subscriptions.keep_for_ever, daemon=True).start()
            threading.Thread(target=self.watches.poll_for_ever, daemon=True).start()
            threading.Thread(target=self.watches.beat_for_ever, daemon=True).start()

    def stop(self) -> None:
        self.outages.role = None
        self._upkeep.stop()
