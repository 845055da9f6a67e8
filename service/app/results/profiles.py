"""A player's name and record, which anyone may read."""

from msgspec import Struct

from service.app.access.players import Players, kind_of
from service.app.errors import no_such_player
from service.games.registry import GAMES
from service.store.records import Records
from service.table.commands import AccountKind


class GameRecord(Struct, frozen=True):
    """A player's finished games of one kind. `played` includes those that they won or left."""

    played: int
    won: int
    left: int


class Profile(Struct, frozen=True):
    """A player, with a `record` for each game's name. `plays` has the games of a bot account, and
    is empty for a person.
    """

    id: str
    name: str
    account: AccountKind
    plays: tuple[str, ...]
    record: dict[str, GameRecord]


class Profiles:
    def __init__(self, records: Records, players: Players) -> None:
        self._records = records
        self._players = players

    def of(self, player_id: str) -> Profile:
        found = self._players.public(player_id)
        if found is None:
            raise no_such_player()
        counts, record = self._records.counts(player_id), {}
        for game in GAMES:
            won, lost, left = (counts.get(f"{game} {how}", 0) for how in ("won", "lost", "left"))
            record[game] = GameRecord(won + lost + left, won, left)
        return Profile(player_id, found.name, kind_of(found), found.plays, record)
