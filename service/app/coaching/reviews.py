"""Asking for the review of an ended game, reading it, and making it."""

import logging
from collections.abc import Callable, Iterable, Iterator

import msgspec

from service.app.access.limits import Limits
from service.app.access.players import Caller
from service.app.coaching.review import Review
from service.app.errors import ErrorCode, NotReady, OverLimit
from service.app.log.chain import Diverged, Link
from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.app.runtime.clock import Clock
from service.games.errors import Forbidden, Missing, Refusal
from service.store.database import Unavailable
from service.store.store import Store
from service.table.commands import TableError
from service.table.decide import Step
from service.table.state import Table

logger = logging.getLogger(__name__)

MOST_PENDING_A_PLAYER = 5
MOST_PENDING = 100
MOST_TRIES = 5
LEASE_MS = 5_000
_PAGE = 512
_PENDING, _FAILED = Review("pending", (), ()), Review("failed", (), ())

Reviewer = Callable[[Table, Iterable[Step]], Review]
"""Given the ended table, and all the steps that led to it."""


class Reviews:
    def __init__(
        self, store: Store, reader: LogReader, imports: Imports, limits: Limits, clock: Clock
    ) -> None:
        self._database = store.database
        self._stored = store.reviews
        self._reader = reader
        self._imports = imports
        self._a_player = MOST_PENDING_A_PLAYER if limits.enabled else MOST_PENDING
        self._clock = clock

    def ask(self, game_id: str, caller: Caller) -> Review:
        """One that is done or pending stays as it is, and one that failed is tried again."""
        table = self._reader.head(game_id).table
        # An imported game has only spectators, so it is anybody's to ask for.
        if not (caller.id in {table.host, *table.accounts} or self._imports.include(table)):
            raise Forbidden(TableError.NOT_SEATED, "Only those who played can ask for a review.")
        if not table.ended:
            detail = "A review can be asked for once the game has ended."
            raise Refusal(ErrorCode.GAME_NOT_ENDED, detail)
        if (review := self._find(game_id)) and review.status == "done":
            return review
        if self._database.nearly_full(game_id):
            raise Unavailable("Redis is nearly full, and keeps what is left for moves")
        match self._stored.ask(game_id, caller.id, self._clock(), self._a_player, MOST_PENDING):
            case "player_full":
                detail = f"A player may wait for {self._a_player} reviews at a time."
                raise OverLimit(ErrorCode.TOO_MANY_REVIEWS, detail, retry_after=5)
            case "server_full":
                detail = "This server has all the reviews waiting that it can take."
                raise NotReady(ErrorCode.TOO_MANY_REVIEWS, detail)
        return _PENDING

    def read(self, game_id: str) -> Review:
        """For anyone: the replay of an ended game shows every card to whoever has its id."""
        self._reader.head(game_id)
        if review := self._find(game_id):
            return review
        raise Missing(ErrorCode.NO_SUCH_REVIEW, "Nobody has asked for a review of this game.")

    def claim(self) -> str | None:
        """A game that waits for its review. Unless the lease is renewed, it is soon due again."""
        now = self._clock()
        while claimed := self._stored.claim(now, now + LEASE_MS):
            if claimed.tries <= MOST_TRIES:
                return claimed.game_id
            logger.error("the review of game %s was cut off %d times", claimed.game_id, MOST_TRIES)
            self._keep(claimed.game_id, _FAILED)
        return None

    def renew(self, game_id: str) -> None:
        self._stored.renew(game_id, self._clock() + LEASE_MS)

    def make(self, game_id: str, reviewer: Reviewer) -> None:
        """Safe to repeat. If Redis is away it raises `Unavailable`, and the game stays pending."""
        if not self._stored.is_pending(game_id):
            return
        try:
            head = self._reader.head(game_id).table
            # A failover may have taken the game's end with it, and its cards are secret again.
            review = reviewer(head, self._steps(game_id)) if head.ended else _FAILED
        except Unavailable:
            raise
        except Missing:
            review = _FAILED
        except Exception:
            logger.exception("the review of game %s failed", game_id)
            review = _FAILED
        self._keep(game_id, review)

    def _find(self, game_id: str) -> Review | None:
        # In this order, since a review is stored before it ceases to be pending.
        pending, data = self._stored.is_pending(game_id), self._stored.get(game_id)
        review = msgspec.json.decode(data, type=Review) if data else None
        return _PENDING if pending and not (review and review.status == "done") else review

    def _keep(self, game_id: str, review: Review) -> None:
        self._stored.put(game_id, msgspec.json.encode(review), replace=review.status == "done")
        self._stored.settle(game_id, self._clock())

    def _steps(self, game_id: str) -> Iterator[Link]:
        last = None
        while links := self._reader.after(game_id, last, _PAGE):
            if isinstance(links, Diverged):
                raise Unavailable("Redis lost events of this game while it was being read")
            yield from links
            last = links[-1]
