"""The public list of games, a club's and a player's own."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from service.app.catalog import indexes
from service.app.catalog.indexes import Summary
from service.app.errors import Damaged, NewerVersion
from service.app.log.reader import LogReader
from service.games.errors import Missing
from service.store.catalog import Catalog
from service.table.prospects import waits_for
from service.table.state import Table

_MOST_EXAMINED = 500


class GamePage(Struct, frozen=True):
    """Games, newest first. `next` is the `cursor` of the next page, or null on the last."""

    games: list[Summary]
    next: str | None


class GameLists:
    def __init__(self, reader: LogReader, catalog: Catalog) -> None:
        self._reader = reader
        self._catalog = catalog

    def public(
        self, game: str | None, status: str | None, cursor: str | None, limit: int
    ) -> GamePage:
        return self._page(indexes.listed(game, status), cursor, limit)

    def of_club(
        self, club_id: str, game: str | None, status: str | None, cursor: str | None, limit: int
    ) -> GamePage:
        return self._page(indexes.of_club(club_id, game, status), cursor, limit)

    def club_game_ids(self, club_id: str) -> Iterator[str]:
        """All of them, newest first, also if the club has been deleted."""
        cursor = None
        while members := self._catalog.last(indexes.of_club(club_id), cursor, _MOST_EXAMINED):
            yield from map(indexes.game_id_of, members)
            cursor = members[-1]

    def of_player(
        self,
        player_id: str,
        cursor: str | None,
        limit: int,
        *,
        waiting: bool,
        live: bool,
        left: bool,
    ) -> GamePage:
        if waiting:
            return self._waiting_for(player_id, cursor, limit)
        if live:
            return self._page(indexes.played_by(player_id, live=True), cursor, limit)
        others = [indexes.left_by(player_id)] if left else []
        return self._page(indexes.played_by(player_id, live=False), cursor, limit, *others)

    def _waiting_for(self, player_id: str, cursor: str | None, limit: int) -> GamePage:
        members = self._catalog.last(
            indexes.played_by(player_id, live=True), cursor, _MOST_EXAMINED
        )
        games: list[Summary] = []
        for index, member in enumerate(members):
            table = self._table(indexes.game_id_of(member))
            if table and waits_for(table, player_id):
                if len(games) == limit:
                    return GamePage(games, members[index - 1])
                games.append(indexes.summary(table))
        return GamePage(games, members[-1] if len(members) == _MOST_EXAMINED else None)

    def _page(self, index: str, cursor: str | None, limit: int, *others: str) -> GamePage:
        members = self._catalog.last(index, cursor, limit + 1, *others)
        ids = [indexes.game_id_of(member) for member in members[:limit]]
        games = []
        for game_id, stored in zip(ids, self._catalog.summaries(ids), strict=True):
            try:
                games.append(indexes.read_summary(stored or b""))
            except (msgspec.DecodeError, UnicodeError):
                if table := self._table(game_id):
                    games.append(indexes.summary(table))
        return GamePage(games, members[limit - 1] if len(members) > limit else None)

    def _table(self, game_id: str) -> Table | None:
        """One game that cannot be read does not spoil a list."""
        try:
            return self._reader.head(game_id).table
        except (Missing, Damaged, NewerVersion):
            return None
