"""Submitting a command to a table."""

import secrets
from collections.abc import Callable

from service.app.attempts import Attempt
from service.app.chain import Link
from service.app.clock import Clock
from service.app.errors import no_such_game
from service.app.ledger import Ledger
from service.app.quota import Quota
from service.app.writer import Writer
from service.games.errors import Refusal
from service.games.game import Action
from service.table import schedule
from service.table.commands import CLOCK, Command, Tick, Why
from service.table.decide import Step, decide
from service.table.state import Table

Guard = Callable[[Table], None]
"""A caller's own condition on the table that its command is judged on. Raises a `Problem`."""


def at_seq(seq: int | None) -> Guard:
    def guard(table: Table) -> None:
        if seq not in (None, table.seq):
            raise Refusal(Why.STALE_SEQ, f"The game is at event {table.seq}, not {seq}.")

    return guard


def command_id() -> str:
    return secrets.token_urlsafe(9)


def overdue(table: Table, now: int) -> list[Step]:
    """The steps of every clock that has run out. New deadlines count from now."""
    steps: list[Step] = []
    while (tick := schedule.next_tick(table)) and tick.at <= max(now, table.at):
        steps += decide(table, Command(command_id(), CLOCK, Tick()), now)
        table = steps[-1].table
    return steps


class Playing:
    def __init__(self, ledger: Ledger, writer: Writer, quota: Quota, clock: Clock) -> None:
        self._ledger = ledger
        self._writer = writer
        self._quota = quota
        self._clock = clock

    def submit(
        self,
        game_id: str,
        attempt: Attempt,
        action: Action,
        guard: Guard | None = None,
        before_storing: Callable[[], None] | None = None,
    ) -> Link:
        """The head just after the command, once it is stored. Raises a `Problem`.

        `before_storing` runs once the rules have accepted the command, perhaps more than once.
        """
        self._quota.admit_command(attempt.caller.id)
        command = command_id()

        def propose(table: Table | None) -> list[Step]:
            if table is None:
                raise no_such_game()
            steps = self._judge(table, attempt.caller.id, command, action, guard)
            if before_storing:
                before_storing()
            return steps

        try:
            return self._writer.commit(game_id, propose, attempt)
        except Refusal:
            # The refusal may rest on a clock that no worker has fired yet.
            if overdue(self._ledger.known_head(game_id).table, self._clock()):
                self.fire_clocks(game_id)
            raise

    def try_out(self, game_id: str, player: str, action: Action, guard: Guard | None) -> Link:
        """Judge a command and store nothing. Returns the unchanged head."""
        head = self._ledger.head(game_id)
        self._judge(head.table, player, command_id(), action, guard)
        return head

    def fire_clocks(self, game_id: str) -> Link:
        """Also sets the game's due time right, whether or not anything was due."""
        return self._writer.commit(
            game_id, lambda table: overdue(table, self._clock()) if table else []
        )

    def _judge(
        self, table: Table, player: str, command: str, action: Action, guard: Guard | None
    ) -> list[Step]:
        now = self._clock()
        ticks = overdue(table, now)
        table = ticks[-1].table if ticks else table
        if guard:
            guard(table)
        return ticks + decide(table, Command(command, table.actor(player), action), now)
