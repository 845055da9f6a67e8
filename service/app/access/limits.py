"""Limits on the rate of requests and on open streams. Each API process counts for itself."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from service.app.access.rates import Rate
from service.app.errors import ErrorCode, NotReady, OverLimit
from service.store.database import Unavailable

MOST_LIVE_TABLES = 200
HINT_MS_A_PLAYER = (20, 300)
HINT_MS_A_PROCESS = (250, 1_000)
"""Of processor time: in a second, and in a burst."""
STREAMS_A_PLAYER = 50
STREAMS_AN_ADDRESS = 1_000


class Limits:
    def __init__(self, *, enabled: bool, most_streams: int = 0) -> None:
        """`most_streams` holds even if the others are not `enabled`."""
        self.enabled = enabled
        self._most_streams = most_streams
        self._player = Rate("requests from this player", 200, 2_000)
        self._address = Rate("requests from this address", 2_400, 24_000)
        self._anonymous = Rate("requests without a token from this address", 200, 2_000)
        self._sign_ups = Rate("new players from this address", 1, 300)
        self._chat = Rate("chat messages from this player", 1, 20)
        self._account_changes = Rate("changes to this account", 0.2, 30)
        self._wrong_codes = Rate("wrong codes from this address", 0.1, 20)
        self._invitations = Rate("invitations from this player", 1, 100)
        self._hints = Rate("hints for this player", 5, 100)
        self._hint_ms = Rate("slow hints for this player", *HINT_MS_A_PLAYER)
        self._all_hint_ms = Rate("hints on this server", *HINT_MS_A_PROCESS)
        self._held: Counter[str] = Counter()
        self.open_streams = 0

    def admit(self, player: str | None, address: str, cost: int) -> None:
        if not self.enabled:
            return
        if player is None:
            self._anonymous.spend(address, cost)
        else:
            self._player.spend(player, cost)
            self._address.spend(address, cost)

    def admit_sign_up(self, address: str) -> None:
        if self.enabled:
            self._sign_ups.spend(address)

    def admit_chat(self, player: str) -> None:
        if self.enabled:
            self._chat.spend(player)

    def admit_account_change(self, player: str) -> None:
        """Every process hears of each one, and wakes its readers."""
        if self.enabled:
            self._account_changes.spend(player)

    @contextmanager
    def guessing(self, kind: str, address: str) -> Iterator[None]:
        """Around the check of a code, which raises if it is wrong. Only wrong ones count, and only
        against their address, so that a stranger cannot lock an account's owner out.
        """
        name = f"{kind} {address}"
        if self.enabled:
            self._wrong_codes.spend(name)
        try:
            yield
        except Unavailable:
            self._wrong_codes.refund(name)
            raise
        self._wrong_codes.refund(name)

    def admit_invitation(self, player: str) -> None:
        if self.enabled:
            self._invitations.spend(player)

    @contextmanager
    def hinting(self, player: str) -> Iterator[None]:
        """Around a bot's thinking, in the process that answers everyone's moves. A huge hand or a
        very long round takes a hundred times the usual, so the time is limited besides the count.
        """
        if not self.enabled:
            yield
            return
        self._hint_ms.spend(player, 0)
        self._all_hint_ms.spend("", 0)
        self._hints.spend(player)
        began = time.thread_time()
        try:
            yield
        finally:
            ms = 1000 * (time.thread_time() - began)
            self._hint_ms.owe(player, ms)
            self._all_hint_ms.owe("", ms)

    def hold(self, player: str | None, address: str) -> Callable[[], None]:
        """Take a place for a stream or a long poll, and return what gives it back."""
        if self.open_streams >= self._most_streams:
            raise NotReady(
                ErrorCode.TOO_MANY_STREAMS, "This server holds all the streams that it can."
            )
        caps = {f"address {address}": STREAMS_AN_ADDRESS}
        if player:
            caps[f"player {player}"] = STREAMS_A_PLAYER
        for holder, most in caps.items():
            if self.enabled and self._held[holder] >= most:
                detail = f"One {holder.split()[0]} may hold {most} streams and long polls."
                raise OverLimit(ErrorCode.TOO_MANY_STREAMS, detail, retry_after=10)
        self._held.update(caps.keys())
        self.open_streams += 1

        def release() -> None:
            self.open_streams -= 1
            for holder in caps:
                self._held[holder] -= 1
                if not self._held[holder]:
                    del self._held[holder]

        return release
