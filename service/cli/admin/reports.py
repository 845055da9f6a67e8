"""The operator's commands for the server as a whole."""

from typing import TYPE_CHECKING

import click

from service.cli.admin.command import LIMIT, admin_command, when
from service.cli.terminal import print_json, print_rows, say

if TYPE_CHECKING:
    from service.app.wiring import Service


@admin_command("memory")
@click.option("--top", default=10, type=click.IntRange(1), help="How many games and accounts.")
def memory(service: "Service", top: int, *, json: bool) -> None:
    """Show what takes the memory: by kind of key, and the largest games and accounts."""
    use = service.admin.memory.use(top)
    if json:
        print_json(use)
        return
    if use.used_bytes:
        limit = f"of {_size(use.limit_bytes)}" if use.limit_bytes else "with no limit set"
        say(f"Redis uses {_size(use.used_bytes)}, {limit}.")
    say(f"Games and players take {_size(use.data_bytes)}.")
    if not use.measured:
        say("Redis refuses MEMORY USAGE, so these are the smaller sizes in a backup.")
    tables: list[list[tuple[object, ...]]] = [
        [("KIND", "SIZE", "KEYS"), *((k.kind, _size(k.bytes), k.keys) for k in use.kinds)],
        [("GAME", "SIZE", ""), *((g.id, _size(g.bytes), g.description) for g in use.games)],
        [
            ("ACCOUNT", "SIZE", "GAMES HOSTED", "NAME"),
            *((a.id, _size(a.bytes), a.games, a.name) for a in use.accounts),
        ],
    ]
    for rows in tables:
        if rows[1:]:
            click.echo()
            print_rows(rows)


@admin_command("log")
@LIMIT
def log(service: "Service", limit: int, *, json: bool) -> None:
    """Show what these commands have changed, newest first."""
    acts = service.admin.journal.latest(limit)
    if json:
        print_json({"log": acts})
    elif acts:
        rows = [
            (when(a.at), a.user, a.action, a.subject, a.outcome, a.description, a.reason or "")
            for a in acts
        ]
        print_rows([("AT", "USER", "ACTION", "ID", "OUTCOME", "WHAT", "REASON"), *rows])
    else:
        say("Nothing has been changed yet.")


def _size(count: float) -> str:
    for unit in ("B", "kB", "MB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:.1f} GB"
