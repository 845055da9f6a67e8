"""What a bot is, and all that it is told."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol

from service.games.game import Event, Move
from service.table.audience import Audience
from service.table.show import events_seen_by
from service.table.state import Table
from service.table.view import View, view


class Bot(Protocol):
    """Plays one seat for one round. Its state comes only from the ruleset and the events that it
    observes, so any worker can rebuild it and get the same choice.
    """

    def observe(self, event: Event) -> None:
        """Take in a board event, as the seat saw it. The first is the deal."""

    def choose(self, view: View, rng: Random) -> Move:
        """Pick a move. There is always a legal one."""


MakeBot = Callable[[int, Any], Bot]
"""A new bot for this seat, under the table's ruleset."""


class SeatedBot:
    """Keeps a bot up to date with a table, and is the only path from the table to the bot."""

    def __init__(self, make: MakeBot, seat: int) -> None:
        self._make = make
        self._seat = seat
        self._bot: Bot | None = None
        self._history = (0, 0)
        self._seq = 0

    def move(self, table: Table) -> Move:
        history = (table.current.first_seq, len(table.undos))
        if self._bot is None or history != self._history:
            self._bot, self._history, self._seq = self._make(self._seat, table.ruleset), history, 0
        for event in events_seen_by(table, self._seat, self._seq):
            self._bot.observe(event)
        self._seq = table.seq
        rng = Random(f"{table.id}:{table.seq}:{self._seat}")
        return self._bot.choose(view(table, Audience(seat=self._seat)), rng)
