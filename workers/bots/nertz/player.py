"""What every level of Nertz bot shares: keeping its memory up to date."""

from collections.abc import Callable
from random import Random

from service.games.game import Event, Move
from service.games.nertz.view import NertzBoard
from service.table.view import View
from workers.bots.nertz.memory import Memory

Judgement = Callable[[View, NertzBoard, Memory, Random], Move]


class NertzBot:
    def __init__(self, judgement: Judgement, seat: int) -> None:
        self._judgement = judgement
        self._seat = seat
        self._memory: Memory | None = None
        self._news: list[Event] = []

    def observe(self, event: Event) -> None:
        # A rotation cannot be followed without `flip_count`, and only the view tells the options.
        self._news.append(event)

    def choose(self, view: View, chance: Random) -> Move:
        assert isinstance(view.board, NertzBoard)
        if self._memory is None:
            self._memory = Memory(self._seat, 1 if view.options["flip_count"] == 1 else 3)
        for event in self._news:
            self._memory.observe(event)
        self._news.clear()
        return self._judgement(view, view.board, self._memory, chance)
