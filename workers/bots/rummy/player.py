"""What every level of Rummy bot shares."""

from service.games.game import Event, Move
from service.games.rummy.moves import GoDown
from service.games.rummy.ruleset import Ruleset
from service.table.view import View
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.shedding import Shedding


class RummyBot:
    def __init__(self, seat: int, ruleset: Ruleset) -> None:
        self._seat = seat
        self._ruleset = ruleset

    def observe(self, event: Event) -> None:
        """A level with no memory plays from the view alone."""

    def hand(self, view: View) -> Hand:
        return Hand(view, self._seat, self._ruleset)


def next_play(view: View, shedding: Shedding) -> Move | None:
    """None if nothing is left to play, or if the lay-offs must wait for the next turn."""
    for move in shedding.moves[:1]:
        # `legal_moves` has every lay-off, but only a few of the ways to go down.
        if isinstance(move, GoDown) or move in view.legal_moves:
            return move
    return None
