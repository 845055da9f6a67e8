"""Following a game as it is played, for one reader."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from service.app.errors import Damaged
from service.app.log.chain import Diverged, Link
from service.app.log.reader import LogReader
from service.app.streaming.delay import Delay, age
from service.app.streaming.watches import HEARTBEAT_SECONDS, Watches
from service.games.errors import Missing
from service.store.database import Unavailable

_BATCH = 32
_SHORTEST_WAIT_SECONDS = 0.02
_RETRY_SECONDS = 0.5


class Reset(Struct, frozen=True):
    """Forget everything, and start from here."""

    link: Link


class Feed:
    """Yields batches of links with no gap and no repeat; an empty batch is a heartbeat.

    It pulls from the log at the reader's own pace, so a slow reader holds no queue and delays
    nobody. A reader with no place in the log, given as `Diverged`, first gets a `Reset`.
    """

    def __init__(
        self,
        reader: LogReader,
        watches: Watches,
        game_id: str,
        start: Link | Diverged | None,
        delay: Delay | None = None,
        beside: Callable[[], bool] | None = None,
    ) -> None:
        """With `beside`, the feed outlasts the game, and yields whenever that has news."""
        self._beside = beside
        self._reader = reader
        self._watches = watches
        self._game_id = game_id
        self._place = start
        self._delay = delay
        self._held_back: list[Link] = []

    def follow(self, allowed: Callable[[], bool]) -> Iterator[list[Link] | Reset]:
        """Ends after an ended game's last event, at shutdown, or when no longer allowed."""
        beside = self._beside
        with self._watches.watching(self._game_id) as watch:
            beats, retry, wait = watch.beats, _RETRY_SECONDS, 0.0
            while not self._watches.closing and not self._at_end():
                if not wait:
                    self._watches.take_turn()
                changed = watch.changed
                try:
                    if not allowed():
                        return
                    news = beside and beside()
                    links, wait = self._next()
                    retry = _RETRY_SECONDS
                except Unavailable:
                    # Thousands of readers that kept asking would slow every other request's 503.
                    links, wait, retry = [], retry, min(2 * retry, HEARTBEAT_SECONDS)
                    news = False
                except (Missing, Damaged):
                    return
                if links or news or beats != watch.beats:
                    beats = watch.beats
                    yield links
                if wait and not self._at_end():
                    changed.wait(wait if wait < HEARTBEAT_SECONDS else None)

    def _at_end(self) -> bool:
        return isinstance(self._place, Link) and self._place.table.ended and not self._beside

    def _next(self) -> tuple[list[Link] | Reset, float]:
        """What the reader may have now, and how long at most to wait for a change after that."""
        if isinstance(self._place, Diverged):
            return self._reset()
        links = self._held_back or self._reader.after(self._game_id, self._place, _BATCH)
        if isinstance(links, Diverged):
            self._place = links
            return [], 0
        wait = 0 if len(links) == _BATCH else HEARTBEAT_SECONDS
        if self._delay and links:
            horizon = self._horizon()
            self._held_back = [link for link in links if age(link.table) > horizon]
            links = links[: len(links) - len(self._held_back)]
            wait = 0 if links else self._until_shown(self._held_back[0], horizon)
        self._place = links[-1] if links else self._place
        return links, wait

    def _reset(self) -> tuple[list[Link] | Reset, float]:
        self._reader.head(self._game_id)
        horizon = self._horizon()
        link = self._reader.last_where(self._game_id, lambda table: age(table) <= horizon)
        if link is None:
            return [], _RETRY_SECONDS
        self._place = link
        return Reset(link), 0

    def _horizon(self) -> float:
        if self._delay is None:
            return float("inf")
        return self._delay.horizon(self._reader.known_head(self._game_id).table)

    def _until_shown(self, link: Link, horizon: float) -> float:
        if self._reader.known_head(self._game_id).table.clock.stopped_at is not None:
            return HEARTBEAT_SECONDS
        # In an outage the horizon stands still too, and a very short wait would spin.
        return max((age(link.table) - horizon) / 1000, _SHORTEST_WAIT_SECONDS)
