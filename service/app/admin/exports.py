"""Many ended games as JSON lines."""

import shutil
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from service.app.admin.directory import Directory
from service.app.catalog import indexes
from service.app.errors import Damaged, ErrorCode
from service.app.fairness import export
from service.app.log import codec
from service.app.log.chain import Link
from service.app.log.reader import LogReader
from service.games.errors import Missing, Refusal
from service.store.log import Entry
from service.store.store import Store

_AT_ONCE = 500


class Selection(NamedTuple):
    """A game must meet all that is given. Times are those of its end, and `until` is left out."""

    ids: frozenset[str] = frozenset()
    games: frozenset[str] = frozenset()
    """Names. With `ids` too, a game needs only one of the two."""
    club: str | None = None
    since: int = 0
    until: float = float("inf")


class Exports:
    def __init__(self, store: Store, reader: LogReader, directory: Directory) -> None:
        self._store = store
        self._reader = reader
        self._directory = directory

    def select(self, wanted: Selection) -> list[str]:
        """Ids, in the order of the games' ends. A lobby that never started must be named."""
        ends = {game_id: self._ended(game_id).table.at for game_id in sorted(wanted.ids)}
        if wanted.games or not wanted.ids:
            ends |= self._ends()
        ids = [id_ for id_, at in ends.items() if wanted.since <= at < wanted.until]
        if wanted.club:
            of_club = set(self._directory.filed_under(indexes.of_club(wanted.club)))
            if not of_club:
                detail = f"No game belongs to a club with the id {wanted.club}."
                raise Missing(ErrorCode.NO_SUCH_GAME, detail)
            ids = [game_id for game_id in ids if game_id in of_club]
        if wanted.games:
            lines = self._directory.lines(ids)
            ids = [g.id for g in lines if g.game in (*wanted.games, None) or g.id in wanted.ids]
        return sorted(ids, key=lambda game_id: (ends[game_id], game_id))

    def write(self, game_id: str, file: IO[bytes]) -> int:
        """Writes one whole line and gives its size, or raises `Missing`, `Damaged` or
        `NewerVersion` and writes nothing.
        """
        head = self._ended(game_id)
        with SpooledTemporaryFile(export.MOST_BYTES_IN_MEMORY) as line:
            for piece in export.written(head, self._entries(game_id, head)):
                line.write(piece.replace(b"\n", b""))
            line.write(b"\n")
            line.seek(0)
            shutil.copyfileobj(line, file)
            return line.tell()

    def _ends(self) -> dict[str, int]:
        members = self._store.inventory.members(indexes.ENDED)
        ends = {indexes.game_id_of(m): indexes.time_of(m) for m in members}
        ids = list(ends)
        # An import is filed under the time of its import.
        for start in range(0, len(ids), _AT_ONCE):
            for game_id, mark in self._store.imports.marks(ids[start : start + _AT_ONCE]).items():
                ends[game_id] = mark.ended_at
        return ends

    def _ended(self, game_id: str) -> Link:
        try:
            head = self._reader.head(game_id)
        except Missing:
            raise Missing(
                ErrorCode.NO_SUCH_GAME, f"There is no game with the id {game_id}."
            ) from None
        finally:
            self._reader.forget(game_id)
        if not head.table.ended:
            detail = f"Game {game_id} has not ended, and an export shows every card."
            raise Refusal(ErrorCode.GAME_NOT_ENDED, detail)
        return head

    def _entries(self, game_id: str, head: Link) -> Iterator[Entry]:
        """The log is read a second time, and may have been deleted since the first."""
        last = Entry(0, codec.GENESIS, b"")
        for last in self._store.log.whole(game_id):
            yield last
        if last.hash != head.hash:
            self._ended(game_id)
            raise Damaged(game_id, last.seq + 1)
