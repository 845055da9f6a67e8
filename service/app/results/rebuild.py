"""Adding the results that are missing, from the logs, and working out every total anew.

It only does what a worker does, one game at a time, so servers may run and it may be stopped.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct

from service.app.catalog import indexes
from service.app.errors import Damaged, NewerVersion
from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.app.results import totals
from service.app.results.counting import count
from service.app.results.result import Result, result_of
from service.games.errors import Missing
from service.games.registry import GAMES
from service.store.standings import Series
from service.store.store import Store

Progress = Callable[[int, int], None]
"""Told how many ended games have been looked at, and of about how many."""

_PAGE = 100


class Rebuilt(Struct):
    games: int = 0
    """The ended games that were looked at."""
    results: int = 0
    """Those of them that count."""
    added: int = 0
    """Those results that were missing, wholly or in part."""
    unreadable: list[str] = []
    """The games whose logs are damaged, or were written by a newer version."""


class Rebuild:
    def __init__(self, store: Store, reader: LogReader, imports: Imports) -> None:
        self._store = store
        self._reader = reader
        self._imports = imports

    def run(self, progress: Progress) -> Rebuilt:
        """Raises `Unavailable`, and can then be run again."""
        store, done = self._store, Rebuilt()
        self._recount()
        expected = store.catalog.size(indexes.ENDED)
        for game_ids in self._ended_games():
            counted = count(store, list(self._results(game_ids, done, progress, expected)))
            for error in counted.waiting.values():
                raise error
            done.added += len(counted.added)
        return done

    def _recount(self) -> None:
        """From the stored results, which include those of deleted games."""
        store = self._store
        for player in store.inventory.players_with_results():
            store.records.recount(player)
        for club in store.inventory.clubs_with_results():
            for series in (Series(club, game) for game in GAMES):
                store.club_results.drop_checkpoints(series)
                totals.add_checkpoints(store.club_results, series)

    def _ended_games(self) -> Iterator[list[str]]:
        before = None
        while members := self._store.catalog.last(indexes.ENDED, before, _PAGE):
            yield [indexes.game_id_of(member) for member in members]
            before = members[-1]

    def _results(
        self, game_ids: list[str], done: Rebuilt, progress: Progress, expected: int
    ) -> Iterable[Result]:
        for game_id, summary in zip(game_ids, self._store.catalog.summaries(game_ids), strict=True):
            try:
                result = self._result(game_id) if _may_count(summary) else None
            except (Damaged, NewerVersion):
                done.unreadable.append(game_id)
            else:
                if result:
                    done.results += 1
                    yield result
            done.games += 1
            progress(done.games, max(expected, done.games))

    def _result(self, game_id: str) -> Result | None:
        try:
            table = self._reader.head(game_id).table
        except Missing:
            return None
        self._reader.forget(game_id)
        return None if self._imports.is_imported(game_id) else result_of(table)


def _may_count(stored: bytes | None) -> bool:
    """Spares folding most logs that give no result. Without a summary, the log decides."""
    with suppress(msgspec.DecodeError, UnicodeError):
        summary = indexes.read_summary(stored or b"")
        people = any(not player.bot for seat in summary.seats for player in seat.players)
        return summary.status == "finished" and not summary.prepared and people
    return True
