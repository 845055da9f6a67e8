"""Submitting a command to a table."""

from collections.abc import Callable

from service.app.access.idempotency import Attempt
from service.app.access.quota import Quota
from service.app.errors import no_such_game
from service.app.log.chain import Link
from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.app.log.writer import LogWriter
from service.app.play.clocks import command_id, overdue
from service.app.runtime.clock import Clock
from service.app.runtime.outages import Outages
from service.games.errors import Refusal
from service.games.game import Action
from service.table.commands import Command, TableError
from service.table.decide import Step, decide
from service.table.state import Table

Guard = Callable[[Table], None]
"""A caller's own condition on the table that its command is judged on. Raises a `Problem`."""


class Commands:
    def __init__(
        self,
        reader: LogReader,
        imports: Imports,
        writer: LogWriter,
        quota: Quota,
        outages: Outages,
        clock: Clock,
    ) -> None:
        self._reader = reader
        self._imports = imports
        self._writer = writer
        self._quota = quota
        self._outages = outages
        self._clock = clock

    def submit(
        self,
        game_id: str,
        attempt: Attempt,
        action: Action | Callable[[Table], Action],
        guard: Guard | None = None,
        before_storing: Callable[[], None] | None = None,
    ) -> Link:
        """The head just after the command, once it is stored. Raises a `Problem`.

        An action that depends on the table is given as a function, since a cached table may be old.
        `before_storing` runs once the rules have accepted the command, perhaps more than once.
        """
        self._quota.admit_command(attempt.caller.id)
        self._outages.refresh(game_id)
        command = command_id()

        def propose(table: Table | None) -> list[Step]:
            if table is None:
                raise no_such_game()
            asked = action if isinstance(action, Action) else action(table)
            steps = self._judge(table, attempt.caller.id, command, asked, guard)
            if before_storing:
                before_storing()
            return steps

        try:
            return self._writer.commit(game_id, propose, attempt.request)
        except Refusal:
            # The refusal may rest on a clock that no worker has fired yet.
            if overdue(self._reader.known_head(game_id).table, self._clock(), self._outages):
                self.fire_clocks(game_id)
            raise

    def try_out(self, game_id: str, player: str, action: Action, guard: Guard | None) -> Link:
        """Judge a command and store nothing. Returns the unchanged head."""
        head = self._reader.head(game_id)
        self._judge(head.table, player, command_id(), action, guard)
        return head

    def fire_clocks(self, game_id: str) -> Link:
        """Also sets the game's due time right, whether or not anything was due."""
        return self._writer.commit(
            game_id, lambda table: overdue(table, self._clock(), self._outages) if table else []
        )

    def _judge(
        self, table: Table, player: str, command: str, action: Action, guard: Guard | None
    ) -> list[Step]:
        if self._imports.include(table):
            raise Refusal(TableError.GAME_OVER, "This game was imported, and is only for replay.")
        now = self._clock()
        ticks = overdue(table, now, self._outages)
        table = ticks[-1].table if ticks else table
        if guard:
            guard(table)
        return ticks + decide(table, Command(command, table.actor(player), action), now)
