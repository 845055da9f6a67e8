"""The socket that the API listens on."""

import errno
import socket
import time

import click

_BACKLOG = 2048


def listen(host: str, port: int, patience: float = 0) -> socket.socket:
    """`patience` is how long to wait for a port that an earlier run may still be giving up."""
    give_up = time.monotonic() + patience
    while True:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            return socket.create_server((host, port), family=family, backlog=_BACKLOG)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                reason = (error.strerror or str(error)).partition(" (")[0]
                raise click.ClickException(f"Cannot listen on {host}:{port}: {reason}.") from None
            if time.monotonic() >= give_up:
                raise click.ClickException(
                    f"Port {port} is in use. Stop what is using it, or choose another with --port."
                ) from None
        time.sleep(0.1)


def url_of(listener: socket.socket) -> str:
    """Where this machine reaches it."""
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
