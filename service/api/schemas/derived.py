"""Schemas for moves and positions, derived from the games' own types, so that a new game needs
none written. A field whose `Meta.extra` says `internal` is not offered to callers.
"""

import re
from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from typing import Any, cast, get_args

from marshmallow import Schema, ValidationError, fields, post_load, validate
from msgspec import Struct, inspect

from service.api.schemas.fields import CardField, Flag, SuitField, Whole, between
from service.api.schemas.loading import Strict, load
from service.app.vocabulary import SUITS, AnyGame, Invalid, Move, TableMove

MOST_SEQ = 2**31

_FEW_FIELDS = 6
_LONGEST_WORD = 32


def move_types(game: AnyGame) -> dict[str, type[Move]]:
    return {str(kind.__struct_config__.tag): kind for kind in (*game.moves, *get_args(TableMove))}


def read_move(game: AnyGame, body: Mapping[str, Any]) -> tuple[Move, int | None]:
    """The move and its `if_seq`. Raises `Invalid`."""
    schemas, name = _move_schemas(game), body.get("type")
    if not isinstance(name, str) or name not in schemas:
        raise Invalid("type", f"In {game.title} it must be one of: {', '.join(schemas)}.")
    move: Move = load(schemas[name], body)
    if_seq = body.get("if_seq")
    return move, None if if_seq is None else int(if_seq)


def read_sent_move(body: Mapping[str, Any], game: AnyGame) -> tuple[Move, int | None]:
    """As `read_move`, but quick for the few hundred bodies that players send again and again."""
    if len(body) <= _FEW_FIELDS and all(map(_is_word, body.values())):
        return _read_known(game, tuple(body.items()))
    return read_move(game, body)


def _is_word(value: object) -> bool:
    """No numbers, since 1 and true would be taken for the same."""
    return type(value) is str and len(value) <= _LONGEST_WORD


@lru_cache(maxsize=4096)
def _read_known(game: AnyGame, body: tuple[tuple[str, str], ...]) -> tuple[Move, int | None]:
    return read_move(game, dict(body))


def schema_of(kind: type[Struct]) -> Schema:
    """It loads to an instance of the type."""
    return _schema_of(cast(Hashable, kind))


@cache
def _schema_of(kind: type[Struct]) -> Schema:
    info = inspect.type_info(kind)
    if not isinstance(info, inspect.StructType):
        raise TypeError(f"{kind} is no Struct")
    members: dict[str, Any] = {}
    if isinstance(info.tag, str):
        members["type"] = fields.String(required=True, validate=validate.OneOf([info.tag]))
    for each in info.fields:
        if not (isinstance(each.type, inspect.Metadata) and "internal" in (each.type.extra or {})):
            members[each.name] = _field(
                each.type, required=each.required, data_key=each.encode_name
            )
    if issubclass(kind, Move):
        members["if_seq"] = Whole(
            allow_none=True,
            validate=between(0, MOST_SEQ),
            metadata={"description": "Refuse the move unless the game is at this `seq`."},
        )
    own = set(kind.__struct_fields__)

    @post_load
    def build(_schema: Schema, data: dict[str, Any], **_: Any) -> Struct:
        return kind(**{name: _frozen(value) for name, value in data.items() if name in own})

    schema: Schema = type(kind.__name__, (Strict,), {**members, "build": build, "loads_to": kind})()
    return schema


@cache
def _move_schemas(game: AnyGame) -> dict[str, Schema]:
    return {name: schema_of(kind) for name, kind in move_types(game).items()}


def _field(info: inspect.Type, **options: Any) -> fields.Field[Any]:
    match info:
        case inspect.Metadata():
            notes = {k: v for k, v in (info.extra_json_schema or {}).items() if k != "pattern"}
            if "card" in (info.extra or {}):
                return CardField(metadata=notes, **options)
            return _field(info.type, metadata=notes, **options)
        case inspect.UnionType(types=(inner, inspect.NoneType())):
            return _field(inner, allow_none=True, **options)
        case inspect.StructType():
            return fields.Nested(type(schema_of(info.cls)), **options)
        case inspect.VarTupleType():
            bounded = info.min_length is not None or info.max_length is not None
            length = validate.Length(info.min_length, info.max_length) if bounded else None
            return fields.List(_field(info.item_type), validate=length, **options)
        case inspect.LiteralType():
            kind = SuitField if set(info.values) == set(SUITS) else fields.String
            return kind(validate=validate.OneOf(info.values), **options)
        case inspect.IntType():
            return Whole(validate=between(info.ge or 0, info.le or MOST_SEQ), **options)
        case inspect.BoolType():
            return Flag(**options)
        case inspect.StrType() if info.pattern:
            expected = options.get("metadata", {}).get("description", info.pattern)
            return fields.String(validate=_Pattern(info.pattern, expected), **options)
    raise TypeError(f"no field reads {info}")


class _Pattern(validate.Regexp):
    """`Regexp` alone would let a newline follow the `$`."""

    def __init__(self, pattern: str, expected: str) -> None:
        super().__init__(pattern)
        self._expected = expected.replace("`", "")

    def __call__(self, value: Any) -> Any:
        if not re.fullmatch(self.regex, value):
            raise ValidationError(f"Must be {self._expected}")
        return value


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
