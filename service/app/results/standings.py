"""Who has done best in a club, over a range of dates."""

from datetime import UTC, date, datetime, time, tzinfo
from typing import NamedTuple

from msgspec import Struct

from service.app.access.players import Caller, Players
from service.app.clubs.clubs import Clubs
from service.app.results import totals
from service.games.errors import Invalid
from service.games.registry import GAMES
from service.store.standings import ClubResults, Series


class Standing(Struct, frozen=True):
    """One player's games in the range, under today's name. `mean_score` is of the final totals."""

    player: str
    name: str
    played: int
    won: int
    left: int
    mean_score: float


class StandingList(Struct, frozen=True):
    """Best first: by wins, then by the share of games won, then by the mean score."""

    standings: list[Standing]


class Season(NamedTuple):
    """Whole days in a time zone, the first and the last included."""

    first: date | None = None
    last: date | None = None
    zone: tzinfo = UTC

    def span(self) -> tuple[int, int]:
        """Its first millisecond, and the first after it. Raises `Invalid`."""
        first, last = self.first or date.min, self.last or date.max
        if first > last:
            raise Invalid("to", f"Must not be before the first day, {first}.")
        start = datetime.combine(first, time.min, self.zone)
        # Where clocks go back at midnight, a day has its last second twice.
        last_second = datetime.combine(last, time(23, 59, 59, fold=1), self.zone)
        return int(start.timestamp()) * 1000, int(last_second.timestamp() + 1) * 1000


class Standings:
    def __init__(self, results: ClubResults, players: Players, clubs: Clubs) -> None:
        self._results = results
        self._players = players
        self._clubs = clubs

    def of(self, club_id: str, caller: Caller, game: str, season: Season) -> StandingList:
        self._clubs.require_member(club_id, caller)
        found = totals.between(self._results, Series(club_id, game), *season.span())
        names = self._players.names(found)
        rows = [
            Standing(player, names[player], played, won, left, round(score / played, 2))
            for player, (played, won, left, score) in found.items()
            if player in names
        ]
        sign = 1 if GAMES[game].lowest_wins else -1
        rows.sort(key=lambda r: (-r.won, -r.won / r.played, sign * r.mean_score, r.name, r.player))
        return StandingList(rows)
