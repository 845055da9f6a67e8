"""`cardtable arena`: bots against bots with no server."""

import sys
from contextlib import redirect_stdout
from json import loads
from typing import Any

import click

from service.cli.imports import without_gc
from service.cli.settings import flag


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
    help="Rounded up, so that each bot plays each deal from every seat.",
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
def arena(
    game: str, bots: tuple[str, ...], games: int, seed: int, options: dict[str, Any], json: bool
) -> None:
    """Play bots against bots, with no server.

    GAME is a game's name in the API, such as nertz. Each LEVEL takes a seat: easy, normal, expert,
    or module:function for a function of your own in the current folder, which takes a view and
    returns a move.
    """
    with without_gc():
        import msgspec
        from tqdm import tqdm

        from service.api.schemas.derived import read_move
        from service.app.json_text import as_ascii
        from service.games.errors import Invalid
        from service.games.registry import GAMES
        from service.table.opening import Plan
        from workers.arena import report
        from workers.arena.entrants import entrant
        from workers.arena.faults import BadEntry, BotFault
        from workers.arena.match import Match, Outcome

    if game not in GAMES:
        raise click.UsageError(f"{game!r} is no game: choose from {', '.join(GAMES)}.")
    rules = GAMES[game]
    outcomes: list[Outcome] = []
    try:
        # Whatever a user's bot prints must not get into the result.
        with redirect_stdout(sys.stderr):
            entrants = [entrant(rules, name, read_move) for name in bots]
            match = Match(Plan(rules, options), entrants, games, seed)
            with tqdm(total=match.games, unit="game", leave=False, disable=None) as progress:
                for outcome in match.outcomes():
                    outcomes.append(outcome)
                    progress.update()
    except Invalid as error:
        raise click.BadParameter(str(error), param_hint="'--options'") from None
    except BadEntry as error:
        raise click.UsageError(str(error)) from None
    except BotFault as fault:
        raise click.ClickException(report.fault_text(fault, len(outcomes) + 1)) from None

    standings = match.standings(outcomes)
    if json:
        result = {"game": game, "games": match.games, "seed": seed, "seats": standings}
        click.echo(as_ascii(msgspec.json.encode(result)))
    else:
        best = "lowest" if rules.lowest_wins else "highest"
        click.echo(f"{rules.title}: {match.games} games, seed {seed}. The {best} score wins.\n")
        click.echo(report.standings_text(standings))
