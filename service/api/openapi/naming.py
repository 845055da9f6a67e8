"""References between the spec's schemas."""

from collections.abc import Mapping
from typing import Any

from service.games.game import AnyGame

Json = dict[str, Any]

REF = "#/components/schemas/{name}"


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


def title_of(game: AnyGame) -> str:
    return game.name.title()
