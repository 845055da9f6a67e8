"""`make bench`: runs the measures several times, and prints one table of medians."""

import asyncio
import os
import platform
from collections.abc import Callable, Coroutine
from statistics import median
from typing import Any

import click

from benchmarks import latency, packing, sockets, standings, storage, strain, throughput
from benchmarks.figures import Figure

MEASURES: dict[str, Callable[[], Coroutine[Any, Any, list[Figure]]]] = {
    "throughput": throughput.beside_boardgameio,
    "latency": latency.many_tables,
    "socket-latency": sockets.many_tables,
    "idle-sockets": sockets.idle,
    "crowd": latency.crowd,
    "lateness": latency.lateness,
    "thinking": latency.beside_thinkers,
    "reviews": latency.beside_reviews,
    "games": storage.finished_games,
    "packing": packing.packed_games,
    "growth": storage.growth,
    "standings": standings.growth,
    "start": storage.start_up,
    "idle": strain.idle_watchers,
    "slow-disk": strain.slow_disk,
    "greedy": strain.greedy_account,
    "undos": strain.undos,
    "reconnects": strain.reconnects,
    "clock": strain.clock_steps_back,
    "soak": throughput.soak,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--runs", default=3, type=click.IntRange(1), help="The soak runs once in any case.")
def main(names: tuple[str, ...], runs: int) -> None:
    """Run the named measures, or all of them, which takes about half an hour."""
    found: dict[str, list[Figure]] = {}
    for name in names or MEASURES:
        for run in range(1 if name == "soak" else runs):
            click.echo(f"{name}, run {run + 1}", err=True)
            for figure in asyncio.run(MEASURES[name]()):
                found.setdefault(figure.name, []).append(figure)
    click.echo(
        f"\n{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n"
    )
    click.echo("| Measure | Median | Range of runs |\n|---|---|---|")
    for figures in found.values():
        click.echo(_row(figures))


def _row(figures: list[Figure]) -> str:
    first, values = figures[0], sorted(figure.value for figure in figures)
    spread = f"{_number(values[0])} to {_number(values[-1])}" if len(values) > 1 else "one run"
    return f"| {first.name} | {f'{_number(median(values))} {first.unit}'.strip()} | {spread} |"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


main()
