"""The options that are more than one value: `preset`, `contracts` and `points`."""

from typing import Any

from msgspec import Struct

from service.games.errors import Invalid
from service.games.options import Given, Option, StructuredOption, checked
from service.games.rummy.contracts import MOST_ROUNDS, PRINTED_DEAL, Contract
from service.games.rummy.points import NUMBER_CARDS
from service.games.rummy.presets import PRESETS, PRINTED_ROUNDS

MOST_MELDS = 5
MOST_BUYS = 10


class Round(Struct, frozen=True):
    """An entry of `contracts`, with nothing left out."""

    sets: tuple[int, ...]
    runs: tuple[int, ...]
    deal: int
    all_out: bool
    buys: int | None

    @property
    def contract(self) -> Contract:
        return Contract(self.sets, self.runs, self.deal, self.buys, self.all_out)


def _whole(name: str, description: str, least: int, most: int, *, nullable: bool = False) -> Option:
    return Option(
        name, name, "integer", None, description, minimum=least, maximum=most, nullable=nullable
    )


_PRESET = Option("preset", "", "choice", "", "", choices=tuple(each.name for each in PRESETS))
_SIZES = (
    _whole("sets", "The fewest cards of each set.", 3, 8),
    _whole("runs", "The fewest cards of each run.", 3, 13),
)
_TERMS = (
    _whole("deal", f"Cards for each seat, {PRINTED_DEAL} unless given.", 6, 15),
    Option("all_out", "all_out", "boolean", False, "Going down takes every card in the hand."),
    _whole("buys", "In place of the table's. Null is no limit.", 0, MOST_BUYS, nullable=True),
)
_POINTS = _whole("points", "What a card of this rank costs.", 0, 200)
_RANKS = tuple(NUMBER_CARDS["face"].by_rank())


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}


_ROUND_SCHEMA = _object(
    {
        each.name: {
            "type": "array",
            "description": each.description,
            "items": each.schema(),
            "maxItems": MOST_MELDS,
        }
        for each in _SIZES
    }
    | {each.name: {"description": each.description, **each.schema()} for each in _TERMS}
)

STRUCTURED_OPTIONS = (
    StructuredOption(
        "preset",
        "Rules",
        "A named set of defaults. Options that are given override it.",
        "printed",
        _PRESET.schema(),
        PRESETS,
    ),
    StructuredOption(
        "contracts",
        "Contracts",
        f"What each round deals and asks for: one to {MOST_MELDS} melds. They replace a preset's "
        "whole, and `rounds` is all of them unless given.",
        PRINTED_ROUNDS,
        {"type": "array", "items": _ROUND_SCHEMA, "minItems": 1, "maxItems": MOST_ROUNDS},
    ),
    StructuredOption(
        "points",
        "Points",
        "What cards cost in a hand. A rank that is left out costs what the preset says, or else "
        "what `number_cards` and the printed table say.",
        {},
        _object({rank: _POINTS.schema() for rank in _RANKS}),
    ),
)


def preset_of(given: Given) -> Given:
    """The values of the preset that is named."""
    name = checked(_PRESET, given.get("preset", "printed"), "options.preset")
    return next(each.options for each in PRESETS if each.name == name)


def read_rounds(value: object, buys: int | None) -> tuple[Round, ...]:
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= MOST_ROUNDS:
        raise Invalid("options.contracts", f"Must be a list of 1 to {MOST_ROUNDS} contracts.")
    return tuple(_round(each, f"options.contracts.{n}", buys) for n, each in enumerate(value))


def read_points(value: object) -> dict[str, int]:
    if not isinstance(value, dict):
        raise Invalid("options.points", 'Must give points by rank, such as {"A": 15, "JK": 20}.')
    if unknown := sorted(value.keys() - _RANKS):
        raise Invalid(f"options.points.{unknown[0]}", f"The ranks are {', '.join(_RANKS)}.")
    return {rank: checked(_POINTS, each, f"options.points.{rank}") for rank, each in value.items()}


def _round(value: object, field: str, buys: int | None) -> Round:
    if not isinstance(value, dict):
        raise Invalid(field, 'Must be a contract, such as {"sets": [3], "runs": [4]}.')
    if unknown := sorted(value.keys() - Round.__struct_fields__):
        known = ", ".join(Round.__struct_fields__)
        raise Invalid(f"{field}.{unknown[0]}", f"A contract has only {known}.")
    given = {"sets": (), "runs": (), "deal": PRINTED_DEAL, "all_out": False, "buys": buys} | value
    sets, runs = (_sizes(each, given[each.name], f"{field}.{each.name}") for each in _SIZES)
    if not 1 <= len(sets) + len(runs) <= MOST_MELDS:
        raise Invalid(field, f"A contract has 1 to {MOST_MELDS} melds.")
    terms = {each.name: checked(each, given[each.name], f"{field}.{each.name}") for each in _TERMS}
    return Round(sets, runs, **terms)


def _sizes(size: Option, value: object, field: str) -> tuple[int, ...]:
    if not isinstance(value, list | tuple):
        raise Invalid(field, "Must be a list of sizes, such as [4, 4].")
    return tuple(checked(size, each, f"{field}.{n}") for n, each in enumerate(value))
