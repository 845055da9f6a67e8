"""Looking at a Redis before anything is started on it."""

import re

import click

from service.store.database import Database, Unavailable


def require_redis(url: str, *, durable: bool = True) -> None:
    """One clear line if it cannot be used, and a warning if it can lose acknowledged moves."""
    shown = re.sub(r"//[^/]*@", "//", url.partition("?")[0])
    try:
        database = Database(url)
        version = database.version()
        weaknesses = database.weaknesses() if durable else []
    except ValueError as error:
        raise click.ClickException(f"{shown} is no Redis URL: {error}") from None
    except Unavailable as error:
        raise click.ClickException(f"Cannot reach Redis at {shown}: {error}") from None
    if version < (7, 0):
        found = ".".join(map(str, version))
        raise click.ClickException(f"Redis at {shown} is version {found}, and 7.0 is needed.")
    if weaknesses:
        click.echo(
            f"Warning: Redis at {shown} can lose acknowledged moves: {'; '.join(weaknesses)}.",
            err=True,
        )
