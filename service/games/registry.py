"""The games that the service hosts."""

from service.games.game import AnyGame
from service.games.nertz.game import NERTZ
from service.games.rummy.game import RUMMY

_HOSTED: tuple[AnyGame, ...] = (NERTZ, RUMMY)

GAMES = {game.name: game for game in _HOSTED}
