"""The group of the operator's commands."""

import click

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
