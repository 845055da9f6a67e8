"""Limits on the rate of requests and on open streams. Each API process counts for itself."""

from collections import Counter
from collections.abc import Callable
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

from service.api.problems import NotReady
from service.app.errors import OverLimit, Why
from service.app.rates import Rate

Network = IPv4Network | IPv6Network

STREAMS_A_PLAYER = 50
STREAMS_AN_ADDRESS = 1_000


class Limits:
    def __init__(self, *, enabled: bool, most_streams: int, proxies: tuple[Network, ...]) -> None:
        self._enabled = enabled
        self._most_streams = most_streams
        self._proxies = proxies
        self._player = Rate("requests from this player", 200, 2_000)
        self._address = Rate("requests from this address", 2_400, 24_000)
        self._anonymous = Rate("requests without a token from this address", 200, 2_000)
        self._sign_ups = Rate("new players from this address", 1, 300)
        self._held: Counter[str] = Counter()
        self.open_streams = 0

    def address(self, peer: str, forwarded_for: str) -> str:
        """The nearest address that is no trusted proxy. An IPv6 client is its /64."""
        peer = _unmapped(peer)
        if self._proxies and forwarded_for:
            hops = [_unmapped(hop.strip()) for hop in forwarded_for.split(",")]
            while hops and self._is_proxy(peer):
                peer = hops.pop()
        if ":" not in peer or "." in peer:
            return peer
        try:
            return str(ip_network(f"{peer}/64", strict=False))
        except ValueError:
            return peer

    def admit(self, player: str | None, address: str, cost: int) -> None:
        if not self._enabled:
            return
        if player is None:
            self._anonymous.spend(address, cost)
        else:
            self._player.spend(player, cost)
            self._address.spend(address, cost)

    def admit_sign_up(self, address: str) -> None:
        if self._enabled:
            self._sign_ups.spend(address)

    def hold(self, player: str | None, address: str) -> Callable[[], None]:
        """Take a place for a stream or a long poll, and return what gives it back."""
        if self.open_streams >= self._most_streams:
            raise NotReady(Why.TOO_MANY_STREAMS, "This server holds all the streams that it can.")
        caps = {f"address {address}": STREAMS_AN_ADDRESS}
        if player:
            caps[f"player {player}"] = STREAMS_A_PLAYER
        for holder, most in caps.items():
            if self._enabled and self._held[holder] >= most:
                detail = f"One {holder.split()[0]} may hold {most} streams and long polls."
                raise OverLimit(Why.TOO_MANY_STREAMS, detail, retry_after=10)
        self._held.update(caps.keys())
        self.open_streams += 1

        def release() -> None:
            self.open_streams -= 1
            for holder in caps:
                self._held[holder] -= 1
                if not self._held[holder]:
                    del self._held[holder]

        return release

    def _is_proxy(self, address: str) -> bool:
        try:
            return any(ip_address(address) in network for network in self._proxies)
        except ValueError:
            return False


def _unmapped(address: str) -> str:
    """A socket for both families shows an IPv4 peer as ::ffff:192.0.2.1."""
    return address.removeprefix("::ffff:") if "." in address else address
