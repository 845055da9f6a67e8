"""The first step of every request, on any transport: who calls, and whether they may call now."""

from collections.abc import Callable

from msgspec import Struct

from service.app.access.limits import Limits
from service.app.access.players import Caller, Players
from service.app.access.tickets import Pass, Tickets
from service.app.errors import ErrorCode, Unauthorized
from service.table.audience import Audience


class Visitor(Struct, frozen=True):
    """Whoever has passed the gate: a player, or with no `caller` a spectator."""

    address: str
    caller: Caller | None = None
    broadcast: bool = False
    """Whether they came with the caller's broadcast key, and so need not be that player."""

    @property
    def player(self) -> Caller:
        if self.caller is None or self.broadcast:
            raise token_needed()
        return self.caller

    @property
    def player_id(self) -> str | None:
        return self.caller.id if self.caller and not self.broadcast else None

    @property
    def audience(self) -> Audience:
        if (caller := self.caller) is None:
            return Audience()
        return Audience(self.player_id, sees_invite=caller.may("play"), bot=caller.account == "bot")


class Gate:
    def __init__(self, players: Players, tickets: Tickets, limits: Limits) -> None:
        self._players = players
        self._tickets = tickets
        self._limits = limits

    def admit(self, address: str, token: str | None, cost: int = 1) -> Visitor:
        """`cost` is how many requests this counts as. A wrong token counts against its address."""
        visitor = Visitor(address)
        try:
            if token is not None:
                visitor = Visitor(address, self._players.authenticate(token))
        finally:
            self._limits.admit(visitor.player_id, address, cost)
        return visitor

    def admit_again(self, visitor: Visitor) -> None:
        """For a further request on a connection whose token has been checked."""
        self._limits.admit(visitor.player_id, visitor.address, 1)
        self.require_token_stands(visitor)

    def admit_ticket(self, address: str, ticket: str, game_id: str, cost: int = 1) -> Visitor:
        visitor = Visitor(address)
        try:
            held = self._tickets.redeem(ticket, game_id)
            visitor = Visitor(address, held.caller, held.broadcast)
        finally:
            self._limits.admit(visitor.player_id, address, cost)
        return visitor

    def still_admits(self, visitor: Visitor, game_id: str) -> bool:
        """For a reader who has waited: their token, or their key, may have ended meanwhile."""
        caller = visitor.caller
        return caller is None or self._tickets.holds(Pass(caller, visitor.broadcast), game_id)

    def require_token_stands(self, visitor: Visitor) -> None:
        if visitor.caller:
            self._players.require_valid(visitor.caller)

    def when_in_doubt(self, visitor: Visitor, check: Callable[[], None]) -> Callable[[], None]:
        """Runs `check` whenever the visitor's token may have ended. Returns what stops that."""
        return self._players.listen(visitor.caller.id, check) if visitor.caller else lambda: None

    def hold(self, visitor: Visitor) -> Callable[[], None]:
        """Take a place among the open streams, and return what gives it back."""
        return self._limits.hold(visitor.player_id, visitor.address)


def token_needed(note: str = "") -> Unauthorized:
    return Unauthorized(
        ErrorCode.TOKEN_NEEDED,
        "This takes a token: get one from POST /v1/players, and send it as "
        f"`Authorization: Bearer TOKEN`. {note}".strip(),
    )
