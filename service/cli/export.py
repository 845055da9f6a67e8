"""`cardtable export`: ended games as JSON lines."""

import sys
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from service.cli import export_files
from service.cli.arguments import CLUB_ID, GameName, Moment
from service.cli.connection import REDIS_URL, connected
from service.cli.settings import DATA_DIR

if TYPE_CHECKING:
    from service.app.admin.exports import Exports


@click.command()
@click.argument(
    "file", default="-", type=click.Path(path_type=Path, dir_okay=False, allow_dash=True)
)
@click.option("--from", "since", type=Moment(), help="Games that ended on this day (UTC) or later.")
@click.option(
    "--to", "until", type=Moment(end=True), help="Games that ended on this day or earlier."
)
@click.option(
    "--game",
    "games",
    type=GameName(ids=True),
    multiple=True,
    help="A game's name, such as rummy, or the id or link of one game. It can be repeated.",
)
@click.option("--club", type=CLUB_ID, help="The id or link of a club.")
@click.option("--force", is_flag=True, help="Replace the file even if it is no export.")
@DATA_DIR
@REDIS_URL
def export(
    file: Path, games: tuple[str, ...], since: int | None, until: int | None, **given: Any
) -> None:
    """Write ended games to FILE, one a line, oldest first.

    Each line is what GET /v1/games/{id}/export gives. A FILE that ends in .gz is gzipped, and with
    none the lines go to standard output. The server may be running.
    """
    from service.app.admin.exports import Selection
    from service.app.fairness.verify import MOST_BYTES
    from service.games.registry import GAMES

    if export_files.is_terminal(file):
        raise click.UsageError("Name a FILE, or send the output to a pipe.")
    names, ids = frozenset(games).intersection(GAMES), frozenset(games).difference(GAMES)
    wanted = Selection(
        ids, names, given["club"], since or 0, float("inf") if until is None else until
    )
    if wanted.since >= wanted.until:
        raise click.UsageError("--from is later than --to.")
    with connected(given["data_dir"], given["redis_url"]) as service:
        found = service.admin.exports.select(wanted)
        with export_files.writing(file, force=given["force"]) as stream:
            sizes = _write(service.admin.exports, found, stream)
    where = "" if str(file) == "-" else f" to {file}"
    click.echo(f"Exported {len(sizes)} game{'s' * (len(sizes) != 1)}{where}.", err=True)
    if sum(sizes) > MOST_BYTES:
        click.echo("Warning: import and verify take 4 GiB a file. Split it by lines.", err=True)
    if left_out := len(found) - len(sizes):
        raise click.ClickException(f"Games that could not be exported: {left_out}.")


def _write(exports: "Exports", game_ids: list[str], stream: IO[bytes]) -> list[int]:
    """The size of each line that was written."""
    from tqdm import tqdm

    from service.app.errors import Damaged, NewerVersion
    from service.games.errors import Missing

    sizes = []
    for game_id in tqdm(game_ids, unit="game", leave=False, disable=None):
        try:
            sizes.append(exports.write(game_id, stream))
        except (Missing, Damaged, NewerVersion) as error:
            why = "it has been deleted" if isinstance(error, Missing) else error
            tqdm.write(f"Game {game_id} is left out: {why}.", sys.stderr)
    return sizes
