"""Making tables: new ones, forks and rematches."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from service.app.access.idempotency import Attempt
from service.app.access.limits import MOST_LIVE_TABLES, Limits
from service.app.access.players import Caller, Players
from service.app.access.quota import Quota
from service.app.catalog import indexes
from service.app.clubs.clubs import Clubs
from service.app.errors import ErrorCode, OverLimit, no_such_game
from service.app.log.chain import Link
from service.app.log.reader import LogReader
from service.app.log.writer import LogWriter
from service.app.play.clocks import command_id
from service.app.play.commands import Commands
from service.app.runtime.clock import Clock
from service.games.errors import Forbidden, Refusal
from service.games.game import Action
from service.games.registry import GAMES
from service.store import keys
from service.store.database import Unavailable
from service.store.store import Store
from service.table import guards
from service.table.admission import is_invited, seat_to_return_to
from service.table.commands import Actor, AddBot, Command, Join, TableError
from service.table.decide import Step, decide
from service.table.events import HeldSeat, Record, TableOpened
from service.table.evolve import evolve
from service.table.opening import Plan, opened
from service.table.state import Table
from service.table.times import MINUTE

_GUESTS_REMATCH_MS = 60 * MINUTE


class Tables:
    def __init__(
        self,
        store: Store,
        reader: LogReader,
        writer: LogWriter,
        commands: Commands,
        players: Players,
        clubs: Clubs,
        quota: Quota,
        limits: Limits,
        clock: Clock,
    ) -> None:
        self._store = store
        self._reader = reader
        self._writer = writer
        self._commands = commands
        self._players = players
        self._clubs = clubs
        self._quota = quota
        self._limits = limits
        self._clock = clock

    def create(self, attempt: Attempt, plan: Plan, *, sit: bool, club: str | None = None) -> Link:
        def planned() -> Plan:
            return plan if club is None else self._clubs.table_plan(club, attempt.caller.id, plan)

        join = Join(attempt.caller.name, account=attempt.caller.mark)
        return self._open(attempt, planned, [join] if sit else [])

    def fork(
        self, game_id: str, attempt: Attempt, at: int, seat: int | None, entropy: str | None
    ) -> Link:
        """The caller takes `seat`, else the seat that they had then, else seat 0. A fork is the
        caller's own practice, and belongs to no club.
        """
        table = self._moment(game_id, at)
        position = table.game.position_of(table.current.board)
        options = {**table.setup.given_options, "listed": False}
        if seat is None:
            seat = table.actor(attempt.caller.id).seat or 0
        plan = Plan(GAMES[table.game.name], options, position=position, entropy=entropy or None)
        join = Join(attempt.caller.name, seat, account=attempt.caller.mark)
        return self._open(attempt, lambda: plan, [join])

    def rematch(self, game_id: str, attempt: Attempt, entropy: str | None) -> Link:
        """The rematch's id is kept beside the log, whose final hash must not change."""
        old, caller = self._reader.head(game_id).table, attempt.caller
        seat = old.actor(caller.id).seat
        if seat is None and caller.id != old.host:
            raise Forbidden(TableError.NOT_SEATED, "A rematch is for those who played.")
        if self._store.imports.has(game_id):
            raise Forbidden(TableError.NOT_SEATED, "An imported game has no rematch.")
        if not old.ended:
            raise Refusal(
                ErrorCode.GAME_NOT_ENDED, "A rematch can be asked for once the game has ended."
            )
        guest_bot = caller.account == "bot" and caller.id != old.setup.opened.host
        lobby = self._standing_rematch(old) if guest_bot else self._rematch_of(old, caller)
        if seat is None:
            return lobby

        def in_lobby(table: Table) -> None:
            """The server gives the invite code here, and with it no hand but the caller's own."""
            held = any(each.player == caller.id for each in table.admission.held)
            if table.seat_of(caller.id) is None and not (
                held and seat_to_return_to(table, caller.id) is not None
            ):
                guards.require_lobby(table)

        def join(table: Table, seat: int | None) -> Join:
            """Once the host has replaced the code, whoever has left needs an invitation."""
            kept_out = table.admission.replaced and caller.id in table.admission.former
            invite = (
                None if kept_out and not is_invited(table, caller.id) else table.admission.invite
            )
            wanted = seat if table.round is None else None
            return Join(caller.name, wanted, invite, entropy or None, caller.mark)

        submit = partial(self._commands.submit, lobby.table.id, attempt, guard=in_lobby)
        try:
            return submit(partial(join, seat=seat))
        except Refusal:
            return submit(partial(join, seat=None))

    def _standing_rematch(self, old: Table) -> Link:
        """Whoever makes a rematch hosts it, and so a bot account would host the others' table."""
        new_id = self._store.catalog.rematch(old.id)
        lobby = self._reader.head(new_id) if new_id else None
        if lobby is None or (lobby.table.ended and lobby.table.round is None):
            detail = "A bot account can join a rematch, but make one only of a table that it made."
            raise Forbidden(TableError.PEOPLE_ONLY, detail)
        return lobby

    def _rematch_of(self, old: Table, caller: Caller, instead_of: str = "") -> Link:
        """One that was abandoned before it started gives way to a new one."""
        bots = [
            AddBot(member.bot.level, member.bot.delay_ms, each.number)
            for each in old.seats
            for member in each.members
            if member.bot
        ]
        accounts = self._players.names(each.id for each in old.humans())
        held = tuple(
            HeldSeat(seat.number, each.id, each.name)
            for seat in old.seats
            for each in seat.humans
            if each.id in accounts
        )
        game, options, seats = (
            GAMES[old.game.name],
            old.setup.given_options,
            max(old.setup.opened.max_seats, old.setup.seating.fewest),
        )
        plan = Plan(
            game, options, seats, held_seats=held, club=self._club_for(old, caller, instead_of)
        )
        new_id = self._store.catalog.name_rematch(old.id, keys.new_game_id(), instead_of)
        if self._store.catalog.was_deleted(new_id):
            return self._rematch_of(old, caller, instead_of=new_id)
        lobby = self._open(Attempt(caller, game_id=new_id), lambda: plan, bots)
        if lobby.table.ended and lobby.table.round is None:
            return self._rematch_of(old, caller, instead_of=new_id)
        self._store.catalog.announce_rematch(old.id)
        return lobby

    def _club_for(self, old: Table, caller: Caller, instead_of: str) -> str | None:
        """A rematch stays in its club, even if a guest is first to ask. But nobody outside the club
        can make one table of the club's after another, or go back to old games for more.
        """
        club = old.setup.opened.club
        sponsors = {caller.id}
        if not instead_of and self._clock() - old.at < _GUESTS_REMATCH_MS:
            sponsors.update(each.id for each in old.humans())
        return club if sponsors & self._clubs.members(club) else None

    def _open(self, attempt: Attempt, plan: Callable[[], Plan], actions: Sequence[Action]) -> Link:
        """If the attempt's game exists already, it is left as it is, and no plan is asked for."""
        host, game_id = attempt.caller.id, attempt.game_id or keys.new_game_id()

        def propose(table: Table | None) -> list[Step]:
            if table is not None:
                return []
            if attempt.game_id and self._store.catalog.was_deleted(game_id):
                raise no_such_game()
            seed = secrets.token_hex(32)
            event = opened(plan(), game_id=game_id, host=host, seed=seed, invite=new_invite())
            self._require_room(host, game_id)
            steps = first_steps(event, actions, command_id(), self._clock())
            self._players.keep(attempt.caller)
            return steps

        return self._writer.commit(game_id, propose, attempt.request)

    def _require_room(self, host: str, game_id: str) -> None:
        if self._store.database.nearly_full(game_id):
            raise Unavailable("Redis is nearly full, and keeps what is left for running games")
        self._quota.admit_table(host)
        if (
            self._limits.enabled
            and self._store.catalog.size(indexes.hosted_by(host)) >= MOST_LIVE_TABLES
        ):
            raise OverLimit(
                ErrorCode.TOO_MANY_TABLES,
                f"A player may host {MOST_LIVE_TABLES} live tables. Finish or leave one first.",
                retry_after=60,
            )

    def _moment(self, game_id: str, at: int) -> Table:
        """The last table at or before `at` on which a seat could have moved."""
        table = self._reader.require(game_id, at).table
        head = self._reader.known_head(game_id).table
        if table.round is None or not head.is_over(table.round.number):
            detail = "A fork starts from a moment of a finished round."
            raise Refusal(ErrorCode.ROUND_NOT_OVER, detail)
        first_seq = table.round.first_seq
        link = self._reader.last_where(
            game_id, lambda t: t.seq <= at and not (t.seq > first_seq and t.current.result)
        )
        while link and link.seq > first_seq and not link.table.settled:
            link = self._reader.at(game_id, link.seq - 1)
        return link.table if link else table


def new_invite() -> str:
    return keys.random_text(10)


def first_steps(
    event: TableOpened[object, object], actions: Sequence[Action], command: str, now: int
) -> list[Step]:
    """The opening of a table, and what its host does in the same request."""
    record: Record[Action, object] = Record(
        now, command, Actor("player", None, event.host), None, event, more=False
    )
    steps = [Step(record, evolve(None, record))]
    for action in actions:
        table = steps[-1].table
        steps += decide(table, Command(command, table.actor(event.host), action), now)
    return steps
