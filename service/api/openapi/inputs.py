"""The schemas of what callers send, from marshmallow and the option definitions."""

from inspect import cleandoc
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema

from service.api.openapi.naming import Json, open_union, pascal_case, ref, tagged, title_of, unknown
from service.api.schemas.bodies import NewGame
from service.api.schemas.derived import move_types, schema_of
from service.app.vocabulary import GAMES, TABLE_OPTIONS, AnyGame, Option


class Inputs:
    def __init__(self) -> None:
        plugin = MarshmallowPlugin(schema_name_resolver=_name)
        self._spec = APISpec("inputs", "1", "3.1.0", plugins=[plugin])
        self._converter: Any = plugin.converter
        self._notes: dict[str, str] = {}
        self._built: Json = {}
        for game in GAMES.values():
            self._add_game(game)
        self._built["Move"] = {
            "description": "A move of whichever game the table plays.",
            **open_union((f"{title_of(game)}Move" for game in GAMES.values()), "UnknownMove"),
        }
        self._built["UnknownMove"] = unknown(
            "A legal move", (tag for game in GAMES.values() for tag in move_types(game)), {}
        )
        self._built["NewGame"] = tagged(
            "game", {name: f"New{title_of(game)}Game" for name, game in GAMES.items()}
        )

    def body(self, schema: Schema) -> Json:
        name = _name(schema)
        if name not in self._built:
            self._converter.resolve_nested_schema(schema)
            self._notes[name] = getattr(schema, "loads_to", type(schema)).__doc__ or ""
        return ref(name)

    def alone(self, schema: Schema) -> Json:
        """For a schema that nests no other, and belongs to no route."""
        found: Json = _without_defaults(self._converter.schema2jsonschema(schema), only_null=True)
        return found

    def parameters(self, schema: Schema) -> list[Json]:
        found: list[Json] = _without_defaults(
            self._converter.schema2parameters(schema, location="query"), only_null=True
        )
        return found

    def schemas(self) -> Json:
        schemas = self._spec.to_dict()["components"]["schemas"]
        for name, note in self._notes.items():
            schemas[name]["description"] = cleandoc(note)
        # Generators make a field with a default required, as if it were the server's to send.
        cleaned: Json = _without_defaults(schemas | self._built, only_null=False)
        return cleaned

    def _add_game(self, game: AnyGame) -> None:
        title = title_of(game)
        moves = {name: schema_of(kind) for name, kind in move_types(game).items()}
        for schema in moves.values():
            self.body(schema)
        self._built[f"{title}Move"] = tagged("type", {n: _name(s) for n, s in moves.items()})
        self._built[f"{title}Options"] = {
            "type": "object",
            "description": f"The options of {game.title}, and those of every table.",
            "properties": {each.name: _option(each) for each in game.options + TABLE_OPTIONS}
            | {
                each.name: {"description": each.description, **each.schema}
                for each in game.structured_options
            },
            "additionalProperties": False,
        }
        new_game = self._converter.schema2jsonschema(NewGame())
        new_game["properties"] |= {
            "game": {"type": "string", "enum": [game.name]},
            "options": {"anyOf": [ref(f"{title}Options"), {"type": "null"}]},
            "position": {"anyOf": [self.body(schema_of(game.position_type)), {"type": "null"}]},
        }
        self._built[f"New{title}Game"] = {"description": f"A table for {game.title}.", **new_game}


def _name(schema: Any) -> str:
    """`NertzPlay` for a type of a game's own, `Ready` for the table's, `SignUp` for a body."""
    kind = getattr(schema, "loads_to", None)
    if kind is None:
        return str((schema if isinstance(schema, type) else type(schema)).__name__)
    _, layer, folder, *_ = kind.__module__.split(".")
    return f"{pascal_case(folder) if layer == 'games' else ''}{kind.__name__}"


def _option(option: Option) -> Json:
    default = "null" if option.default is None else str(option.default).lower()
    labels = zip(option.choices or (), option.choice_labels or (), strict=False)
    meanings = "".join(f" `{choice}`: {label}." for choice, label in labels)
    return {
        "description": f"{option.description}{meanings} Default: `{default}`.",
        **option.schema(),
    }


def _without_defaults(value: Any, *, only_null: bool) -> Any:
    if isinstance(value, list):
        return [_without_defaults(item, only_null=only_null) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {
        key: _without_defaults(item, only_null=only_null)
        for key, item in value.items()
        if key != "default" or (only_null and item is not None)
    }
    if not only_null and (default := value.get("default")) is not None:
        kept["description"] += f" Default: `{str(default).lower()}`."
    return kept
