"""`cardtable import`: exported games, for replay."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from service.cli import export_files
from service.cli.connection import REDIS_URL, REPLICAS, connected
from service.cli.settings import DATA_DIR
from service.cli.terminal import plain

if TYPE_CHECKING:
    from service.app.admin.importer import Importer


@click.command("import")
@click.argument(
    "files",
    nargs=-1,
    required=True,
    metavar="FILE...",
    type=click.Path(path_type=Path, exists=True, dir_okay=False, allow_dash=True),
)
@DATA_DIR
@REDIS_URL
@REPLICAS
def import_games(
    files: tuple[Path, ...], data_dir: Path, redis_url: str | None, **given: Any
) -> None:
    """Verify exported games, store them for replay, and print the path of each replay.

    A FILE has one export, or one a line. It may be gzipped, and - is standard input. A game that is
    not sound is reported and passed over, and the exit status is then 1. One that is stored already
    is left as it is, so an import can be repeated.

    An imported game is marked as one, and joins no list or standings.
    """
    counts: Counter[str] = Counter()
    with connected(data_dir, redis_url, given["wait_for_replicas"], create=True) as service:
        try:
            for file in files:
                try:
                    _import(service.admin.importer, file, counts)
                except click.ClickException as error:
                    error.show()
                    counts["unread"] += 1
        finally:
            click.echo(
                f"Imported: {counts['imported']}. Stored already: {counts['present']}. "
                f"Refused: {counts['refused']}.",
                err=True,
            )
    if counts["refused"] or counts["unread"]:
        raise SystemExit(1)


def _import(importer: "Importer", file: Path, counts: Counter[str]) -> None:
    from tqdm import tqdm

    from service.app.fairness import export_file

    with export_files.reading(file) as opened:
        for part in tqdm(export_file.parts(opened), unit=" games", leave=False, disable=None):
            outcome, game_id, reason = importer.add(part)
            counts[outcome] += 1
            if reason:
                tqdm.write(plain(f"Error: {file}, line {part.line}: {reason}."), sys.stderr)
            elif outcome == "imported":
                tqdm.write(f"/games/{game_id}/replay", sys.stdout)
