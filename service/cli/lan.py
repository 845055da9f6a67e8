"""Telling the phones in the room where the server is."""

import socket

import click

from service.cli.listener import authority, is_wildcard


def announce(host: str, port: int, path: str = "", *, open_to_all: bool = True) -> None:
    import segno

    address = _own_address() if is_wildcard(host) else host
    if address is None:
        click.echo("This machine is on no network that phones could reach it by.", err=True)
        return
    url = f"http://{authority(address, port)}{path}"
    click.echo(f"On this network, open {url} or scan this:")
    segno.make(url, micro=False).terminal(compact=True, border=2)
    can = "play and watch" if open_to_all else "watch"
    click.echo(f"Anyone on this network can {can}. The traffic is not encrypted.")


def _own_address() -> str | None:
    """The address of the default route. Connecting a UDP socket picks it, and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])
