"""Erasing an account, and all that is kept about it beside the logs.

The account goes in one script, and the rest lies in every partition. So a task is stored first,
and a worker sweeps again: after a crash, and for whatever was being written at that moment.
"""

from collections.abc import Callable, Sequence

from service.app.access.gate import Visitor
from service.app.access.players import Players
from service.app.access.recovery import Recoveries
from service.app.catalog import indexes
from service.app.errors import Damaged, ErrorCode, no_such_player
from service.app.log.outbox import Outbox, Task
from service.app.log.reader import LogReader
from service.app.runtime.clock import Clock
from service.app.streaming.chat import is_at_table
from service.games.errors import Missing, Refusal
from service.store import keys
from service.store.accounts import Account
from service.store.store import Store

_SWEEP_AFTER_MS = 2_000
_GIVE_UP_MS = 60_000
_EXAMINED_AT_ONCE = 50

Hook = Callable[[str], None]
"""Takes a player's id."""


class SweepAccount(Task, frozen=True):
    """Its `game` is the player's id."""


class Erasure:
    def __init__(
        self,
        store: Store,
        reader: LogReader,
        outbox: Outbox,
        players: Players,
        recoveries: Recoveries,
        clock: Clock,
        *,
        objections: Sequence[Hook],
        sweeps: Sequence[Hook],
    ) -> None:
        """`objections` refuse a player, but no operator. `sweeps` must be safe to repeat."""
        self._store = store
        self._reader = reader
        self._outbox = outbox
        self._players = players
        self._recoveries = recoveries
        self._clock = clock
        self._objections = objections
        self._sweeps = sweeps
        outbox.handle(SweepAccount, self._finish)

    def erase_own(self, visitor: Visitor, code: str | None) -> None:
        caller = visitor.player
        caller.require("full")
        while True:
            account = self._players.account_of(caller)
            self._recoveries.require_code(account, code, visitor.address)
            for objection in self._objections:
                objection(caller.id)
            if self._erase(caller.id, account, caller.token_id):
                return

    def erase(self, player_id: str) -> None:
        while account := self._store.accounts.read(player_id):
            if self._erase(player_id, account):
                return
        if keys.is_id(player_id):
            self._sweep(player_id)
        raise no_such_player()

    def _erase(self, player_id: str, account: Account, by: str = "") -> bool:
        """False if the account is no longer as it was read."""
        self._require_no_table(player_id)
        self._outbox.owe(SweepAccount(player_id, 0, self._clock() + _SWEEP_AFTER_MS))
        if not self._store.accounts.erase(player_id, account.recovery, by):
            return False
        self._players.settle(player_id)
        self._sweep(player_id)
        return True

    def _require_no_table(self, player_id: str) -> None:
        """The index also has tables whose host they once were, which do not count."""
        index, cursor = indexes.played_by(player_id, live=True), None
        while members := self._store.catalog.last(index, cursor, _EXAMINED_AT_ONCE):
            for game_id in map(indexes.game_id_of, members):
                try:
                    table = self._reader.head(game_id).table
                except (Missing, Damaged):
                    continue
                if not table.ended and is_at_table(table, player_id):
                    raise Refusal(
                        ErrorCode.AT_LIVE_TABLE,
                        f"This account sits at or hosts table {game_id}, which has not ended. "
                        "Finish, leave or close it first.",
                    )
            cursor = members[-1]

    def _sweep(self, player_id: str) -> None:
        for sweep in self._sweeps:
            sweep(player_id)
        played = (indexes.played_by(player_id, live=live) for live in (True, False))
        self._store.accounts.drop_indexes(
            [*played, indexes.left_by(player_id), indexes.hosted_by(player_id)]
        )

    def _finish(self, tasks: list[SweepAccount]) -> list[SweepAccount]:
        """An account that stays was not erased after all, and its owner was not told so."""
        [task] = tasks
        if self._store.accounts.read(task.game):
            return tasks if self._clock() < task.at + _GIVE_UP_MS else []
        self._sweep(task.game)
        return []
