"""`cardtable bot`: a user's function at anyone's table."""

import signal
from pathlib import Path

import click

from service.cli.terminal import plain

MOST_TABLES = 40
"""Each takes a long poll, of the 50 that a server allows a player."""
_MOST_NAME_LENGTH = 40


def _url(_context: click.Context, _option: click.Parameter, text: str) -> str:
    from workers.remote.client import base_url

    try:
        return base_url(text)
    except ValueError:
        raise click.BadParameter(
            "must be a server's address and no more, such as http://127.0.0.1:8000."
        ) from None


@click.command()
@click.argument("function", metavar="MODULE:FUNCTION")
@click.option("--url", required=True, callback=_url, help="The server's address.")
@click.option("--name", help="What players see. Each name is an account.  [default: the function]")
@click.option(
    "--plays",
    metavar="GAME",
    multiple=True,
    help="A game that it can be invited to, fixed at its first run.  [default: all]",
)
@click.option("--sign-up-code", metavar="CODE", help="For a server that asks for one.")
@click.option(
    "--token-file",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Where its token is kept.  [default: in your user's folder, by URL and name]",
)
@click.option(
    "--tables",
    default=MOST_TABLES,
    type=click.IntRange(1, MOST_TABLES),
    help="How many it sits at. Each running game takes a process.",
)
def bot(
    function: str,
    *,
    url: str,
    name: str | None,
    plays: tuple[str, ...],
    sign_up_code: str | None,
    token_file: Path | None,
    tables: int,
) -> None:
    """Offer a function of yours as a bot that any host can invite.

    MODULE:FUNCTION is as for `cardtable arena`, such as my_bot:choose. It plays until it is
    stopped, and goes on with its games when it is started again.
    """
    from service.games.registry import GAMES
    from workers.remote import account
    from workers.remote.client import Client, LockedOut, Refused
    from workers.remote.function_process import Fault, FunctionProcess
    from workers.remote.runner import Runner

    if unknown := set(plays) - GAMES.keys():
        hint = f"{min(unknown)!r} is not one of {', '.join(GAMES)}."
        raise click.BadParameter(hint, param_hint="--plays")
    if any("\ud800" <= each <= "\udfff" for each in f"{name}{sign_up_code}"):
        raise click.UsageError("--name and --sign-up-code must be text in UTF-8.")
    try:
        FunctionProcess(function).close()
    except Fault as fault:
        raise click.UsageError(_lines(str(fault))) from None

    path = token_file or account.usual_file(url, name or function)
    name = name or function[:_MOST_NAME_LENGTH]
    client = Client(url, _say)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with account.signed_in(client, path, name, plays or list(GAMES), sign_up_code) as me:
            games = " and ".join(me["plays"])
            if plays and set(plays) != set(me["plays"]):
                raise click.UsageError(
                    plain(f"This account plays {games}, for good. Remove {path} to sign up anew.")
                )
            _say(f"{me['name']} ({me['id']}) waits for invitations to {games} at {url}")
            _say(f"Its token is in {path}")
            Runner(client, function, me["id"], tables, _say).run()
    except KeyboardInterrupt:
        _say("Stopped. The bot keeps its seats, and goes on with them at its next start.")
    except LockedOut as error:
        hint = " Remove that file to sign up anew." * (error.code == "bad_token")
        raise click.ClickException(
            plain(f"{error} The token is the one in {path}.{hint}")
        ) from None
    except Refused as error:
        hint = " Give it as --sign-up-code." * (error.code == "sign_up_code_needed")
        cause = f"There is no cardtable API at {url}." if error.status == 404 else f"{error}{hint}"
        raise click.ClickException(plain(cause)) from None
    except account.BadTokenFile as error:
        raise click.ClickException(plain(error)) from None


def _say(text: str) -> None:
    click.echo(_lines(text), err=True)


def _lines(text: str) -> str:
    return "\n".join(map(plain, text.split("\n")))
