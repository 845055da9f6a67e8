"""`cardtable admin rebuild`."""

from typing import TYPE_CHECKING

import click

from service.cli.admin.command import admin_command

if TYPE_CHECKING:
    from service.app.wiring import Service


@admin_command("rebuild")
def rebuild(service: "Service", *, json: bool) -> None:
    """Add the results that are missing, and work out records and standings anew.

    It drops no result, and skips imported games and erased accounts. The server may be running.
    It is safe to stop, and to run again.
    """
    import msgspec
    from tqdm import tqdm

    with tqdm(desc="Reading games", unit=" games", disable=None, leave=False) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        found = service.results.rebuild(show)
    if json:
        click.echo(msgspec.json.encode(found).decode())
    else:
        click.echo(
            f"Ended games: {found.games}. With a result: {found.results}. "
            f"Results added: {found.added}."
        )
    if found.unreadable:
        raise click.ClickException(
            "These games were left out, as their logs are damaged or were written by a newer "
            f"version: {', '.join(found.unreadable)}"
        )
