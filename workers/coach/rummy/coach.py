"""The coach of a Rummy seat. Of several things wrong with a move, it names the gravest."""

from service.games.game import Event, Move
from service.games.names import Names
from service.games.rummy.moves import Allow, Buy, Disallow, Discard, Draw
from service.games.rummy.ruleset import Ruleset
from service.table.view import View
from workers.bots.rummy.memory import Memory
from workers.coach.coach import Mistake
from workers.coach.rummy import discards, hints, offers, plays
from workers.coach.rummy.situation import Situation

_OF_A_DISCARD = (
    plays.missed_out,
    plays.missed_lay_off,
    discards.wild_thrown,
    plays.missed_down,
    discards.lay_off_given,
    discards.wanted_card_given,
    discards.needed_card_thrown,
)


class RummyCoach:
    def __init__(self, seat: int, ruleset: Ruleset) -> None:
        self._seat = seat
        self._ruleset = ruleset
        self._memory = Memory()

    def observe(self, event: Event) -> None:
        self._memory.observe(event)

    def judge(self, view: View, move: Move, names: Names) -> Mistake | None:
        now = Situation(view, self._seat, self._ruleset, self._memory, names)
        offer = now.hand.board.offer
        match move:
            case Discard(card) if len(now.hand.cards) > 1:
                found = [each for check in _OF_A_DISCARD if (each := check(now, card))]
                return min(found, key=lambda each: each.grade == "slip", default=None)
            case Buy() | Disallow():
                return offers.wasted_buy(now, move.card)
            case Draw("main") | Allow() if offer:
                return offers.card_left(now, offer.card)
        return None

    def explain(self, view: View, move: Move, names: Names) -> str:
        return hints.explained(
            Situation(view, self._seat, self._ruleset, self._memory, names), move
        )
