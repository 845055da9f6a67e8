"""`cardtable verify`: checking exported games with no server."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.export_files import reading
from service.cli.imports import without_gc
from service.cli.terminal import plain

if TYPE_CHECKING:
    from service.app.fairness.export_file import Part


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
def verify(file: Path) -> None:
    """Check an exported game, or a file with one a line, and print each final hash.

    The exit status is 1 if a game is not sound. A file alone proves that it is consistent, not
    where it came from: compare the final hash with that of the server's /audit.

    FILE may be gzipped, and - is standard input. It may have 4 GiB at most.
    """
    with without_gc():
        from service.app.fairness import export_file

    games = faults = 0
    with reading(file) as opened:
        for part in export_file.parts(opened):
            games += 1
            faults += not _is_sound(file, part, first=games == 1)
    if games > 1:
        click.echo(f"{games - faults} of {games} games are sound.")
    if faults:
        raise SystemExit(1)


def _is_sound(file: Path, part: "Part", *, first: bool) -> bool:
    from service.app.fairness import verify

    try:
        findings = verify.check(part, part.line)
        complaint = f" {verify.unsound(findings)}" if findings.fault else None
    except verify.Unreadable:
        raise
    except verify.NotAnExport as error:
        complaint = f": {error}"
    alone = first and part.is_last()
    if complaint:
        where = file if alone else f"{file}, line {part.line}"
        click.echo(plain(f"Error: {where}{complaint}."), err=True)
    elif table := findings.table:
        what = f"{table.game.title}, {table.status}, {table.seq} events."
        if alone:
            click.echo(f"Sound: {what}")
            click.echo(f"Seed hash:  {table.setup.opened.seed_hash}")
            click.echo(f"Final hash: {findings.final_hash.hex()}")
        else:
            line = f"Line {part.line}, {table.id}: {what} Final hash: {findings.final_hash.hex()}"
            click.echo(plain(line))
    return not complaint
