"""The commands. Each imports what it needs when it runs, so that all of them start fast."""

import click

from service.cli.admin.group import admin
from service.cli.arena import arena
from service.cli.backup import backup, restore
from service.cli.bot import bot
from service.cli.export import export
from service.cli.import_games import import_games
from service.cli.roles import api, worker
from service.cli.serve import serve
from service.cli.unpack import unpack
from service.cli.verify import verify


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="cardtable", prog_name="cardtable")
def main() -> None:
    """A server for Nertz and Contract Rummy, with a REST API, bots, replay and a web app.

    Start with `cardtable serve`. Every flag is also an environment variable: --port is
    CARDTABLE_PORT, and so on.
    """


main.add_command(serve)
main.add_command(api)
main.add_command(worker)
main.add_command(admin)
main.add_command(export)
main.add_command(import_games)
main.add_command(verify)
main.add_command(backup)
main.add_command(restore)
main.add_command(unpack)
main.add_command(arena)
main.add_command(bot)
