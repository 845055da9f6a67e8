"""What every level of Rummy bot shares."""

from service.games.game import Event
from service.games.rummy.ruleset import Ruleset
from service.table.view import View
from workers.bots.rummy.hand import Hand


class RummyBot:
    def __init__(self, seat: int, ruleset: Ruleset) -> None:
        self._seat = seat
        self._ruleset = ruleset

    def observe(self, event: Event) -> None:
        """A level with no memory plays from the view alone."""

    def hand(self, view: View) -> Hand:
        return Hand(view, self._seat, self._ruleset)
