"""Every game on the server, listed or not. It is told from summaries, which hold no card."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec import Struct

from service.app.catalog import indexes
from service.app.catalog.indexes import Summary
from service.app.errors import Damaged, ErrorCode, NewerVersion
from service.app.log.reader import LogReader
from service.games.errors import Missing
from service.games.options import Given
from service.store import keys
from service.store.store import Store
from service.table import names
from service.table.times import Timestamp, timestamp

LIVE = ("lobby", "playing", "break")
UNREADABLE = "unreadable"

_AT_ONCE = 500


class Sitter(Struct, frozen=True):
    id: str
    name: str
    bot: bool
    seat: int
    total: int


class GameLine(Struct, frozen=True):
    """Of a log that is damaged or from a newer version, only the id may be known."""

    id: str
    status: str
    game: str | None = None
    round: int | None = None
    created_at: Timestamp | None = None
    host: str | None = None
    players: tuple[Sitter, ...] = ()
    imported_at: Timestamp | None = None

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def description(self) -> str:
        who = ", ".join(each.name for each in self.players)
        return ", ".join(filter(None, (self.game, self.status, who and f"with {who}")))


class GameDetails(GameLine, frozen=True):
    events: int | None = None
    last_event_at: Timestamp | None = None
    club: str | None = None
    closed_by_operator: bool = False
    winners: tuple[int, ...] = ()
    former_players: dict[str, str] = {}
    """Their names, by id."""
    options: Given = {}
    problem: str | None = None


class GameList(Struct, frozen=True):
    """The newest of the `total` games that match."""

    games: list[GameLine]
    total: int


class GameFilter(NamedTuple):
    game: str | None = None
    status: str | None = None
    """Also `live` or `ended`."""
    name: str | None = None
    player: str | None = None
    club: str | None = None
    imported: bool = False


class Directory:
    def __init__(self, store: Store, reader: LogReader) -> None:
        self._store = store
        self._reader = reader

    def find(self, wanted: GameFilter, limit: int) -> GameList:
        total = 0

        def matching() -> Iterator[GameLine]:
            nonlocal total
            for line in self.lines(self._candidates(wanted)):
                if _matches(line, wanted):
                    total += 1
                    yield line

        games = heapq.nlargest(limit, matching(), key=lambda each: (each.created_at or "", each.id))
        return GameList(games, total)

    def show(self, game_id: str) -> GameDetails:
        try:
            table = self._reader.head(game_id).table
        except (Damaged, NewerVersion) as error:
            return GameDetails(game_id, UNREADABLE, problem=str(error))
        except Missing:
            if keys.is_id(game_id) and self._store.inventory.has_keys(game_id):
                return GameDetails(game_id, UNREADABLE, problem="its deletion was cut short")
            raise Missing(
                ErrorCode.NO_SUCH_GAME, f"There is no game with the id {game_id}."
            ) from None
        line = _line(indexes.summary(table), self._store.imports.imported_at(game_id))
        return GameDetails(
            **msgspec.structs.asdict(line),
            events=table.seq,
            last_event_at=timestamp(table.at),
            club=table.setup.opened.club,
            closed_by_operator=table.closed_by_operator,
            winners=table.winners,
            former_players={id_: each.name for id_, each in table.admission.former.items()},
            options=table.setup.given_options,
        )

    def lines(self, game_ids: Sequence[str]) -> Iterator[GameLine]:
        for start in range(0, len(game_ids), _AT_ONCE):
            ids = game_ids[start : start + _AT_ONCE]
            marks = self._store.imports.marks(ids)
            imported = {game_id: mark.imported_at for game_id, mark in marks.items()}
            for game_id, stored in zip(ids, self._store.catalog.summaries(ids), strict=True):
                try:
                    yield _line(self._summary(game_id, stored), imported.get(game_id))
                except (Damaged, NewerVersion):
                    yield GameLine(game_id, UNREADABLE)
                except Missing:
                    continue

    def filed_under(self, *index_names: str) -> list[str]:
        members: Iterable[str] = (m for n in index_names for m in self._store.inventory.members(n))
        return sorted(set(map(indexes.game_id_of, members)))

    def _candidates(self, wanted: GameFilter) -> list[str]:
        groups = []
        if player := wanted.player:
            played, left = indexes.played_by(player, live=False), indexes.left_by(player)
            groups.append(set(self.filed_under(played, left)))
        if wanted.club:
            groups.append(set(self.filed_under(indexes.of_club(wanted.club))))
        return sorted(set.intersection(*groups)) if groups else self._store.inventory.game_ids()

    def _summary(self, game_id: str, stored: bytes | None) -> Summary:
        with suppress(msgspec.DecodeError, UnicodeError):
            return indexes.read_summary(stored or b"")
        try:
            return indexes.summary(self._reader.head(game_id).table)
        finally:
            self._reader.forget(game_id)


def _line(summary: Summary, imported_at: int | None) -> GameLine:
    players = tuple(
        Sitter(each.id, each.name, each.bot, seat.seat, seat.total)
        for seat in summary.seats
        for each in seat.players
    )
    return GameLine(
        summary.id,
        summary.status,
        summary.game,
        summary.round,
        summary.created_at,
        summary.host,
        players,
        None if imported_at is None else timestamp(imported_at),
    )


def _matches(line: GameLine, wanted: GameFilter) -> bool:
    stage = "live" if line.is_live else "ended" if line.game else None
    people = (each.name for each in line.players if not each.bot)
    return (
        wanted.game in (None, line.game)
        and wanted.status in (None, line.status, stage)
        and (not wanted.imported or line.imported_at is not None)
        and (not wanted.name or any(names.resembles(name, wanted.name) for name in people))
    )
