"""The operator's commands for games."""

from typing import TYPE_CHECKING, Any

import click

from service.cli.admin.command import LIMIT, REASON, YES, admin_command, confirm, operator, when
from service.cli.arguments import CLUB_ID, GAME_ID, PLAYER_ID, GameName
from service.cli.terminal import print_json, print_rows, say

if TYPE_CHECKING:
    from service.app.admin.directory import GameLine
    from service.app.wiring import Service

_GAME = click.argument("game_id", metavar="GAME", type=GAME_ID)
_STATUSES = ("live", "ended", "lobby", "playing", "break", "finished", "abandoned")


@admin_command("games")
@click.option("--game", type=GameName(), help="Such as rummy.")
@click.option("--status", type=click.Choice(_STATUSES, case_sensitive=False))
@click.option("--name", help="Where someone sits whose name holds this text, or looks like it.")
@click.option("--player", type=PLAYER_ID, help="Where this player sits, hosts, or has left.")
@click.option("--club", type=CLUB_ID, help="Of this club.")
@click.option("--imported", is_flag=True, help="Only those that came from a file.")
@LIMIT
def games(service: "Service", *, limit: int, json: bool, **wanted: Any) -> None:
    """List games, newest first, unlisted ones too."""
    from service.app.admin.directory import GameFilter

    found = service.admin.directory.find(GameFilter(**wanted), limit)
    if json:
        print_json(found)
        return
    print_games(found.games)
    if not found.games:
        say("No game matches.")
    elif found.total > limit:
        say(f"These are {limit} of {found.total}. Raise --limit for more.")


@admin_command("game")
@_GAME
def game(service: "Service", game_id: str, *, json: bool) -> None:
    """Show a game, by its id or link. It shows no card."""
    found = service.admin.directory.show(game_id)
    if json:
        print_json(found)
        return
    facts = {
        "Id": found.id,
        "Game": found.game,
        "Status": found.status + ", closed by the operator" * found.closed_by_operator,
        "Problem": found.problem,
        "Imported": when(found.imported_at),
        "Made": when(found.created_at),
        "Last event": when(found.last_event_at),
        "Events": found.events,
        "Round": found.round,
        "Host": found.host,
        "Club": found.club,
    }
    print_rows(fact for fact in facts.items() if fact[1])
    seated = [
        (p.seat, "bot" if p.bot else p.id, p.total, p.name + " (won)" * (p.seat in found.winners))
        for p in found.players
    ]
    left = [("left", player, None, name) for player, name in found.former_players.items()]
    if seated or left:
        click.echo()
        print_rows([("SEAT", "PLAYER", "TOTAL", "NAME"), *seated, *left])


@admin_command("close")
@_GAME
@REASON
@YES
def close(service: "Service", game_id: str, reason: str | None, *, yes: bool, json: bool) -> None:
    """End a lobby or a running game, with no result. Its replay stays."""
    before = service.admin.directory.show(game_id)
    if before.is_live:
        confirm(f"End game {game_id} ({before.description}) for good?", yes=yes)
    after = service.admin.games.close(game_id, operator(reason))
    if json:
        print_json(after)
    elif before.is_live and after.closed_by_operator:
        say(f"Closed game {game_id}.")
    else:
        say(f"Game {game_id} has ended already, and stays as it is.")


@admin_command("delete")
@_GAME
@REASON
@YES
def delete(service: "Service", game_id: str, reason: str | None, *, yes: bool, json: bool) -> None:
    """Delete a game with its replay and its chat. Its result stays in the standings."""
    found = service.admin.directory.show(game_id)
    confirm(f"Delete game {game_id} ({found.description}) for good?", yes=yes)
    service.admin.games.delete(game_id, operator(reason))
    if json:
        print_json({"id": game_id, "deleted": True})
    else:
        say(f"Deleted game {game_id}.")


def print_games(lines: "list[GameLine]") -> None:
    rows = [
        (
            line.id,
            line.game,
            line.status + " (imported)" * bool(line.imported_at),
            when(line.created_at),
            ", ".join(player.name for player in line.players),
        )
        for line in lines
    ]
    if rows:
        print_rows([("ID", "GAME", "STATUS", "MADE", "PLAYERS"), *rows])
