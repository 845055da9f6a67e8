"""Reading and writing clubs, and finding a player's.

A club and its members lie in different partitions, so no one script can write both. What stays
true here, under any crash or repeat:

- The club alone says who is a member. A player's *notes* only say where to look.
- Every member has a note: it is written before they join, and again afterwards.
- Leaving, a removal and a deletion write only the club. The next reader drops a note that leads
  nowhere, unless its join may still be on its way.
"""

from collections.abc import Callable

import msgspec

from service.app.clubs.club import Club, decode, without
from service.app.errors import ErrorCode, Unauthorized
from service.app.runtime.clock import Clock
from service.games.errors import Problem, Refusal
from service.store import keys
from service.store.clubs import ClubRecords
from service.store.database import Unavailable
from service.table.times import MINUTE

MOST_CLUBS = 20

_JOINING_MS = MINUTE
_MOST_TRIES = 200
"""Each lost try is another writer's success, so even a whole club can join at once."""

Change = Callable[[Club | None], Club | None]
"""It may run more than once. Raises a `Problem`."""


class Roster:
    def __init__(self, records: ClubRecords, clock: Clock, on_gone: Callable[[str], None]) -> None:
        """`on_gone` deletes what else a club had. It is called at least once."""
        self._records = records
        self._clock = clock
        self._on_gone = on_gone

    def find(self, club_id: str) -> Club | None:
        stored = self._records.read(club_id)
        return decode(stored) if stored else None

    def has_done(self, club_id: str, request: str | None) -> bool:
        return request is not None and self._records.has_receipt(club_id, request)

    def clubs_of(self, player: str) -> list[Club]:
        """In the order of joining."""
        notes, clubs, stale = self._records.notes(player), [], {}
        now, found = self._clock(), self._records.read_each(list(notes))
        for (club_id, note), stored in zip(notes.items(), found, strict=True):
            club = decode(stored) if stored else None
            if club and player in club.members:
                clubs.append(club)
            elif int(note.split()[0]) < now:
                stale[club_id] = note
                if club is None:
                    self._on_gone(club_id)
        if stale:
            self._records.drop_notes(player, stale)
        return sorted(clubs, key=lambda club: club.members[player])

    def change(self, club_id: str, change: Change, request: str | None = None) -> Club | None:
        for _ in range(_MOST_TRIES):
            stored = self._records.read(club_id)
            club = change(decode(stored) if stored else None)
            new = msgspec.json.encode(club) if club else None
            if self._records.swap(club_id, stored, new, request):
                if club is None:
                    self._on_gone(club_id)
                return club
        raise Unavailable("too many writers compete for this club")

    def enter(self, player: str, club_id: str, change: Change, request: str | None) -> Club | None:
        """For a change that makes the player a member."""
        self.clubs_of(player)
        joining = _note(self._clock() + _JOINING_MS)
        if self._records.note(player, club_id, joining, MOST_CLUBS) == "full":
            detail = f"A player may be in {MOST_CLUBS} clubs. Leave one first."
            raise Refusal(ErrorCode.TOO_MANY_CLUBS, detail)
        try:
            club = self.change(club_id, change, request)
        except Problem:
            self._records.note(player, club_id, _note(0))
            raise
        if self._records.note(player, club_id, _note(0)) == "gone":
            self.change(club_id, lambda found: without(found, player))
            raise Unauthorized(ErrorCode.BAD_TOKEN, "This account has been erased.")
        return club

    def forget(self, player: str) -> None:
        notes = self._records.notes(player)
        for club_id in notes:
            self.change(club_id, lambda club: without(club, player))
        self._records.drop_notes(player, notes)


def _note(joining_until: int) -> str:
    """No two are alike, so that a reader drops only the one that it has judged."""
    return f"{joining_until} {keys.random_text(6)}"
