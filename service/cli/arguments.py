"""Ids and dates, as an operator has them at hand."""

import re
from datetime import UTC, date, datetime, time
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    _Type = click.ParamType[Any]
else:  # It is generic only in later releases of click.
    _Type = click.ParamType

_LINK = re.compile(r"/(?:games|players|clubs)/([^/?#]+)")
_DAY_MS = 24 * 60 * 60 * 1000


class Id(_Type):
    """An id, or a link to its page."""

    name = "id"

    def __init__(self, what: str, advice: str) -> None:
        self._what, self._advice = what, advice

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        from service.store import keys

        link = _LINK.search(value)
        found: str = (link[1] if link else value).strip().lower()
        if not keys.is_id(found):
            self.fail(f"{value!r} is no id of a {self._what}. {self._advice}", param, ctx)
        return found


GAME_ID = Id("game", "`cardtable admin games` lists them.")
PLAYER_ID = Id("player", "Find it with `cardtable admin players --name NAME`.")
CLUB_ID = Id("club", "It is in the address of the club's page.")


class GameName(_Type):
    """A game's name in the API or its title, or with `ids` also the id of one game."""

    name = "game"

    def __init__(self, *, ids: bool = False) -> None:
        self._ids = ids

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        from service.games.registry import GAMES

        for game in GAMES.values():
            if value.strip().casefold() in (game.name, game.title.casefold()):
                return game.name
        choices = f"Choose from {', '.join(GAMES)}"
        if not self._ids:
            self.fail(f"{value!r} is no game. {choices}.", param, ctx)
        return Id("game, nor its name", f"{choices}, or give an id.").convert(value, param, ctx)


class Moment(_Type):
    """Unix milliseconds, from an ISO date or time, in UTC unless it names its offset."""

    name = "date"

    def __init__(self, *, end: bool = False) -> None:
        """With `end`, a date means the end of that day."""
        self._end = end

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return _ms(datetime.combine(date.fromisoformat(value), time())) + self._end * _DAY_MS
        except ValueError:
            pass
        try:
            return _ms(datetime.fromisoformat(value))
        except ValueError:
            examples = "2026-03-31 or 2026-03-31T19:00+01:00"
            self.fail(f"{value!r} is no date. Write it as {examples}.", param, ctx)


def _ms(moment: datetime) -> int:
    return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
