"""Records as stored bytes, and the hash chain over them. docs/fairness.md is the specification."""

from functools import cache
from hashlib import sha256
from typing import Any, Union, get_args

import msgspec

from service.games.game import AnyGame
from service.games.registry import EDITIONS
from service.table import events
from service.table.commands import TableAction
from service.table.events import FORMAT_VERSION, Record
from service.table.evolve import AnyRecord

GENESIS = bytes(32)
"""The hash before the first entry."""

canonical = msgspec.json.Encoder(order="sorted").encode
"""JSON with sorted keys and no spaces: the one spelling that is stored and hashed."""


class Unreadable(Exception):
    """Bytes that are no record of this version."""


class _Heading(msgspec.Struct):
    format: int
    game: str
    rules_version: int


_heading = msgspec.json.Decoder(Record[Any, _Heading])


def chained(previous: bytes, data: bytes) -> bytes:
    return sha256(previous + data).digest()


def decode(data: bytes, game: AnyGame | None) -> AnyRecord:
    """`game` is None for a log's first entry, which names its own."""
    try:
        return _decoder(game or _game_of(data)).decode(data)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise Unreadable(str(error)) from None


def _game_of(data: bytes) -> AnyGame:
    heading = _heading.decode(data).event
    if heading.format != FORMAT_VERSION:
        raise Unreadable(f"format {heading.format} is not one that this version reads")
    if (heading.game, heading.rules_version) not in EDITIONS:
        raise Unreadable(f"this version has no rules {heading.rules_version} of {heading.game!r}")
    return EDITIONS[heading.game, heading.rules_version]


@cache
def _decoder(game: AnyGame) -> msgspec.json.Decoder[AnyRecord]:
    # These types are put together at run time, where a type checker cannot follow.
    union: Any = Union
    record: Any = Record
    opened: Any = events.TableOpened
    actions = union[(*get_args(TableAction), *game.moves)]
    happenings = union[
        (
            opened[game.options_type, game.position_type],
            *get_args(events.SeatEvent | events.FlowEvent | events.UndoEvent),
            *game.events,
        )
    ]
    return msgspec.json.Decoder(record[actions, happenings])
