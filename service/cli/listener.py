"""The socket that the API listens on."""

import errno
import socket
import time
from ipaddress import ip_address

import click

_BACKLOG = 2048


def listen(host: str, port: int, patience: float = 0) -> socket.socket:
    """`patience` is how long to wait for a port that an earlier run may still be giving up."""
    give_up = time.monotonic() + patience
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = family == socket.AF_INET6 and is_wildcard(host)
    if both and not socket.has_dualstack_ipv6():
        # A machine with IPv6 switched off still has the other family.
        host, family, both = "0.0.0.0", socket.AF_INET, False
    while True:
        try:
            return socket.create_server(
                (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both
            )
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                reason = (error.strerror or str(error)).partition(" (")[0]
                raise click.ClickException(
                    f"Cannot listen on {authority(host, port)}: {reason}."
                ) from None
            if time.monotonic() >= give_up:
                raise click.ClickException(
                    f"Port {port} is in use. Stop what is using it, or choose another with --port."
                ) from None
        time.sleep(0.1)


def url_of(listener: socket.socket) -> str:
    """Where this machine reaches it."""
    host, port, *_ = listener.getsockname()
    # Also for ::, since many containers can bind that and yet have no ::1.
    return f"http://{authority('127.0.0.1' if is_wildcard(host) else host, port)}"


def authority(host: str, port: int) -> str:
    """As a URL writes it."""
    return f"[{host.strip('[]')}]:{port}" if ":" in host else f"{host}:{port}"


def is_wildcard(host: str) -> bool:
    """Whether it means every address: 0.0.0.0, or :: in any spelling."""
    try:
        return ip_address(host.strip("[]")).is_unspecified
    except ValueError:
        return not host
