"""The operator's commands for players."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from service.cli.admin.command import LIMIT, REASON, YES, admin_command, confirm, operator, when
from service.cli.admin.games import print_games
from service.cli.arguments import PLAYER_ID
from service.cli.terminal import plain, print_json, print_rows, say

if TYPE_CHECKING:
    from service.app.admin.players import PlayerDetails
    from service.app.wiring import Service

_PLAYER = click.argument("player_id", metavar="PLAYER", type=PLAYER_ID)
_SIGNING_IN = "It is shown only this once. With it, the player signs in on the home page."


@admin_command("players")
@click.option("--name", help="Whose name, today or at a table, holds this text or looks like it.")
@click.option("--suspended", is_flag=True, help="Only those who are suspended.")
@LIMIT
def players(
    service: "Service", name: str | None, limit: int, *, suspended: bool, json: bool
) -> None:
    """List players, those with the newest game first."""
    found = service.admin.players.find(name, limit, suspended=suspended)
    if json:
        print_json(found)
        return
    rows = [
        (
            line.id,
            "suspended" if line.suspended_at else "active",
            line.games,
            when(line.last_game_at),
            line.name + f" (also {', '.join(line.other_names)})" * bool(line.other_names),
        )
        for line in found.players
    ]
    if rows:
        print_rows([("ID", "STATE", "GAMES", "LAST GAME", "NAME"), *rows])
    else:
        say("No player matches.")
    if found.total > limit:
        say(f"These are {limit} of {found.total}. Raise --limit for more.")


@admin_command("player")
@_PLAYER
def player(service: "Service", player_id: str, *, json: bool) -> None:
    """Show a player, with their devices, clubs and latest games."""
    found = service.admin.players.show(player_id)
    if json:
        print_json(found)
        return
    facts = [
        ("Id", found.id),
        ("Name", found.name),
        *([("Bot account for", ", ".join(found.plays))] if found.plays else []),
        ("Suspended", when(found.suspended_at) or "no"),
        ("Expires", when(found.expires_at) or "never"),
        ("Recovery code", when(found.recovery_created_at) or "none"),
        ("Games", f"{found.games}, of which {len(found.live_games)} live"),
    ]
    devices = [
        ("Device", f"{when(t.created_at)}  {t.scope}  {t.label or ''}") for t in found.tokens
    ]
    clubs = [("Owns club" if c.owner else "Club", f"{c.id}  {c.name}") for c in found.clubs]
    print_rows(facts + devices + clubs)
    if found.games:
        click.echo()
        print_games(list({g.id: g for g in found.live_games + found.recent_games}.values()))


@admin_command("add-player")
@click.argument("name")
@click.option("--plays", metavar="GAME", multiple=True, help="Make a bot account, for this game.")
def add_player(service: "Service", name: str, plays: tuple[str, ...], *, json: bool) -> None:
    """Make an account, even if sign-up is closed, and print its recovery code."""
    from marshmallow import ValidationError

    from service.api.schemas.accounts import MOST_NAME_LENGTH
    from service.api.schemas.fields import Name
    from service.games.registry import GAMES

    try:
        name = Name(MOST_NAME_LENGTH, shortest=1).deserialize(name)
    except ValidationError as error:
        raise click.BadParameter(" ".join(error.messages), param_hint="NAME") from None
    if unknown := set(plays) - GAMES.keys():
        hint = f"{min(unknown)!r} is not one of {', '.join(GAMES)}."
        raise click.BadParameter(hint, param_hint="--plays")
    account = service.admin.players.add(name, operator(), plays)
    if json:
        print_json(account)
    else:
        say(f"Made {account.name} ({account.id}), with the recovery code {account.code}")
        say(_SIGNING_IN)


@admin_command("suspend")
@_PLAYER
@REASON
@YES
def suspend(
    service: "Service", player_id: str, reason: str | None, *, yes: bool, json: bool
) -> None:
    """Lock a player out on every device, until `unsuspend`. Their seats stay."""
    confirm(f"Lock out {_called(service.admin.players.show(player_id))}?", yes=yes)
    found = service.admin.players.suspend(player_id, operator(reason))
    if json:
        print_json(found)
        return
    say(f"Suspended {_called(found)}. `cardtable admin unsuspend {player_id}` lifts it.")
    if found.live_games:
        say("They still sit at or host these, which `cardtable admin close GAME` ends:")
        print_games(found.live_games)


@admin_command("unsuspend")
@_PLAYER
@REASON
def unsuspend(service: "Service", player_id: str, reason: str | None, *, json: bool) -> None:
    """Lift a suspension. The player's devices work again."""
    found = service.admin.players.unsuspend(player_id, operator(reason))
    if json:
        print_json(found)
    else:
        say(f"{_called(found)} is not suspended now.")


@admin_command("recovery")
@_PLAYER
@REASON
@YES
def recovery(
    service: "Service", player_id: str, reason: str | None, *, yes: bool, json: bool
) -> None:
    """Issue a recovery code, for a player who has lost their phone."""
    found = service.admin.players.show(player_id)
    if found.recovery_created_at:
        confirm(f"Replace the recovery code that {_called(found)} has?", yes=yes)
    code = service.admin.players.issue_recovery(player_id, operator(reason))
    if json:
        print_json({"id": found.id, "name": found.name, "code": code})
        return
    say(f"The recovery code of {_called(found)} is {code}")
    say(f"{_SIGNING_IN} That signs out their other devices.")
    if found.suspended_at:
        say("It is refused for as long as the account is suspended.")


@admin_command("erase")
@_PLAYER
@click.option("--close-games", is_flag=True, help="First end the live games that they are in.")
@click.option(
    "--hand-over-clubs", is_flag=True, help="Give each of their clubs to its longest member."
)
@REASON
@YES
def erase(service: "Service", player_id: str, reason: str | None, **given: bool) -> None:
    """Erase an account, its chat and its memberships. Games' logs keep the name."""
    service.admin.players.finish_erasing(player_id)
    found = service.admin.players.show(player_id)
    live, clubs = [g.id for g in found.live_games], [c.id for c in found.clubs_to_hand_over]
    if (live and not given["close_games"]) or (clubs and not given["hand_over_clubs"]):
        raise click.ClickException("\n".join(map(plain, _in_the_way(found))))
    also = [f"end game {each}" for each in live] + [f"hand over club {each}" for each in clubs]
    confirm(", and ".join([f"Erase {_called(found)} for good", *also]) + "?", yes=given["yes"])
    service.admin.players.erase(player_id, operator(reason), close=live, hand_over=clubs)
    if given["json"]:
        done = {"closed_games": live, "handed_over_clubs": clubs}
        print_json({"id": player_id, "erased": True, **done})
    else:
        say(f"Erased {_called(found)}.")


def _called(found: "PlayerDetails") -> str:
    return f"{found.name} ({found.id})"


def _in_the_way(found: "PlayerDetails") -> Iterator[str]:
    yield f"{_called(found)} was not erased."
    if found.live_games:
        yield "They sit at or host games that have not ended:"
        yield from (f"  {line.id}  {line.description}" for line in found.live_games)
        yield "--close-games ends these with no result. To let the others play on, run"
        yield f"`cardtable admin suspend {found.id}` now, and erase once the games are over."
    if found.clubs_to_hand_over:
        yield "They own clubs that have other members:"
        yield from (f"  {club.id}  {club.name}" for club in found.clubs_to_hand_over)
        yield "--hand-over-clubs gives each to the member who has been in it longest."
