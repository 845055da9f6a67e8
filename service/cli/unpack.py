"""`cardtable unpack`: the way back from packing, before a downgrade."""

from contextlib import closing
from pathlib import Path

import click

from service.cli.imports import without_gc
from service.cli.settings import DATA_DIR, flag


@click.command()
@DATA_DIR
@flag("--redis-url", metavar="URL", help="Unpack in this Redis, and not the private one.")
def unpack(data_dir: Path, redis_url: str | None) -> None:
    """Store every packed game as a stream again, which release 1.0 needs.

    Restart the server or its workers with --pack-after-days off first, or they will pack them
    again. The games then take about ten times the memory. It is safe to stop, and to repeat.
    """
    with without_gc():
        from tqdm import tqdm

        from service.app.catalog.packing import packed_games
        from service.cli.private_redis import running_url
        from service.cli.redis_check import parsed
        from service.store.database import Database, Unavailable
        from service.store.packed import Corrupt, UnknownVersion
        from service.store.store import Store

    if not (url := redis_url or running_url(data_dir.expanduser().absolute())):
        raise click.ClickException(
            f"No server runs on {data_dir}. Start it with --pack-after-days off, or name another"
            " with --data-dir or --redis-url."
        )
    parsed(url)
    done, left = 0, []
    with closing(Database(url)) as database:
        store = Store(database)
        try:
            for game_id in tqdm(list(packed_games(store)), unit="game", disable=None):
                try:
                    done += store.log.packs.unpack(game_id)
                except Corrupt as error:
                    left.append(f"Game {game_id} is damaged: {error}.")
                except UnknownVersion:
                    left.append(f"Game {game_id} was written by a newer version.")
        except Unavailable as error:
            raise click.ClickException(f"Stopped with {done} unpacked: {error}") from None
    click.echo(f"Games unpacked: {done}")
    if left:
        raise click.ClickException("\n".join(["These stay packed:", *left]))
