"""What every level of Nertz bot shares: keeping its memory up to date."""

from collections.abc import Callable
from random import Random

from service.games.game import Event, Move
from service.games.nertz.ruleset import Ruleset
from service.games.nertz.view import NertzBoard
from service.table.view import View
from workers.bots.nertz.memory import Memory

Policy = Callable[[View, NertzBoard, Memory, Random], Move]


class NertzBot:
    def __init__(self, policy: Policy, seat: int, ruleset: Ruleset) -> None:
        self._policy = policy
        self._memory = Memory(seat, ruleset)

    def observe(self, event: Event) -> None:
        self._memory.observe(event)

    def choose(self, view: View, rng: Random) -> Move:
        assert isinstance(view.board, NertzBoard)
        return self._policy(view, view.board, self._memory, rng)
