"""The bot accounts that are there to be invited."""

from contextlib import suppress

from msgspec import Struct

from service.app.access.players import UNSEATED_LIFE, Caller
from service.app.runtime.clock import Clock
from service.store.accounts import Accounts
from service.store.database import Unavailable
from service.store.online_bots import OnlineBots


class OnlineBot(Struct, frozen=True):
    """A bot account, and the games to which it can be invited."""

    id: str
    name: str
    plays: tuple[str, ...]


class BotPage(Struct, frozen=True):
    """Bot accounts, by id. `next` is the `cursor` of the next page, or null on the last."""

    bots: list[OnlineBot]
    next: str | None


class BotAccounts:
    def __init__(self, online: OnlineBots, accounts: Accounts, clock: Clock) -> None:
        self._online = online
        self._accounts = accounts
        self._clock = clock

    def listening(self, caller: Caller) -> None:
        """For whoever reads or follows their notices, at least every ten seconds while they do."""
        if caller.account == "bot":
            with suppress(Unavailable):
                self._online.mark(caller.id, self._clock(), UNSEATED_LIFE)

    def online(self, cursor: str | None, limit: int) -> BotPage:
        ids = [each for each in self._online.ids(self._clock()) if each > (cursor or "")]
        found = self._accounts.public(ids[:limit])
        bots = [OnlineBot(id_, it.name, it.plays) for id_, it in found.items() if not it.suspended]
        return BotPage(bots, ids[limit - 1] if len(ids) > limit else None)
