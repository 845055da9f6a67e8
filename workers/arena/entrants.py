"""Who can enter: a bot of ours by its level, or a user's `module:function`."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from service.games.errors import Invalid
from service.games.game import AnyGame, Move
from service.table.audience import Audience
from service.table.commands import Level
from service.table.state import Table
from service.table.view import view
from workers.arena.faults import BadEntry, BotFault
from workers.arena.functions import (
    NAME_FORM,
    BadAnswer,
    BadFunction,
    BotFunction,
    is_name,
    load,
    traceback_text,
)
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
    if not is_name(name):
        levels = ", ".join(BOTS[game.name])
        raise BadEntry(f"{name!r} is no bot: give a level ({levels}) or {NAME_FORM}.")
    try:
        function = load(name)
    except BadFunction as bad:
        raise BadEntry(f"{bad}\n{traceback_text(bad)}".strip()) from None
    return Entrant(
        name, "normal", lambda seat: lambda table: _asked(name, function, read_move, table, seat)
    )


def view_json(table: Table, seat: int) -> bytes:
    """What the REST API would send to a player at the seat."""
    return msgspec.json.encode(view(table, Audience(table.seats[seat].members[0].id)))


def _asked(name: str, function: BotFunction, read_move: ReadMove, table: Table, seat: int) -> Move:
    try:
        body = function.ask(msgspec.json.decode(view_json(table, seat)), [])
    except BadAnswer as bad:
        raise BotFault(name, str(bad), table, seat) from bad.__cause__
    try:
        move, if_seq = read_move(table.game, body)
    except Invalid as invalid:
        cause = f"returned {msgspec.json.encode(body).decode():.200}, which is no move: {invalid}"
        raise BotFault(name, cause, table, seat) from None
    if if_seq not in (None, table.seq):
        raise BotFault(name, f"sent if_seq {if_seq} at seq {table.seq}.", table, seat)
    return move
