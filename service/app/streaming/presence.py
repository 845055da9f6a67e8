"""Who follows a game now. A process counts its own streams, and tells Redis of them by the game."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from msgspec import UNSET, Struct, UnsetType

from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.app.streaming.chat import is_at_table
from service.app.streaming.sweeper import Sweeper
from service.store import keys
from service.store.database import Unavailable
from service.store.followers import Followers
from service.table.state import Table

BEAT_SECONDS = 2.0
"""A third of the lease. A dead process's followers go within the lease and one beat."""
READER_SECONDS = 30
"""A seated bot account follows its table for so long after a read. Programs often only poll."""
_GAP_SECONDS = 0.25


class Presence(Struct, frozen=True):
    """Who follows the table now. `online` has the ids of its players and its host, and is shown
    only to them. `spectators` counts all others: each account once, and each stream without one.
    """

    spectators: int
    online: list[str] | UnsetType = UNSET


class Crowd(Struct, frozen=True):
    """The followers of a game on all processes."""

    anonymous: int = 0
    accounts: frozenset[str] = frozenset()

    def seen_at(self, table: Table, *, inside: bool) -> Presence:
        people = dict.fromkeys([*(human.id for human in table.humans()), table.host])
        online = [player for player in people if player in self.accounts]
        spectators = self.anonymous + len(self.accounts) - len(online)
        return Presence(spectators, online if inside else UNSET)


class _Reading(Struct, frozen=True):
    until: float
    leave: Callable[[], None]


class Attendance:
    def __init__(self, followers: Followers, reader: LogReader, imports: Imports) -> None:
        self._followers = followers
        self._reader = reader
        self._imports = imports
        self._streams: dict[str, dict[str, Counter[str | None]]] = {p: {} for p in keys.PARTITIONS}
        """By partition, game and account."""
        self._readings: dict[str, dict[tuple[str, str], _Reading]] = {
            p: {} for p in keys.PARTITIONS
        }
        """By partition, and game with account. Each counts as a stream."""
        self._versions = dict.fromkeys(keys.PARTITIONS, 0)
        self._sweepers = {
            p: Sweeper(partial(self._tell, p), beat_seconds=BEAT_SECONDS, gap_seconds=_GAP_SECONDS)
            for p in keys.PARTITIONS
        }

    def enter(self, game_id: str, player: str | None) -> Callable[[], None]:
        """Returns what leaves again, which may be called twice and never waits."""
        games, sweeper = self._streams[game_id[0]], self._sweepers[game_id[0]]
        streams = games.setdefault(game_id, Counter())
        streams[player] += 1
        present = True

        def leave() -> None:
            nonlocal present
            if present:
                present = False
                streams[player] -= 1
                if not streams[player]:
                    del streams[player]
                if not streams:
                    del games[game_id]
                sweeper.mark(game_id)

        sweeper.mark(game_id)
        return leave

    def note_reader(self, table: Table, bot: str, wait: float = 0) -> None:
        """A bot account has read the table, or begins to `wait` for it."""
        readings, key = self._readings[table.id[0]], (table.id, bot)
        before = readings.pop(key, None)
        if table.seat_of(bot) is not None:
            leave = before.leave if before else self.enter(table.id, bot)
            readings[key] = _Reading(time.monotonic() + wait + READER_SECONDS, leave)
        elif before:
            before.leave()

    def of(self, game_id: str, player: str | None) -> Presence:
        table = self._reader.head(game_id).table
        crowd = self.crowd(game_id, self._followers.elsewhere([game_id])[0])
        inside = is_at_table(table, player) and not self._imports.include(table)
        return crowd.seen_at(table, inside=inside)

    def crowd(self, game_id: str, elsewhere: Iterable[bytes]) -> Crowd:
        """This process's own followers count as they are now, and not as Redis last heard."""
        streams = self._streams[game_id[0]].get(game_id) or Counter()
        anonymous, accounts = streams[None], set(filter(None, list(streams)))
        for said in elsewhere:
            count, *players = said.decode().split()
            anonymous += int(count)
            accounts.update(players)
        return Crowd(anonymous, frozenset(accounts))

    def _end_readings(self, partition: str) -> None:
        readings, now = self._readings[partition], time.monotonic()
        for key, reading in list(readings.items()):
            if reading.until <= now:
                readings.pop(key, None)
                reading.leave()

    def _tell(self, partition: str, changed: set[str], beat: bool) -> bool:
        if beat:
            self._end_readings(partition)
        games, version = self._streams[partition], self._versions[partition]
        self._versions[partition] = 0  # After a failure, what Redis holds is unknown.
        try:
            if version:
                version = self._followers.tell(partition, version, self._said(partition, changed))
            if not version:
                everything = self._said(partition, {*changed, *games})
                version = self._followers.tell(partition, 0, everything)
        except Unavailable:
            if games:
                raise
        else:
            self._versions[partition] = version
        return bool(games)

    def _said(self, partition: str, game_ids: Iterable[str]) -> dict[str, bytes]:
        said = dict.fromkeys(game_ids, b"")
        for game_id in said:
            if streams := self._streams[partition].get(game_id):
                words = [str(streams[None]), *filter(None, list(streams))]
                said[game_id] = " ".join(words).encode()
        return said
