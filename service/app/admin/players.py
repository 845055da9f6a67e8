"""Finding players, and what the operator does to one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress

from msgspec import Struct
from msgspec.structs import asdict

from service.app.access.players import Players
from service.app.accounts.administration import AccountAdministration, AccountDetails, NewAccount
from service.app.admin.directory import Directory, GameFilter, GameLine
from service.app.admin.games import AdminGames
from service.app.admin.journal import Journal, Operator
from service.app.catalog import indexes
from service.app.clubs.club import shut_out
from service.app.clubs.roster import Roster
from service.games.errors import Missing
from service.store.inventory import Inventory
from service.table.names import resembles
from service.table.times import Timestamp

_AT_ONCE = 500
_RECENT_GAMES = 10


class PlayerLine(Struct, frozen=True):
    """`other_names` are those at their tables that are not today's."""

    id: str
    name: str
    other_names: list[str]
    games: int
    last_game_at: Timestamp | None
    suspended_at: Timestamp | None


class PlayerList(Struct, frozen=True):
    """Of the `total` that match, those whose last game is the newest."""

    players: list[PlayerLine]
    total: int


class Membership(Struct, frozen=True):
    id: str
    name: str
    members: int
    owner: bool


class PlayerDetails(AccountDetails, frozen=True):
    """`live_games` are those that they sit at or host, which keep them from being erased."""

    games: int
    live_games: list[GameLine]
    recent_games: list[GameLine]
    clubs: list[Membership]

    @property
    def clubs_to_hand_over(self) -> list[Membership]:
        """These keep them from being erased too."""
        return [club for club in self.clubs if club.owner and club.members > 1]


class _Seen(Struct):
    names: set[str] = set()
    games: int = 0
    last_at: Timestamp = ""


class AdminPlayers:
    def __init__(
        self,
        inventory: Inventory,
        players: Players,
        accounts: AccountAdministration,
        roster: Roster,
        directory: Directory,
        games: AdminGames,
        journal: Journal,
    ) -> None:
        self._inventory = inventory
        self._players = players
        self._accounts = accounts
        self._roster = roster
        self._directory = directory
        self._games = games
        self._journal = journal

    def find(self, name: str | None, limit: int, *, suspended: bool) -> PlayerList:
        """A name at a table counts too, so renaming hides nobody."""
        seen = self._seen_at_tables()
        found = [
            player
            for player, today in self._names()
            if not name or any(resembles(each, name) for each in (today, *seen[player].names))
        ]
        found.sort(key=lambda player: seen[player].last_at, reverse=True)
        lines = []
        for player in found if suspended else found[:limit]:
            with suppress(Missing):
                lines.append(_line(self._accounts.describe(player), seen[player]))
        if suspended:
            lines = [line for line in lines if line.suspended_at]
        return PlayerList(lines[:limit], len(lines if suspended else found))

    def show(self, player_id: str) -> PlayerDetails:
        account = self._accounts.describe(player_id)
        recent = self._directory.find(GameFilter(player=player_id), _RECENT_GAMES)
        return PlayerDetails(
            **asdict(account),
            games=recent.total,
            live_games=self._live_games(player_id),
            recent_games=recent.games,
            clubs=[
                Membership(club.id, club.name, len(club.members), club.owner == player_id)
                for club in self._roster.clubs_of(player_id)
            ],
        )

    def add(self, name: str, by: Operator, plays: Iterable[str] = ()) -> NewAccount:
        """Its id is not known beforehand, and it harms nobody, so it is logged afterwards."""
        account = self._accounts.create(name, plays)
        with self._recording(by, "add-player", account.id):
            return account

    def suspend(self, player_id: str, by: Operator) -> PlayerDetails:
        with self._recording(by, "suspend", player_id):
            self._accounts.suspend(player_id)
        return self.show(player_id)

    def unsuspend(self, player_id: str, by: Operator) -> PlayerDetails:
        with self._recording(by, "unsuspend", player_id):
            self._accounts.unsuspend(player_id)
        return self.show(player_id)

    def issue_recovery(self, player_id: str, by: Operator) -> str:
        with self._recording(by, "recovery", player_id):
            return self._accounts.issue_recovery(player_id)

    def erase(
        self, player_id: str, by: Operator, *, close: list[str], hand_over: list[str]
    ) -> None:
        """It first ends the games and hands over the clubs that the operator has agreed to."""
        with self._recording(by, "erase", player_id):
            for game_id in close:
                self._games.close(game_id, by)
            joined = [c.id for c in self._roster.clubs_of(player_id)]
            for club_id in {*hand_over, *joined}:
                self._roster.change(club_id, lambda club: shut_out(club, player_id))
            self._accounts.erase(player_id)

    def finish_erasing(self, player_id: str) -> None:
        """If the account is gone, removes what an erasure that was cut short left, and raises."""
        if not self._players.names([player_id]):
            self._accounts.erase(player_id)

    def _recording(self, by: Operator, action: str, player_id: str) -> AbstractContextManager[None]:
        name = self._accounts.describe(player_id).name
        return self._journal.recording(by, action, player_id, name)

    def _live_games(self, player_id: str) -> list[GameLine]:
        ids = self._directory.filed_under(indexes.played_by(player_id, live=True))
        return [
            line
            for line in self._directory.lines(ids)
            if line.is_live and player_id in (line.host, *(each.id for each in line.players))
        ]

    def _names(self) -> Iterator[tuple[str, str]]:
        ids = self._inventory.player_ids()
        for start in range(0, len(ids), _AT_ONCE):
            yield from self._players.names(ids[start : start + _AT_ONCE]).items()

    def _seen_at_tables(self) -> defaultdict[str, _Seen]:
        seen: defaultdict[str, _Seen] = defaultdict(_Seen)
        for line in self._directory.lines(self._inventory.game_ids()):
            if line.imported_at or line.host is None:
                continue
            people = {each.id: each.name for each in line.players if not each.bot}
            for player in {line.host, *people}:
                seen[player].games += 1
                seen[player].last_at = max(seen[player].last_at, line.created_at or "")
            for player, name in people.items():
                seen[player].names.add(name)
        return seen


def _line(account: AccountDetails, seen: _Seen) -> PlayerLine:
    others, last_at = sorted(seen.names - {account.name}), seen.last_at or None
    return PlayerLine(account.id, account.name, others, seen.games, last_at, account.suspended_at)
