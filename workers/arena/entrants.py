"""Who can enter: a bot of ours by its level, or a user's `module:function`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from service.app.log.chain import Link
from service.app.streaming.frames import Rendering
from service.games.errors import Invalid
from service.games.game import AnyGame, Move
from service.table.audience import Audience
from service.table.commands import Level
from service.table.decide import Step
from service.table.state import Table
from service.table.view import view
from workers.arena import functions
from workers.arena.faults import BadEntry, BotFault
from workers.arena.functions import BadAnswer, BadFunction, BotFunction, Json
from workers.arena.playout import Entrant, Mover, usual_id
from workers.bots.bot import SeatedBot
from workers.bots.registry import BOTS

ReadMove = Callable[[AnyGame, Mapping[str, Any]], tuple[Move, int | None]]
"""The REST API's reader of a body: the move and its `if_seq`. Raises `Invalid`."""


def built_in(game: AnyGame, level: Level) -> Entrant:
    def take_seat(seat: int) -> Mover:
        bot = SeatedBot(BOTS[game.name][level], seat)
        return lambda table: bot.move(_under_usual_id(table))

    return Entrant(level, level, take_seat)


def entrant(game: AnyGame, name: str, read_move: ReadMove) -> Entrant:
    """Raises `BadEntry`."""
    for level in BOTS[game.name]:
        if level == name:
            return built_in(game, level)
    if not functions.is_name(name):
        levels = ", ".join(BOTS[game.name])
        raise BadEntry(f"{name!r} is no bot: give a level ({levels}) or {functions.NAME_FORM}.")
    try:
        function = functions.load(name)
    except BadFunction as bad:
        raise BadEntry(f"{bad}\n{functions.traceback_text(bad)}".strip()) from None
    take_seat = partial(_SeatedFunction, name, function, read_move)
    return Entrant(name, "normal", take_seat, functions.source_digest(name))


def view_json(table: Table, seat: int) -> bytes:
    """What the REST API would send to a player at the seat."""
    return msgspec.json.encode(view(table, _player_at(table, seat)))


class _SeatedFunction:
    def __init__(self, name: str, function: BotFunction, read_move: ReadMove, seat: int) -> None:
        self._name, self._function, self._read_move, self._seat = name, function, read_move, seat
        self._unseen: list[Step] = []

    def follow(self, steps: Sequence[Step]) -> None:
        if self._function.wants_events:
            self._unseen += steps

    def __call__(self, table: Table) -> Move:
        name, seat = self._name, self._seat
        events = [_shown(step, _player_at(table, seat)) for step in self._unseen]
        self._unseen.clear()
        try:
            body = self._function.ask(msgspec.json.decode(view_json(table, seat)), events)
        except BadAnswer as bad:
            raise BotFault(name, str(bad), table, seat) from bad.__cause__
        try:
            move, if_seq = self._read_move(table.game, body)
        except Invalid as invalid:
            text = msgspec.json.encode(body).decode()
            cause = f"returned {text:.200}, which is no move: {invalid}"
            raise BotFault(name, cause, table, seat) from None
        if if_seq not in (None, table.seq):
            raise BotFault(name, f"sent if_seq {if_seq} at seq {table.seq}.", table, seat)
        return move


def _player_at(table: Table, seat: int) -> Audience:
    return Audience(table.seats[seat].members[0].id)


def _shown(step: Step, audience: Audience) -> Json:
    """By the API's own projection, which reads no hash."""
    link = Link(step.record, step.table, previous=b"", hash=b"")
    event: Json = msgspec.json.decode(Rendering(link).event(audience))
    return event


def _under_usual_id(table: Table) -> Table:
    """Our bots draw their luck from the id, and it must go with the deal, as the cards do."""
    opened = table.setup.opened
    if opened.id == (usual := usual_id(opened.seed)):
        return table
    return replace(table, setup=replace(table.setup, opened=replace(opened, id=usual)))
