"""Keeping each room up to date. However many its readers are, Redis is read once for it.

A wake-up has a room read at once. All are also read at every beat, which finds what a lost wake-up
was for, and the followers of a process that has died.
"""

import time
from contextlib import suppress
from functools import partial

from service.app.errors import Damaged
from service.app.log.reader import LogReader
from service.app.streaming.messages import Topic
from service.app.streaming.presence import BEAT_SECONDS, Attendance
from service.app.streaming.room import Place, Room
from service.app.streaming.sweeper import Sweeper
from service.app.streaming.watches import Watches
from service.games.errors import Missing
from service.store import keys
from service.store.chat import Line
from service.store.database import Unavailable
from service.store.store import Store
from service.store.subscriptions import LOG

_GAP_SECONDS = 0.02
_QUIET_SECONDS_A_READER = 0.002
_MOST_QUIET_SECONDS = 1.5
"""Telling readers of a change in presence wakes them all, so a crowd is told less often."""


class Rooms:
    def __init__(
        self, store: Store, reader: LogReader, watches: Watches, attendance: Attendance
    ) -> None:
        self._store = store
        self._reader = reader
        self._watches = watches
        self._attendance = attendance
        self._rooms: dict[str, dict[str, Room]] = {p: {} for p in keys.PARTITIONS}
        self._sweepers = {
            p: Sweeper(partial(self._read, p), beat_seconds=BEAT_SECONDS, gap_seconds=_GAP_SECONDS)
            for p in keys.PARTITIONS
        }

    def chat_start(self, game_id: str) -> int:
        """The number after which a reader who enters now is given the chat."""
        room = self._rooms[game_id[0]].get(game_id)
        if room and room.chat_at is not None:
            return room.chat_at
        return self._store.chat.last_number(game_id)

    def enter(
        self, game_id: str, player: str | None, topics: frozenset[Topic], chat_start: int | None
    ) -> Place:
        rooms, sweeper = self._rooms[game_id[0]], self._sweepers[game_id[0]]
        if (room := rooms.get(game_id)) is None:
            room = rooms[game_id] = Room(lambda: self._reader.known_head(game_id).table)
            room.stop_listening = self._store.subscriptions.listen(
                game_id, lambda topic: None if topic == LOG else sweeper.mark(game_id)
            )
        room.readers += 1
        room.wanted.update(topics)
        if room.chat_at is None:
            room.chat_at = chat_start
        place = Place(room, player, topics)
        sweeper.mark(game_id)
        return place

    def leave(self, game_id: str, place: Place) -> None:
        room = place.room
        room.readers -= 1
        room.wanted.subtract(place.topics)
        if not room.wanted["chat"]:
            room.chat_at, room.chat = None, {}
        if not room.wanted["presence"]:
            room.crowd = None
        if not room.readers:
            del self._rooms[game_id[0]][game_id]
            room.stop_listening()

    def _read(self, partition: str, marked: set[str], beat: bool) -> bool:
        rooms = self._rooms[partition].copy()
        if not beat:
            rooms = {game_id: rooms[game_id] for game_id in marked & rooms.keys()}
        places = {id_: room.chat_at for id_, room in rooms.items() if room.chat_at is not None}
        lines = self._store.chat.after(places)
        crowded = [id_ for id_, room in rooms.items() if room.wanted["presence"]]
        said = self._store.followers.elsewhere(crowded) if crowded else []
        elsewhere = dict(zip(crowded, said, strict=True))
        named = self._store.catalog.named_rematches(
            [id_ for id_, room in rooms.items() if room.wanted["rematch"]]
        )
        for id_, room in rooms.items():
            # One game's trouble must not hold up the others. The next beat tries it again.
            with suppress(Missing, Damaged, Unavailable):
                self._update(id_, room, lines.get(id_, []), elsewhere.get(id_), named.get(id_))
        return bool(self._rooms[partition])

    def _update(
        self,
        game_id: str,
        room: Room,
        lines: list[Line],
        elsewhere: list[bytes] | None,
        named: str | None,
    ) -> None:
        crowd = None if elsewhere is None else self._attendance.crowd(game_id, elsewhere)
        quiet = min(room.readers * _QUIET_SECONDS_A_READER, _MOST_QUIET_SECONDS)
        if crowd == room.crowd:
            crowd = None
        elif crowd and room.crowd and time.monotonic() < room.crowd_at + quiet:
            crowd = None
            self._sweepers[game_id[0]].mark_in(game_id, room.crowd_at + quiet - time.monotonic())
        rematch = self._store.catalog.rematch(game_id) if named and named != room.rematch else None
        if not (lines or crowd or rematch):
            return
        # Whoever was removed before these were stored is then known to be gone.
        self._reader.head(game_id)
        room.add_lines(lines)
        if crowd:
            room.set_crowd(crowd, time.monotonic())
        room.rematch = rematch or room.rematch
        room.version += 1
        self._watches.wake(game_id)
