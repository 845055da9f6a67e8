"""What all of the operator's commands share: where the games are, `--json`, and asking first."""

import getpass
import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from service.cli.connection import REDIS_URL, REPLICAS, connected
from service.cli.settings import DATA_DIR
from service.cli.terminal import plain

if TYPE_CHECKING:
    from service.app.admin.journal import Operator

# Neither is an environment variable: one that was set for another command must not say yes here.
YES = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
REASON = click.option("--reason", metavar="TEXT", help="A note for the log.")
LIMIT = click.option("--limit", default=50, type=click.IntRange(1, 10**9), help="The most to show.")
_JSON = click.option("--json", is_flag=True, help="Print the result as JSON.")


def admin_command(name: str) -> Callable[[Callable[..., None]], click.Command]:
    """Makes a command of `function(service, *, json, ...)`. Add it to the group in `group.py`."""

    def decorate(function: Callable[..., None]) -> click.Command:
        @wraps(function)
        def run(**given: Any) -> None:
            data_dir: Path = _setting("data_dir", given)
            url, replicas = _setting("redis_url", given), _setting("wait_for_replicas", given)
            with connected(data_dir, url, replicas) as service:
                function(service, **given)

        command = click.command(name)(run)
        for option in (_JSON, DATA_DIR, REDIS_URL, REPLICAS):
            option(command)
        return command

    return decorate


def confirm(question: str, *, yes: bool) -> None:
    """Returns only if the operator agrees."""
    if yes:
        return
    if not at_terminal():
        raise click.ClickException(
            f"{plain(question)} There is no terminal to ask at, so nothing was done. Add --yes."
        )
    click.confirm(plain(question), abort=True, err=True)


def at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def operator(reason: str | None = None) -> "Operator":
    from service.app.admin.journal import MOST_REASON_LENGTH, Operator

    if reason and len(reason) > MOST_REASON_LENGTH:
        raise click.UsageError(f"--reason may have {MOST_REASON_LENGTH} characters.")
    try:
        user = os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        user = str(os.getuid())
    return Operator(plain(user), plain(reason) if reason else None)


def when(timestamp: str | None) -> str | None:
    return timestamp and f"{timestamp[:10]} {timestamp[11:16]}Z"


def _setting(name: str, given: dict[str, Any]) -> Any:
    """These flags may stand before the command's name or after it."""
    context, value = click.get_current_context(), given.pop(name)
    if context.parent and context.get_parameter_source(name) is not ParameterSource.COMMANDLINE:
        return context.parent.params.get(name, value)
    return value
