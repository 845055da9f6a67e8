"""Doing what is due in a game. Waking is idempotent: load, do what is due, append."""

import logging
import time
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress

from service.app.errors import Why
from service.app.playing import overdue
from service.app.wiring import Service
from service.games.errors import Missing
from service.store.database import Unavailable
from service.table.decide import Step
from service.table.state import Table
from workers.lineup import Lineup

logger = logging.getLogger(__name__)

BATCH_SECONDS = 0.005
"""How long bots with no pause may go on thinking in one job, while other tables' clocks wait."""
BACK_OFF_MS = 30_000
_MOST_LINEUPS = 500


class Waker:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._lineups: OrderedDict[str, Lineup] = OrderedDict()

    def wake(self, game_ids: Iterable[str]) -> None:
        for game_id in game_ids:
            self._wake_one(game_id)

    def _wake_one(self, game_id: str) -> None:
        """A game that fails backs off alone."""
        service = self._service
        try:
            self._commit(game_id)
        except Unavailable as error:
            logger.warning("game %s waits for its lease to end: %s", game_id, error)
        except Exception as error:
            with suppress(Unavailable):
                if isinstance(error, Missing) and error.code is Why.NO_SUCH_GAME:
                    service.store.due.forget(game_id)
                else:
                    logger.exception("game %s failed, and backs off", game_id)
                    service.store.due.postpone(game_id, service.clock() + BACK_OFF_MS)

    def _commit(self, game_id: str) -> None:
        # The lineup is put back only once all that its bots have seen is stored.
        lineup = self._lineups.pop(game_id, None) or Lineup()
        contested = False

        def propose(table: Table | None) -> list[Step]:
            nonlocal contested
            if table is None:
                return []
            lineup.go_back_to(table)
            steps = self._due_steps(table, lineup, 0 if contested else BATCH_SECONDS)
            contested = contested or bool(steps)
            return steps

        table = self._service.ledger.commit(game_id, propose).table
        lineup.stored()
        if not table.ended:
            self._lineups[game_id] = lineup
        if len(self._lineups) > _MOST_LINEUPS:
            self._lineups.popitem(last=False)

    def _due_steps(self, table: Table, lineup: Lineup, seconds: float) -> list[Step]:
        """One command if any is due, and more for as long as the time allows."""
        stop_at = time.monotonic() + seconds
        steps: list[Step] = []
        while not steps or time.monotonic() < stop_at:
            now = max(self._service.clock(), table.at)
            more = overdue(table, now) or lineup.play(table, now)
            if not more:
                break
            steps += more
            table = more[-1].table
        return steps
