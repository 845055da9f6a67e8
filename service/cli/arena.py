"""`cardtable arena`: bots against bots with no server."""

import shlex
import sys
from contextlib import closing, redirect_stdout
from json import loads
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from service.cli import export_files
from service.cli.imports import without_gc
from service.cli.settings import flag

if TYPE_CHECKING:
    from workers.arena.contest import Contest
    from workers.arena.ladder import Outcomes


def _json_object(_context: click.Context, _option: click.Parameter, text: str) -> dict[str, Any]:
    example = """such as '{"preset": "liverpool"}'"""
    try:
        options = loads(text)
    except (ValueError, RecursionError) as error:
        raise click.BadParameter(f"is no JSON ({error}). Give an object, {example}.") from None
    if not isinstance(options, dict):
        raise click.BadParameter(f"must be a JSON object, {example}.")
    return options


@click.command()
@click.argument("game")
@click.argument("bots", nargs=-1, required=True, metavar="LEVEL LEVEL...")
@flag(
    "--games",
    default=100,
    type=click.IntRange(1),
    help="Rounded up, so that each bot plays each deal from every seat. Per pair in a ladder.",
)
@flag("--seed", default=0, help="The same seed gives the same deals.")
@flag(
    "--options",
    default="{}",
    metavar="JSON",
    callback=_json_object,
    help="The table's options, as POST /v1/games takes them.",
)
@flag("--json", is_flag=True, help="Print the result as JSON.")
@flag("--ladder", is_flag=True, help="Play every pair of three or more bots, and rank them.")
@flag(
    "--save",
    metavar="DIR",
    type=click.Path(path_type=Path, file_okay=False),
    help="Write each game to this folder, for `cardtable import`.",
)
def arena(game: str, bots: tuple[str, ...], json: bool, **given: Any) -> None:
    """Play bots against bots, with no server.

    GAME is a game's name in the API, such as nertz. Each LEVEL takes a seat: easy, normal, expert,
    or module:function for a function of your own in the current folder, which takes a view and
    returns a move.
    """
    with without_gc():
        import msgspec

        from service.api.schemas.derived import read_move
        from service.app.json_text import as_ascii
        from service.games.errors import Invalid
        from service.games.registry import GAMES
        from workers.arena import ladder, report
        from workers.arena.contest import Contest, Terms
        from workers.arena.faults import BadEntry, Stopped

    if game not in GAMES:
        raise click.UsageError(f"{game!r} is no game: choose from {', '.join(GAMES)}.")
    # A user's bot may change the current folder.
    folder = given.pop("save")
    terms = Terms(game, bots, read_move, save=folder and folder.absolute(), **given)
    try:
        # Whatever a user's bot prints must not get into the result.
        with redirect_stdout(sys.stderr):
            contest = Contest(terms)
            outcomes = _played(contest, terms.save)
    except Invalid as error:
        raise click.BadParameter(str(error), param_hint="'--options'") from None
    except BadEntry as error:
        raise click.UsageError(str(error)) from None
    except Stopped as error:
        raise click.ClickException(str(error)) from None

    result: dict[str, object] = {"game": game, "games": contest.games, "seed": terms.seed}
    games = f"{contest.games} games"
    if terms.ladder:
        result["ladder"] = rungs = ladder.ranked(bots, outcomes)
        games += f", {contest.games // len(outcomes)} for each pair"
        text = report.ladder_text(rungs)
    else:
        result["seats"] = standings = contest.standings(outcomes)
        text = report.standings_text(standings)
    if json:
        click.echo(as_ascii(msgspec.json.encode(result)))
    else:
        title, best = GAMES[game].title, "lowest" if GAMES[game].lowest_wins else "highest"
        click.echo(f"{title}: {games}, seed {terms.seed}. The {best} score wins.\n\n{text}")
    if folder:
        command = f"cardtable import {shlex.quote(str(folder))}/*.json"
        click.echo(f"Saved {contest.games} games. To replay them: {command}", err=True)


def _played(contest: "Contest", folder: Path | None) -> "Outcomes":
    from tqdm import tqdm

    if folder:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise click.ClickException(f"Cannot make {folder}: {error.strerror}.") from None
    outcomes: Outcomes = {}
    with (
        tqdm(total=contest.games, unit="game", leave=False, disable=None) as progress,
        closing(contest.play()) as games,
    ):
        for played in games:
            if played.file:
                with export_files.writing(played.file.path, force=False) as file:
                    file.write(played.file.data)
            outcomes.setdefault(played.lineup, []).append(played.outcome)
            progress.update()
    return outcomes
