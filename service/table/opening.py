"""Making a table: the first event of every log, and the state that it leads to."""

from typing import Any

from msgspec import Struct

from service.games.errors import Invalid
from service.games.game import AnyGame
from service.games.options import Given, as_given, resolve, storable
from service.games.registry import VERSIONS
from service.games.shuffle import commitment
from service.table.editions import EDITIONS
from service.table.events import HeldSeat, TableOpened
from service.table.options import TABLE_OPTIONS, TableOptions
from service.table.state import Admission, Setup, Table


class Plan(Struct, frozen=True):
    """The table that a host asks for."""

    game: AnyGame
    options: Given
    max_seats: int | None = None
    position: Struct | None = None
    entropy: str | None = None
    held_seats: tuple[HeldSeat, ...] = ()
    club: str | None = None


def opened(plan: Plan, *, game_id: str, host: str, seed: str, invite: str) -> TableOpened[Any, Any]:
    """Raises `Invalid`."""
    game = plan.game
    game_options, table_options = stored_options(game, plan.options)
    dealt_as_ever = table_options.shuffle == "by_event" and not game.changes_deal(game_options)
    return TableOpened(
        format=1 if dealt_as_ever else 2,
        game=game.name,
        rules_version=game.rules_version,
        id=game_id,
        host=host,
        max_seats=_max_seats(plan, game.ruleset(game_options)),
        table_options=table_options,
        game_options=game_options,
        position=plan.position,
        seed=seed,
        seed_hash=commitment(seed),
        entropy=plan.entropy,
        invite=invite,
        held_seats=plan.held_seats,
        club=plan.club,
    )


def stored_options(game: AnyGame, given: Given) -> tuple[Any, TableOptions]:
    """The game's and the table's. Raises `Invalid`."""
    known = {option.name for option in game.options + TABLE_OPTIONS}
    known |= {option.name for option in game.structured_options}
    if unknown := sorted(given.keys() - known):
        raise Invalid(f"options.{unknown[0]}", f"{game.title} has no such option.")
    game_options = storable(game.resolve_options(given))
    table_options = storable(resolve(TableOptions, TABLE_OPTIONS, given))
    return game_options, table_options


def begin(event: TableOpened[Any, Any], at: int) -> Table:
    game = VERSIONS[event.game, event.rules_version]
    given = as_given(event.game_options, (*game.options, *game.structured_options)) | as_given(
        event.table_options, TABLE_OPTIONS
    )
    ruleset, edition = game.ruleset(event.game_options), EDITIONS[game.table_edition]
    setup = Setup(game, ruleset, edition, event, at, game.seating(ruleset), given)
    entropy = (event.entropy,) if event.entropy else ()
    return Table(
        setup,
        seq=1,
        at=at,
        settled=True,
        host=event.host,
        entropy=entropy,
        last_moves={},
        admission=Admission(event.invite, held=event.held_seats),
    )


def _max_seats(plan: Plan, ruleset: Struct) -> int:
    seating = plan.game.seating(ruleset)
    wanted = seating.most if plan.max_seats is None else plan.max_seats
    if wanted > seating.most or (wanted < seating.fewest and plan.position is None):
        raise Invalid(
            "max_seats",
            f"With these options {plan.game.title} has {seating.fewest} to {seating.most} seats.",
        )
    if plan.position is None:
        return wanted
    needed, _ = plan.game.prepare(ruleset, plan.position)
    if wanted < needed:
        raise Invalid("max_seats", f"The position needs {needed} seats.")
    return needed
