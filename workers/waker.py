"""Doing what is due in a game. Waking is idempotent: load, do what is due, append."""

import logging
import time
from collections import OrderedDict
from collections.abc import Collection
from contextlib import suppress

from service.app.errors import ErrorCode
from service.app.log.batch import Propose
from service.app.log.writer import Due
from service.app.play.clocks import overdue
from service.app.wiring import Service
from service.games.errors import Missing
from service.store.database import Unavailable
from service.table.decide import Step
from service.table.pauses import feels_outages
from service.table.state import Table
from workers.lineup import Lineup
from workers.shares import Shares

logger = logging.getLogger(__name__)

THINKING_SECONDS = 0.005
"""How long a table's bots with no pause may go on in one job, while other tables' clocks wait."""
ALL_THINKING_SECONDS = 0.02
"""The same for all of a job's tables together. Each gets one command in any case."""
BACK_OFF_MS = 30_000
_LEAST_HOLD_MS = 500
_MOST_LINEUPS = 500


class Waker:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._shares = Shares(service.quota, service.clock)
        self._lineups: OrderedDict[str, Lineup] = OrderedDict()

    def wake(self, game_ids: Collection[str]) -> None:
        seconds = min(THINKING_SECONDS, ALL_THINKING_SECONDS / len(game_ids))
        # A lineup is put back only once all that its bots have seen is stored.
        lineups = {game_id: self._lineups.pop(game_id, Lineup()) for game_id in game_ids}
        proposals = {id_: self._proposal(lineup, seconds) for id_, lineup in lineups.items()}
        outcomes = self._service.writer.commit_each(proposals, self._pace)
        for game_id, outcome in outcomes.items():
            if isinstance(outcome, Exception):
                self._failed(game_id, outcome)
            elif not outcome.table.ended:
                lineups[game_id].stored()
                self._lineups[game_id] = lineups[game_id]
        while len(self._lineups) > _MOST_LINEUPS:
            self._lineups.popitem(last=False)

    def _held_for(self, table: Table) -> int:
        """While nobody can reach the API, neither clocks nor bots may run on without the people."""
        silence = self._service.outages.api_silence(table.id)
        if not silence or not feels_outages(table):
            return 0
        return min(max(silence // 10, _LEAST_HOLD_MS), BACK_OFF_MS)

    def _pace(self, table: Table, due_at: int) -> Due:
        if held := self._held_for(table):
            return Due(max(due_at, self._service.clock() + held))
        return self._shares.pace(table, due_at)

    def _failed(self, game_id: str, error: Exception) -> None:
        """A game that fails backs off alone."""
        due = self._service.store.due
        with suppress(Unavailable):
            if isinstance(error, Unavailable):
                logger.warning("game %s waits for its lease to end: %s", game_id, error)
            elif isinstance(error, Missing) and error.code is ErrorCode.NO_SUCH_GAME:
                due.forget(game_id)
            else:
                logger.error("game %s failed, and backs off", game_id, exc_info=error)
                due.postpone(game_id, self._service.clock() + BACK_OFF_MS)

    def _proposal(self, lineup: Lineup, seconds: float) -> Propose:
        contested = False

        def propose(table: Table | None) -> list[Step]:
            nonlocal contested
            if table is None:
                return []
            self._service.outages.refresh(table.id)
            if self._held_for(table):
                return []
            began, brief = time.thread_time(), contested or self._shares.is_slowed(table)
            lineup.go_back_to(table)
            steps = self._due_steps(table, lineup, 0 if brief else seconds)
            contested = contested or bool(steps)
            self._shares.charge(table, time.thread_time() - began)
            return steps

        return propose

    def _due_steps(self, table: Table, lineup: Lineup, seconds: float) -> list[Step]:
        """One command if any is due, and more for as long as the time allows."""
        stop_at = time.monotonic() + seconds
        steps: list[Step] = []
        while not steps or time.monotonic() < stop_at:
            now = max(self._service.clock(), table.at)
            more = overdue(table, now, self._service.outages) or lineup.play(table, now)
            if not more:
                break
            steps += more
            table = more[-1].table
        return steps
