"""What a seat has learnt in a round: the order of its stock, and the moves since any progress."""

from service.games.cards import Card
from service.games.game import Event
from service.games.nertz.events import Flipped, Played, Rotated, WasteTurned
from service.games.nertz.moves import WORK
from service.games.nertz.ruleset import Ruleset
from service.games.nertz.view import LayoutsSeen
from workers.bots.nertz.bits import BIT

MOST_SHIFTS = 6
"""A cap on moves between work piles with no progress: partners could undo each other for ever."""
PATIENT_FLIPS = 13
"""Flips with no progress at the table, after which a poor play is better than none."""


class Memory:
    """`order` is the waste and then the stock, in dealing order, with None for a card not yet
    seen. Its first `turned` cards are the waste.
    """

    def __init__(self, seat: int, ruleset: Ruleset) -> None:
        self.seat = seat
        self.ruleset = ruleset
        self.order: list[Card | None] = []
        self.turned = 0
        self.seen = 0
        """The cards of its deck that have shown, as `bits`."""
        self._shifts = 0
        self._flips = 0

    @property
    def is_idle(self) -> bool:
        return self._flips >= PATIENT_FLIPS

    @property
    def may_shift(self) -> bool:
        return self._shifts < MOST_SHIFTS

    def observe(self, event: Event) -> None:
        match event:
            case Flipped(self.seat):
                self._flips += 1
                self._show(self.turned + event.count, event.top)
            case Played():
                self._played(event)
            case WasteTurned(self.seat):
                self.turned = 0
            case Rotated():
                self.order = self.order[1:] + self.order[:1]
                self._shifts = 0
                self._show(min(self.ruleset.flip_count, len(self.order)), event.tops[self.seat])
            case LayoutsSeen():
                own = event.layouts[self.seat]
                self.order = [None] * (own.waste_count + own.stock_count)
                self._see(own.nertz_top, *(card for pile in own.work for card in pile))
                self._show(own.waste_count, own.waste_top)

    def coming(self) -> list[Card | None]:
        """The waste tops that flipping alone will show: the rest of this pass, and a whole one."""
        order, turned, step = self.order, self.turned, self.ruleset.flip_count
        starts = (*range(turned, len(order), step), *range(0, len(order), step))
        return [order[min(start + step, len(order)) - 1] for start in starts]

    def _played(self, event: Played) -> None:
        if event.source not in WORK or event.to not in WORK:
            self._shifts = self._flips = 0
        elif event.seat == self.seat:
            self._shifts += 1
        if event.seat == self.seat and event.source == "nertz":
            self._see(event.uncovered)
        if event.seat == self.seat and event.source == "waste":
            del self.order[self.turned - 1]
            self._show(self.turned - 1, event.uncovered)

    def _show(self, turned: int, top: Card | None) -> None:
        self.turned = turned
        if turned:
            self.order[turned - 1] = top
            self.seen |= BIT.get(top or "", 0)

    def _see(self, *cards: Card | None) -> None:
        for card in cards:
            self.seen |= BIT.get(card or "", 0)
