"""The games and their options, described from the definitions that validate them."""

from contextlib import suppress
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from service.app.access.limits import MOST_LIVE_TABLES
from service.games.errors import Invalid
from service.games.game import AnyGame
from service.games.options import Option, OptionValue, StructuredOption
from service.games.registry import GAMES
from service.table.commands import Level
from service.table.editions import LATEST, usual_pace
from service.table.options import TABLE_OPTIONS

_LEVELS: tuple[Level, ...] = get_args(Level)


class BotLevel(Struct, frozen=True):
    """A level of bot, and its mean pause unless another is asked for."""

    level: Level
    delay_ms: int


class GameRules(Struct, frozen=True):
    """One game. `max_seats` is the most under any options, and `default_max_seats` under the
    defaults. A table takes these `options`, its `structured_options` and the `table_options` in one
    object.
    """

    game: str
    title: str
    summary: str
    rules_version: int
    real_time: bool
    lowest_wins: bool
    min_seats: int
    max_seats: int
    default_max_seats: int
    options: tuple[Option, ...]
    structured_options: tuple[StructuredOption, ...]
    bots: tuple[BotLevel, ...]


class Caps(Struct, frozen=True):
    """Bounds far above real play. A round that reaches its cap is scored as it lies."""

    events_a_round: int
    events_a_game: int
    undos_a_round: int
    live_tables_a_host: int


class Rules(Struct, frozen=True):
    """All that a form for a new table needs."""

    games: tuple[GameRules, ...]
    table_options: tuple[Option, ...]
    limits: Caps


def most_seats(game: AnyGame) -> int:
    """Keeps each option's value that seats more, since the combinations are too many to try."""
    best: dict[str, OptionValue] = {}
    most = game.seating(game.ruleset_for(best)).most
    for option in game.options:
        ends = (False, True) if option.type == "boolean" else (option.minimum, option.maximum)
        for value in option.choices or ends:
            given = best | {option.name: value}
            with suppress(Invalid):
                if (seats := game.seating(game.ruleset_for(given)).most) > most:
                    best, most = given, seats
    return most


def _by_itself(game: AnyGame, option: Option) -> Option:
    """With the highest value that it takes while the other options are at their defaults."""
    if option.type != "integer" or option.maximum is None:
        return option
    try:
        game.ruleset_for({option.name: option.maximum})
    except Invalid:
        return _by_itself(game, replace(option, maximum=option.maximum - 1))
    return option


def _described(game: AnyGame) -> GameRules:
    usual = game.seating(game.ruleset_for({}))
    return GameRules(
        game=game.name,
        title=game.title,
        summary=game.summary,
        rules_version=game.rules_version,
        real_time=game.real_time,
        lowest_wins=game.lowest_wins,
        min_seats=usual.fewest,
        max_seats=most_seats(game),
        default_max_seats=usual.most,
        options=tuple(_by_itself(game, option) for option in game.options),
        structured_options=game.structured_options,
        bots=tuple(BotLevel(level, usual_pace(game, level)) for level in _LEVELS),
    )


RULES = Rules(
    tuple(map(_described, GAMES.values())),
    TABLE_OPTIONS,
    Caps(LATEST.events_a_round, LATEST.events_a_game, LATEST.undos_a_round, MOST_LIVE_TABLES),
)
