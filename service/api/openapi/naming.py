"""References between the spec's schemas."""

from collections.abc import Mapping
from typing import Any

from service.games.game import AnyGame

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


def pascal_case(name: str) -> str:
    return name.title().replace("_", "")


def title_of(game: AnyGame) -> str:
    return pascal_case(game.name)


def sent_name(game: AnyGame, name: str) -> str:
    """With the game's name in front, so that no game's schema displaces or renames another."""
    title = title_of(game)
    return name if game.name in _UNPREFIXED or name.startswith(title) else title + name
