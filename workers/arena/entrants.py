"""Who can enter: a bot of ours by its level, or a user's `module:function`."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from service.games.errors import Invalid
from service.games.game import AnyGame, Move
from service.table.audience import Audience
from service.table.commands import Level
from service.table.state import Table
from service.table.view import view
from workers.arena.faults import BadEntry, BotFault
from workers.arena.playout import Entrant
from workers.bots.bot import SeatedBot
from workers.bots.registry import BOTS

ReadMove = Callable[[AnyGame, Mapping[str, Any]], tuple[Move, int | None]]
"""The REST API's reader of a body: the move and its `if_seq`. Raises `Invalid`."""


def built_in(game: AnyGame, level: Level) -> Entrant:
    make = BOTS[game.name][level]
    return Entrant(level, level, lambda seat: SeatedBot(make, seat).move)


def entrant(game: AnyGame, name: str, read_move: ReadMove) -> Entrant:
    """Raises `BadEntry`."""
    for level in BOTS[game.name]:
        if level == name:
            return built_in(game, level)
    function = _imported(game, name)
    return Entrant(
        name, "normal", lambda seat: lambda table: _asked(name, function, read_move, table, seat)
    )


def view_json(table: Table, seat: int) -> bytes:
    """What the REST API would send to a player at the seat."""
    return msgspec.json.encode(view(table, Audience(table.seats[seat].members[0].id)))


def _imported(game: AnyGame, name: str) -> Callable[[Any], object]:
    module_name, _, function_name = name.partition(":")
    if not all(word.isidentifier() for word in (*module_name.split("."), function_name)):
        raise BadEntry(
            f"{name!r} is no bot: give a level ({', '.join(BOTS[game.name])}) or module:function, "
            "such as my_bot:choose for the function choose in my_bot.py."
        )
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        absent = error.name if isinstance(error, ModuleNotFoundError) else None
        if f"{module_name}.".startswith(f"{absent}."):
            raise BadEntry(f"{name}: there is no module {module_name} in {here}.") from None
        raise BadEntry(f"{name}: importing {module_name} raised {error!r}.") from error
    function: object = getattr(module, function_name, None)
    if not callable(function):
        source = getattr(module, "__file__", None) or module_name
        raise BadEntry(f"{name}: {source} has no function {function_name}.")
    return function


def _asked(
    name: str, function: Callable[[Any], object], read_move: ReadMove, table: Table, seat: int
) -> Move:
    seen = msgspec.json.decode(view_json(table, seat))
    try:
        answer = function(seen)
    except (Exception, SystemExit) as error:
        raise BotFault(name, f"raised {error!r}.", table, seat) from error
    try:
        body = msgspec.json.decode(msgspec.json.encode(answer))
    except (TypeError, ValueError, RecursionError, msgspec.MsgspecError):
        body = None
    if not isinstance(body, dict):
        cause = f"returned {answer!r:.200}, and a move is a dict of JSON data, as in legal_moves."
        raise BotFault(name, cause, table, seat)
    try:
        move, if_seq = read_move(table.game, body)
    except Invalid as invalid:
        cause = f"returned {msgspec.json.encode(body).decode():.200}, which is no move: {invalid}"
        raise BotFault(name, cause, table, seat) from None
    if if_seq not in (None, table.seq):
        raise BotFault(name, f"sent if_seq {if_seq} at seq {table.seq}.", table, seat)
    return move
