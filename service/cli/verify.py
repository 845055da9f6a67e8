"""`cardtable verify`: checking an exported game with no server."""

from pathlib import Path

import click

from service.cli.imports import without_gc


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
def verify(file: Path) -> None:
    """Check an exported game, and print its final hash.

    The exit status is 1 if the game is not sound. A file alone proves that it is consistent, not
    where it came from: compare the final hash with that of the server's /audit.

    FILE may be gzipped, and - is standard input. It may have 4 GiB at most.
    """
    with without_gc():
        from service.app.fairness import verify

    try:
        with click.open_file(file, "rb") as opened:
            if str(file) != "-":
                verify.require_size(file.stat().st_size)
            findings = verify.verify(opened)
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}.") from None
    except verify.NotAnExport as error:
        raise click.ClickException(f"{file}: {error}.") from None
    if fault := findings.fault:
        detail = " ".join(fault.detail.split()).rstrip(".")
        raise click.ClickException(
            f"{file} is not sound at seq {fault.seq} ({fault.check}): {detail}."
        )
    if table := findings.table:
        click.echo(f"Sound: {table.game.title}, {table.status}, {table.seq} events.")
        click.echo(f"Seed hash:  {table.setup.opened.seed_hash}")
        click.echo(f"Final hash: {findings.final_hash.hex()}")
