"""Recovery codes: the way back into an account whose devices are lost."""

import hmac
import secrets

from msgspec import Struct

from service.app.access import codes, tokens
from service.app.access.gate import Visitor
from service.app.access.idempotency import Attempt
from service.app.access.limits import Limits
from service.app.access.players import NewPlayer, Players, suspended
from service.app.errors import ErrorCode, Unauthorized, no_such_player
from service.app.runtime.clock import Clock
from service.games.errors import Forbidden
from service.store.accounts import Account, Accounts

_WRONG = "This recovery code is wrong, or has been replaced."


class RecoveryCode(Struct, frozen=True):
    """It is shown only this once. Whoever has it can take the account."""

    code: str


class Recoveries:
    """Each change holds only if the account is as it was read, and is otherwise judged again."""

    def __init__(self, accounts: Accounts, players: Players, limits: Limits, clock: Clock) -> None:
        self._accounts = accounts
        self._players = players
        self._limits = limits
        self._clock = clock

    def make(self, attempt: Attempt, address: str, token: str, old: str | None) -> RecoveryCode:
        """A lost answer must not leave a code that nobody knows, and that it takes to replace it.
        So a repeat finds the same code, from the attempt's random id and the unstored `token`.
        """
        caller = attempt.caller
        caller.require("full")
        self._limits.admit_account_change(caller.id)
        salt = attempt.game_id or secrets.token_hex()
        code = codes.recovery_code(caller.id, hmac.digest(token.encode(), salt.encode(), "sha256"))
        while True:
            account = self._players.account_of(caller)
            new = account.recovery
            if not codes.opens(account, code):
                self.require_code(account, old, address)
                new = codes.stored(code, self._clock())
            if self._accounts.set_recovery(caller.id, account.recovery, new, caller.token_id):
                self._players.settle(caller.id)
                return RecoveryCode(code)

    def issue(self, player_id: str) -> str:
        """For the operator: in place of any earlier code."""
        code = codes.recovery_code(player_id, secrets.token_bytes(codes.SECRET_LENGTH))
        while account := self._accounts.read(player_id):
            new = codes.stored(code, self._clock())
            if self._accounts.set_recovery(player_id, account.recovery, new):
                self._players.settle(player_id)
                return code
        raise no_such_player()

    def recover(self, visitor: Visitor, code: str, label: str | None) -> NewPlayer:
        player_id = codes.player_of(code)
        while True:
            with self._limits.guessing("recovery", visitor.address):
                account = self._accounts.read(player_id)
                if not (account and codes.opens(account, code)):
                    raise Unauthorized(ErrorCode.WRONG_RECOVERY_CODE, _WRONG)
            if account.suspended_at is not None:
                raise suspended()
            self._limits.admit_account_change(f"{player_id} by its code")
            new = tokens.mint(player_id, self._clock())
            if self._accounts.recover(player_id, account.recovery, new.id, new.stored, label or ""):
                self._players.settle(player_id)
                return NewPlayer(player_id, account.name, new.token)

    def require_code(self, account: Account, code: str | None, address: str) -> None:
        """Once there is a code, whoever finds a phone cannot take its account for good."""
        if not account.recovery:
            return
        if not code:
            detail = "This takes your recovery code. If it is lost, the operator can issue another."
            raise Forbidden(ErrorCode.RECOVERY_CODE_NEEDED, detail)
        with self._limits.guessing("recovery", address):
            if not codes.opens(account, code):
                raise Forbidden(ErrorCode.WRONG_RECOVERY_CODE, _WRONG)
