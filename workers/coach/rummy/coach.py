"""The coach of a Rummy seat. Of several things wrong with a move, it names the gravest.

The expert accuses nobody, but excuses a gamble that it would take too.
"""

from random import Random

from service.games.game import Event, Move
from service.games.names import Names
from service.games.rummy.moves import Allow, Buy, Disallow, Discard, Draw
from service.games.rummy.ruleset import Ruleset
from service.table.view import View
from workers.bots.registry import BOTS
from workers.coach.coach import Mistake
from workers.coach.rummy import discards, hints, offers, plays
from workers.coach.rummy.memory import OrderedMemory
from workers.coach.rummy.situation import Situation

_OF_A_DISCARD = (
    plays.missed_out,
    plays.missed_lay_off,
    discards.wild_thrown,
    plays.missed_down,
    discards.lay_off_given,
    discards.wanted_card_given,
    discards.needed_card_thrown,
    discards.playable_card_thrown,
)


class RummyCoach:
    def __init__(self, seat: int, ruleset: Ruleset) -> None:
        self._seat = seat
        self._ruleset = ruleset
        self._memory = OrderedMemory()
        self._expert = BOTS["rummy"]["expert"](seat, ruleset)

    def observe(self, event: Event) -> None:
        self._memory.observe(event)
        self._expert.observe(event)

    def judge(self, view: View, move: Move, names: Names) -> Mistake | None:
        now = Situation(view, self._seat, self._ruleset, self._memory, names)
        found = [mistake for mistake in _mistakes(now, move) if mistake]
        sure = [each for each in found if not each.may_be_meant]
        if sure != found and _is_like(now, move, self._expert.choose(view, Random(view.seq))):
            found = sure
        return min(found, key=lambda each: each.grade == "slip", default=None)

    def explain(self, view: View, move: Move, names: Names) -> str:
        return hints.explained(
            Situation(view, self._seat, self._ruleset, self._memory, names), move
        )


def _is_like(now: Situation, move: Move, other: Move) -> bool:
    """Whether both buy, both discard a wild, or both discard a natural card."""
    if isinstance(move, Discard) and isinstance(other, Discard):
        return (move.card in now.hand.wilds) == (other.card in now.hand.wilds)
    return isinstance(move, Buy | Disallow) and isinstance(other, Buy | Disallow)


def _mistakes(now: Situation, move: Move) -> list[Mistake | None]:
    offer = now.hand.board.offer
    match move:
        case Discard(card) if len(now.hand.cards) > 1:
            return [check(now, card) for check in _OF_A_DISCARD]
        case Buy() | Disallow():
            return [offers.wasted_buy(now, move.card)]
        case Draw("main") | Allow() if offer:
            return [offers.card_left(now, offer.card)]
    return []
