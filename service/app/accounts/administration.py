"""What the operator does to an account. No route leads here, so nothing asks for a token."""

from collections.abc import Iterable

from msgspec import Struct

from service.app.access import codes, tokens
from service.app.access.players import UNSEATED_LIFE, Players
from service.app.access.recovery import Recoveries
from service.app.access.tokens import Token
from service.app.accounts.erasure import Erasure
from service.app.errors import no_such_player
from service.app.runtime.clock import Clock
from service.store import keys
from service.store.accounts import Account, Accounts
from service.table.times import Timestamp, timestamp


class AccountDetails(Struct, frozen=True):
    """It holds no secret. `expires_at` is null for a permanent account."""

    id: str
    name: str
    expires_at: Timestamp | None
    suspended_at: Timestamp | None
    recovery_created_at: Timestamp | None
    tokens: list[Token]
    plays: tuple[str, ...]


class NewAccount(Struct, frozen=True):
    id: str
    name: str
    code: str
    """Its recovery code, with which its player signs in."""


class AccountAdministration:
    """Each raises `Missing` if there is no such player, and is safe to repeat."""

    def __init__(
        self,
        accounts: Accounts,
        players: Players,
        recoveries: Recoveries,
        erasure: Erasure,
        clock: Clock,
    ) -> None:
        self._accounts = accounts
        self._players = players
        self._recoveries = recoveries
        self._erasure = erasure
        self._clock = clock

    def create(self, name: str, plays: Iterable[str] = ()) -> NewAccount:
        """Whatever the rule on sign-up."""
        player_id = keys.new_player_id()
        account = Account(name, {}, plays=tuple(sorted(set(plays))))
        self._accounts.create(player_id, account, UNSEATED_LIFE)
        return NewAccount(player_id, name, self.issue_recovery(player_id))

    def describe(self, player_id: str) -> AccountDetails:
        account = self._accounts.read(player_id)
        if account is None:
            raise no_such_player()
        life, since = account.expires_in_ms, account.suspended_at
        return AccountDetails(
            player_id,
            account.name,
            expires_at=None if life is None else timestamp(self._clock() + life),
            suspended_at=None if since is None else timestamp(since),
            recovery_created_at=codes.created_at(account),
            tokens=tokens.listed(account),
            plays=account.plays,
        )

    def suspend(self, player_id: str) -> None:
        """Its tokens, tickets and recovery code are refused until `unsuspend`. Its seats stay."""
        if not self._accounts.suspend(player_id, self._clock()):
            raise no_such_player()
        self._players.settle(player_id)

    def unsuspend(self, player_id: str) -> None:
        if not self._accounts.unsuspend(player_id):
            raise no_such_player()
        self._players.settle(player_id)

    def issue_recovery(self, player_id: str) -> str:
        """A new code, in place of any earlier one."""
        return self._recoveries.issue(player_id)

    def erase(self, player_id: str) -> None:
        """It takes no code, and a club passes to another member. A live table still refuses."""
        self._erasure.erase(player_id)
