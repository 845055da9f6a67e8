"""References between the spec's schemas."""

from collections.abc import Iterable, Mapping
from typing import Any

from service.app.vocabulary import AnyGame

Json = dict[str, Any]

REF = "#/components/schemas/{name}"
_UNPREFIXED = ("nertz", "rummy")
"""Generated clients know these games' events and views by their bare names."""


def ref(name: str) -> Json:
    return {"$ref": REF.format(name=name)}


def tagged(tag: str, members: Mapping[str, str]) -> Json:
    """A union of named schemas, told apart by one field."""
    return {
        "oneOf": [ref(name) for name in members.values()],
        "discriminator": {
            "propertyName": tag,
            "mapping": {value: REF.format(name=name) for value, name in members.items()},
        },
    }


def unknown(what: str, tags: Iterable[str], shared: Json) -> Json:
    """What a later version adds to a union, for clients that check what they read. `shared` has
    the fields of every member. `not` keeps a malformed value of a known type from passing as this.
    """
    tag = {"type": "string", "not": {"enum": sorted(set(tags))}}
    return {
        "type": "object",
        "description": f"{what} whose `type` a later version added. Ignore it.",
        "properties": {**shared.get("properties", {}), "type": tag},
        "required": [*shared.get("required", []), "type"],
    }


def open_union(members: Iterable[str], fallback: str) -> Json:
    """The discriminator has openapi-typescript give the fallback a literal `type`. One that could
    be any string would stop TypeScript from narrowing the union.
    """
    last = {"oneOf": [ref(fallback)], "discriminator": {"propertyName": "type"}}
    return {"anyOf": [*map(ref, members), last]}


def pascal_case(name: str) -> str:
    return name.title().replace("_", "")


def title_of(game: AnyGame) -> str:
    return pascal_case(game.name)


def sent_name(game: AnyGame, name: str) -> str:
    """With the game's name in front, so that no game's schema displaces or renames another."""
    title = title_of(game)
    return name if game.name in _UNPREFIXED or name.startswith(title) else title + name
