"""The flags that the serving commands share. Each is also an environment variable."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path

from service.api import root_path

F = TypeVar("F", bound=Callable[..., Any])

_SERVICE_LINK = re.compile(r"(tcp|udp|sctp)://\S+:\d+")


class Port(click.IntRange):
    """For a service named cardtable, Kubernetes and Docker's links set CARDTABLE_PORT to its
    address, such as tcp://10.0.0.7:8000. That is where others reach the service, not where this
    process should listen, so the default applies.
    """

    def __init__(self) -> None:
        super().__init__(0, 65535)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if param and value == os.environ.get(str(param.envvar)) and _SERVICE_LINK.fullmatch(value):
            value = param.default
        return super().convert(value, param, ctx)


def variable(name: str) -> str:
    return "CARDTABLE_" + name.lstrip("-").replace("-", "_").upper()


def flag(name: str, **details: Any) -> Callable[[F], F]:
    return click.option(name, envvar=variable(name), show_envvar=True, **details)


def as_environment(settings: Mapping[str, object]) -> dict[str, str]:
    """For a child process. A URL's password would show in `ps` if it were passed as a flag."""
    return {variable(name): str(value) for name, value in settings.items() if value is not None}


def networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    return tuple(ip_network(part.strip(), strict=False) for part in text.split(",") if part.strip())


def _checked_networks(_context: click.Context, _option: click.Parameter, text: str) -> str:
    try:
        networks(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return text


def _checked_root_path(_context: click.Context, _option: click.Parameter, text: str) -> str:
    try:
        return root_path.normalize(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _checked_days(_context: click.Context, _option: click.Parameter, days: float | None) -> Any:
    if days is not None and not 0 < days < 1_000_000:
        raise click.BadParameter("must be above 0 and below a million. Leave it out to keep games.")
    return days


def days_or_off(text: str) -> float | None:
    return None if text == "off" else float(text)


def _checked_days_or_off(_context: click.Context, _option: click.Parameter, text: str) -> str:
    with suppress(ValueError):
        if (days := days_or_off(text)) is None or 0 < days < 1_000_000:
            return text
    raise click.BadParameter("must be off, or a number above 0 and below a million.")


def _together(*flags: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for each in reversed(flags):
            command = each(command)
        return command

    return decorate


DATA_DIR = flag(
    "--data-dir",
    type=click.Path(path_type=Path),
    default=user_data_path("cardtable"),
    help="Where the private Redis keeps the games.",
)
API_FLAGS = _together(
    flag(
        "--host", default="127.0.0.1", help="The address to listen on. :: is all of IPv4 and IPv6."
    ),
    flag("--port", default=8000, type=Port(), help="0 takes a free port."),
    flag(
        "--root-path",
        default="",
        metavar="PATH",
        callback=_checked_root_path,
        help="The path under which a proxy serves it, such as /cards.",
    ),
    flag("--api-processes", default=1, type=click.IntRange(1), help="Processes that serve HTTP."),
    flag(
        "--max-connections",
        default=10_000,
        type=click.IntRange(20),
        help="For each API process. Four fifths of them may be streams.",
    ),
    flag(
        "--trusted-proxies",
        default="",
        metavar="NETWORKS",
        callback=_checked_networks,
        help="Addresses or networks, with commas between, whose X-Forwarded-For is believed.",
    ),
    flag(
        "--sign-up",
        default="open",
        type=click.Choice(["open", "code", "closed"]),
        help="Who may become a player: anyone, whoever has the code, or nobody.",
    ),
    flag(
        "--sign-up-code",
        metavar="CODE",
        help="For --sign-up code. By default one is made, kept in Redis, and printed at the start.",
    ),
)
WORKER_FLAGS = _together(
    flag("--queue-url", metavar="URL", help="A Redis for the RQ queue, if not --redis-url."),
    flag(
        "--retention-days",
        type=float,
        metavar="DAYS",
        callback=_checked_days,
        help="Delete a game this long after its end. By default, played games are kept.",
    ),
    flag(
        "--pack-after-days",
        default="1",
        metavar="DAYS|off",
        callback=_checked_days_or_off,
        help="Compress a game's log this long after its end. Release 1.0 cannot read it then.",
    ),
)
COMMON_FLAGS = _together(
    flag(
        "--rate-limits",
        default="on",
        type=click.Choice(["on", "off"]),
        help="off lifts the limits on rates, streams and tables, and the quota, for load tests.",
    ),
    flag(
        "--wait-for-replicas",
        default=0,
        type=click.IntRange(0),
        help="Acknowledge a write only once this many Redis replicas have it.",
    ),
    flag(
        "--log-level",
        default="info",
        type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
        help="The least that is logged.",
    ),
)
