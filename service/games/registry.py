"""The games that the service hosts."""

from dataclasses import replace

from service.games.game import AnyGame
from service.games.nertz.game import NERTZ
from service.games.rummy.game import RUMMY

_VERSIONS: tuple[AnyGame, ...] = (
    NERTZ,
    RUMMY,
    replace(NERTZ, rules_version=2, table_edition=2),
    replace(RUMMY, rules_version=2, table_edition=2),
)
"""Every rules version that was ever released, a game's newest last."""

GAMES = {game.name: game for game in _VERSIONS}
"""What a new table plays."""

VERSIONS = {(game.name, game.rules_version): game for game in _VERSIONS}
"""A table keeps the rules that it was made with, for its play and for its audit."""
