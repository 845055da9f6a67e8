"""The group of the operator's commands."""

import click

from service.cli.admin import games, players, rebuild, reports
from service.cli.connection import REDIS_URL, REPLICAS
from service.cli.settings import DATA_DIR


@click.group()
@DATA_DIR
@REDIS_URL
@REPLICAS
def admin(**_where: object) -> None:
    """Look after games and players.

    It uses the private Redis of --data-dir, whether or not the server is running, or --redis-url.
    """


for command in (
    *(games.games, games.game, games.close, games.delete),
    *(players.players, players.player, players.add_player, players.recovery),
    *(players.suspend, players.unsuspend, players.erase),
    *(reports.memory, reports.log, rebuild.rebuild),
):
    admin.add_command(command)
