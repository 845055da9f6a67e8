"""Who may become a player."""

import hmac
from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from service.app.access import codes
from service.app.access.gate import Visitor
from service.app.access.limits import Limits
from service.app.access.players import NewPlayer, Players
from service.app.errors import ErrorCode
from service.games.errors import Forbidden
from service.store import keys
from service.store.accounts import Accounts

Mode = Literal["open", "code", "closed"]


class SignUpPolicy(Struct, frozen=True):
    """Who may sign up. A player's `full` token is also told the `code`, to pass on to friends."""

    mode: Mode = "open"
    code: str | UnsetType = UNSET


OPEN = SignUpPolicy()


def own_code(accounts: Accounts) -> str:
    """For an operator who chose none. It is stored, so that links outlast a restart."""
    return accounts.sign_up_code(codes.grouped(keys.random_text(15)))


class SignUps:
    def __init__(self, policy: SignUpPolicy, players: Players, limits: Limits) -> None:
        self._policy = policy
        self._players = players
        self._limits = limits

    def policy(self, visitor: Visitor) -> SignUpPolicy:
        trusted = visitor.player_id and visitor.player.may("full")
        return self._policy if trusted else SignUpPolicy(self._policy.mode)

    def register(
        self,
        visitor: Visitor,
        name: str,
        code: str | None,
        label: str | None,
        plays: Sequence[str] | None,
    ) -> NewPlayer:
        if self._policy.mode == "closed":
            detail = "This server takes no new players. Its operator can make you an account."
            raise Forbidden(ErrorCode.SIGN_UP_CLOSED, detail)
        if self._policy.mode == "code":
            self._require(code, visitor.address)
        self._limits.admit_sign_up(visitor.address)
        return self._players.register(name, label, plays or ())

    def _require(self, code: str | None, address: str) -> None:
        if not code:
            detail = "Signing up here takes a code. Ask someone who plays here for it."
            raise Forbidden(ErrorCode.SIGN_UP_CODE_NEEDED, detail)
        with self._limits.guessing("sign-up", address):
            given, right = (codes.plain(each or "").encode() for each in (code, self._policy.code))
            if not (right and hmac.compare_digest(given, right)):
                detail = "This is not the sign-up code. Ask someone who plays here for it."
                raise Forbidden(ErrorCode.WRONG_SIGN_UP_CODE, detail)
