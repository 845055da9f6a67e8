"""Records as stored bytes, and the hash chain over them. docs/fairness.md is the specification."""

from functools import cache
from typing import Any, Union, get_args

import msgspec

from service.games.game import AnyGame
from service.games.registry import VERSIONS
from service.store.entries import GENESIS as GENESIS  # noqa: PLC0414 - part of the codec
from service.store.entries import chained as chained  # noqa: PLC0414 - part of the codec
from service.table import events
from service.table.commands import TableAction
from service.table.events import FORMAT_VERSION, Record
from service.table.evolve import AnyRecord

canonical = msgspec.json.Encoder(order="sorted").encode
"""JSON with sorted keys and no spaces: the one spelling that is stored and hashed."""


class Malformed(Exception):
    """Bytes that are no record of any version."""


class TooNew(Exception):
    """A record with a field, a value, an event or a version that this version does not know."""


class _Heading(msgspec.Struct):
    format: int
    game: str
    rules_version: int


_heading = msgspec.json.Decoder(Record[Any, _Heading])
_Frame = tuple[int, str, list[Any], dict[str, Any] | None, bool]
"""A record without its event."""


def decode(data: bytes, game: AnyGame | None) -> AnyRecord:
    """`game` is None for a log's first entry, which names its own. Raises `Malformed`, `TooNew`.

    msgspec skips a field that it does not know, and a table would then be played by the wrong
    rules. So a record counts as understood only if it gives back the bytes that it came from.
    """
    try:
        record = _decoder(game or _game_of(data)).decode(data)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise _not_understood(data, str(error)) from None
    if canonical(record) != data:
        raise _not_understood(data, "it has a field that this version does not know")
    return record


def _not_understood(data: bytes, reason: str) -> Malformed | TooNew:
    """Every version writes a canonical array with an event that has a `type`."""
    try:
        whole = msgspec.json.decode(data)
        at, command, by, action, event, more, *_ = whole
        sound = canonical(whole) == data and isinstance(event["type"], str)
        msgspec.convert([at, command, by, action, more], _Frame)
    except (msgspec.MsgspecError, ValueError, TypeError, KeyError, RecursionError):
        sound = False
    return TooNew(reason) if sound else Malformed(reason)


def _game_of(data: bytes) -> AnyGame:
    heading = _heading.decode(data).event
    if heading.format > FORMAT_VERSION:
        raise TooNew(f"it has format {heading.format}")
    if (heading.game, heading.rules_version) not in VERSIONS:
        raise TooNew(f"it has version {heading.rules_version} of the rules of {heading.game!r}")
    return VERSIONS[heading.game, heading.rules_version]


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
            *get_args(events.LaterEvent),
            *game.events,
        )
    ]
    return msgspec.json.Decoder(record[actions, happenings])
