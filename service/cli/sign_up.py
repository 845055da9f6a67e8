"""`--sign-up`, as the serving commands apply and announce it."""

from contextlib import closing
from typing import Any
from urllib.parse import quote

import click

from service.cli.settings import variable

SHORTEST_CODE = 6
LONGEST_CODE = 64


def check(given: dict[str, Any]) -> None:
    from service.app.access.codes import plain

    if (code := given["sign_up_code"]) is None:
        return
    if given["sign_up"] == "open":
        raise click.UsageError(
            f"--sign-up-code ({variable('--sign-up-code')}) does nothing while anyone may sign up. "
            "Add --sign-up code."
        )
    if not (code.isprintable() and len(plain(code)) >= SHORTEST_CODE and len(code) <= LONGEST_CODE):
        raise click.UsageError(
            f"--sign-up-code must have {SHORTEST_CODE} to {LONGEST_CODE} characters. Spaces and "
            "hyphens do not count. Leave it out to have one made."
        )


def code_of(given: dict[str, Any]) -> str | None:
    """The code that signing up takes, if it takes one."""
    if given["sign_up"] != "code":
        return None
    if given["sign_up_code"]:
        return str(given["sign_up_code"])
    from service.app.access.sign_up import own_code
    from service.store.accounts import Accounts
    from service.store.database import Database, Unavailable

    with closing(Database(given["redis_url"], given["wait_for_replicas"])) as database:
        try:
            return own_code(Accounts(database))
        except Unavailable as error:
            raise click.ClickException(f"The sign-up code cannot be stored: {error}") from None


def link_end(code: str | None) -> str:
    """What follows the server's address in a link that lets a newcomer sign up."""
    return f"/#sign-up={quote(code, safe='')}" if code else ""


def announce(mode: str, code: str | None, url: str) -> None:
    if code:
        click.echo(f"Signing up takes the code {code}, which this link has: {url}{link_end(code)}")
    elif mode == "closed":
        click.echo("Sign-up is closed. `cardtable admin add-player NAME` makes an account.")
