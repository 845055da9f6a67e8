"""`python -m tuning fit GAME` fits an expert's weights, and `measure GAME` plays them."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import msgspec
from tqdm import tqdm

from tuning.choices import loaded
from tuning.contests import report
from tuning.nertz.game import NERTZ
from tuning.rummy.game import RUMMY
from tuning.simulator import MOST_SEATS
from tuning.training import TooFewPairs, train
from workers.bots.network import Weights, read_weights, weights_file

GAMES = {game.name: game for game in (NERTZ, RUMMY)}

_game = click.argument("name", metavar="GAME", type=click.Choice(list(GAMES)))
_seed = click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1, show_default=True)
_threads = click.option(
    "--threads",
    type=click.IntRange(1, 64),
    default=min(8, os.cpu_count() or 1),
    help="They do not change the result.  [default: the cores, up to 8]",
)
_weights = click.option(
    "--weights",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file.  [default: the one that the bot reads]",
)


@click.group()
def main() -> None:
    """Fit the expert bots to simulated play. Each command first compiles for about a minute."""


@main.command()
@_game
@_seed
@click.option("--generations", type=click.IntRange(1, 1000), help="Rounds of play and fitting.")
@click.option("--pairs", type=click.IntRange(8, 4_000_000), help="Samples in each generation.")
@_threads
@_weights
def fit(
    name: str,
    seed: int,
    generations: int | None,
    pairs: int | None,
    threads: int,
    path: Path | None,
) -> None:
    """Fit the weights of the expert at nertz or rummy from nothing, by default as they ship."""
    game, path = GAMES[name], path or weights_file(name)
    generations, pairs = generations or game.generations, pairs or game.pairs
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise click.ClickException(f"cannot write {path}")
    with ThreadPoolExecutor(threads) as pool:
        fitting = train(game, generations, pairs, seed, pool)
        try:
            *_, networks = tqdm(fitting, total=generations, unit="generation", disable=None)
        except TooFewPairs as error:
            raise click.ClickException(str(error)) from None
    flags = f"--seed {seed} --generations {generations} --pairs {pairs}"
    named = {decision.name: networks[index] for index, decision in enumerate(game.decisions)}
    weights = Weights(f"python -m tuning fit {name} {flags}", named)
    path.write_bytes(msgspec.json.encode(weights) + b"\n")
    click.echo(f"Wrote {path}")


@main.command()
@_game
@click.option("--seats", type=click.IntRange(2, MOST_SEATS), default=4, show_default=True)
@click.option("--games", type=click.IntRange(1, 10_000_000), default=20_000, show_default=True)
@_seed
@_threads
@_weights
def measure(name: str, seats: int, games: int, seed: int, threads: int, path: Path | None) -> None:
    """Play the expert against normal bots, and find what each odd habit wins."""
    game, path = GAMES[name], path or weights_file(name)
    try:
        networks = read_weights(path).networks
        weights = loaded([networks[decision.name] for decision in game.decisions])
    except OSError as error:
        raise click.ClickException(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, KeyError, msgspec.DecodeError):
        raise click.ClickException(f"{path} does not hold weights for {name}") from None
    with ThreadPoolExecutor(threads) as pool:
        for line in report(game, weights, seats, games, seed, pool):
            click.echo(line)
