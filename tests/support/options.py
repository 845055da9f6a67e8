"""Options drawn at random from the whole space."""

import json

from service.games.errors import Invalid
from service.games.options import FEWEST_SECONDS


def any_value(option, chance):
    """Anything that the option's definition allows. Short times make clocks run out in play."""
    if option.nullable and chance.random() < 0.3:
        return None
    if option.type == "boolean":
        return chance.random() < 0.5
    if option.choices:
        return chance.choice(option.choices)
    if option.type == "integer":
        return chance.randint(int(option.minimum), int(option.maximum))
    fewest = max(option.minimum, FEWEST_SECONDS)
    return chance.choice([option.minimum, fewest + 0.4, fewest + 3, option.maximum])


def _fitting(schema, chance):
    """Small values are the likelier, or few contracts could be met."""
    if "enum" in schema:
        return chance.choice(schema["enum"])
    match schema["type"]:
        case "object":
            members = schema["properties"].items()
            return {name: _fitting(each, chance) for name, each in members if chance.random() < 0.7}
        case "array":
            length = _small(schema.get("minItems", 0), schema["maxItems"], chance)
            return [_fitting(schema["items"], chance) for _ in range(length)]
        case "boolean":
            return chance.random() < 0.3
        case [_, "null"] if chance.random() < 0.3:
            return None
    return _small(schema["minimum"], schema["maximum"], chance)


def _small(least, most, chance):
    return least + int((most - least + 1) * chance.random() ** 2)


def any_options(game, chance, also=()):
    """Some of the game's options and of `also`, as they would come out of a request's body."""
    structured = {
        each.name: each.schema for each in game.structured_options if chance.random() < 0.6
    }
    while True:
        simple = [each for each in (*game.options, *also) if chance.random() < 0.8]
        options = {each.name: any_value(each, chance) for each in simple}
        options |= {name: _fitting(schema, chance) for name, schema in structured.items()}
        try:
            game.resolve_options(options)
        except Invalid:
            continue
        return json.loads(json.dumps(options))
