"""Packing the logs of games that ended a while ago, and the way back.

What is left to pack follows from the `ended` index and each log's own form, so a process that
dies leaves nothing for another to take over.
"""

import logging
import random
from collections.abc import Iterator
from itertools import islice

from service.app.catalog import indexes
from service.app.runtime import metrics
from service.app.runtime.clock import Clock
from service.app.runtime.metrics import Meter
from service.store.packed import MOST_EVENTS, Unpackable
from service.store.store import Store
from service.table.times import DAY

logger = logging.getLogger(__name__)

_OVERLAP_MS = 600_000
"""A game is indexed a moment after the time of its end, so each sweep goes back this much."""
_GAMES_A_PAGE = 100
_ENTRIES_A_PAGE = 250


class Packing:
    def __init__(self, store: Store, clock: Clock, meter: Meter, days: float) -> None:
        self._store = store
        self._clock = clock
        self._meter = meter
        self.after_ms = int(days * DAY)
        self._since = 0
        self._began_at = 0
        self._refused: set[str] = set()

    def sweep(self) -> Iterator[str]:
        """The games to pack. The first sweep of a day looks at all, and others at what is new."""
        now = self._clock()
        if now - self._began_at > DAY:
            self._since, self._began_at, self._refused = 0, now, set()
        until = max(0, now - self.after_ms)
        for page in _ended(self._store, self._since, indexes.member(until, ""), packed=False):
            # So that several workers seldom take the same game.
            random.shuffle(page)
            yield from (game_id for game_id in page if game_id not in self._refused)
        self._since = max(0, until - _OVERLAP_MS)

    def pack(self, game_id: str) -> bool:
        """Whether this call packed it. It uses no cache of the ledger, so any thread may call."""
        log = self._store.log
        if log.packs.are_packed([game_id]) != [False]:
            return False
        entries = list(islice(log.whole(game_id, _ENTRIES_A_PAGE), MOST_EVENTS + 1))
        try:
            done = bool(entries) and log.packs.pack(game_id, entries)
        except Unpackable as error:
            logger.warning("game %s is not packed, because %s", game_id, error)
            self._refused.add(game_id)
            self._meter.count(metrics.PACKINGS, "refused")
            return False
        if done:
            self._meter.count(metrics.PACKINGS, "packed")
        return done


def packed_games(store: Store) -> Iterator[str]:
    for page in _ended(store, 0, None, packed=True):
        yield from page


def _ended(store: Store, since: int, before: str | None, *, packed: bool) -> Iterator[list[str]]:
    """Pages of the ended games whose logs have this form, the latest first."""
    least = indexes.member(since, "")
    while members := store.catalog.last(indexes.ENDED, before, _GAMES_A_PAGE):
        ids = [indexes.game_id_of(member) for member in members if member >= least]
        forms = store.log.packs.are_packed(ids)
        yield [game_id for game_id, form in zip(ids, forms, strict=True) if form is packed]
        if len(ids) < _GAMES_A_PAGE:
            return
        before = members[-1]
