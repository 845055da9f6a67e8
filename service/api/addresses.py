"""Which address a request comes from, as limits count it."""

from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from wsgiref.types import WSGIEnvironment

Network = IPv4Network | IPv6Network


def address_of(environ: WSGIEnvironment, proxies: tuple[Network, ...]) -> str:
    peer, forwarded = environ.get("REMOTE_ADDR", ""), environ.get("HTTP_X_FORWARDED_FOR", "")
    return client_address(peer, forwarded, proxies)


def client_address(peer: str, forwarded_for: str, proxies: tuple[Network, ...]) -> str:
    """The nearest address that is no trusted proxy. An IPv6 client is its /64."""
    peer = _unmapped(peer)
    if proxies and forwarded_for:
        hops = [_unmapped(hop.strip()) for hop in forwarded_for.split(",")]
        while hops and _is_among(peer, proxies):
            peer = hops.pop()
    if ":" not in peer or "." in peer:
        return peer
    try:
        return str(ip_network(f"{peer}/64", strict=False))
    except ValueError:
        return peer


def _is_among(address: str, networks: tuple[Network, ...]) -> bool:
    try:
        return any(ip_address(address) in network for network in networks)
    except ValueError:
        return False


def _unmapped(address: str) -> str:
    """A socket for both families shows an IPv4 peer as ::ffff:192.0.2.1."""
    return address.removeprefix("::ffff:") if "." in address else address
