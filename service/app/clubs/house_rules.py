"""A club's options, and how a table's own go with them."""

from msgspec.structs import replace

from service.app.clubs.club import Club, HouseRules
from service.games.errors import Invalid
from service.games.game import AnyGame
from service.games.options import Given
from service.games.registry import GAMES
from service.table.opening import Plan, stored_options


def check(rules: HouseRules) -> None:
    """Raises `Invalid`."""
    for name, options in rules.items():
        if name not in GAMES:
            raise Invalid(f"options.{name}", f"Must be a game: {', '.join(GAMES)}.")
        if not isinstance(options, dict):
            raise Invalid(f"options.{name}", "Must be a JSON object.")
        if fault := _fault(GAMES[name], options):
            field = fault.field.replace("options", f"options.{name}", 1)
            raise Invalid(field, fault.detail)


def at_club(plan: Plan, club: Club) -> Plan:
    defaults = club.options.get(plan.game.name, {})
    usual = defaults.get("preset", "printed")
    if plan.options.get("preset", usual) != usual:
        defaults = _beside_a_preset(plan, defaults)
    return replace(plan, options={"open": False, **defaults, **plan.options}, club=club.id)


def _beside_a_preset(plan: Plan, defaults: Given) -> Given:
    """Whoever names another preset means that game, and not the club's changes to its own. What no
    preset decides, such as the clocks, stays the club's where it fits.
    """
    presets = (each for option in plan.game.structured_options for each in option.presets)
    decided = {name for preset in presets for name in preset.options}
    kept = {name: value for name, value in defaults.items() if name not in decided}
    while fault := _fault(plan.game, {**kept, **plan.options}):
        name = fault.field.split(".")[1]
        if name not in kept:
            break
        del kept[name]
    return kept


def _fault(game: AnyGame, options: Given) -> Invalid | None:
    try:
        stored_options(game, options)
    except Invalid as invalid:
        return invalid
    return None
