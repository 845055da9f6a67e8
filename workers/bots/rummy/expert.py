"""The expert at Rummy: it counts cards, reads its rivals, and picks its moment to go down."""

from random import Random

from service.games.cards import JOKER, Card
from service.games.game import Event, Move
from service.games.rummy.moves import Discard, Draw
from service.games.rummy.ruleset import Ruleset
from service.table.view import View
from workers.bots.rummy import traits, weights
from workers.bots.rummy.hand import Hand, naturals
from workers.bots.rummy.memory import Memory
from workers.bots.rummy.offers import reply
from workers.bots.rummy.reading import Reading
from workers.bots.rummy.shedding import Shedding
from workers.bots.weighing import worth

_MOST_TURNS_WAITED = 20
_FEWEST_CARDS_TO_DRAW = 4
"""A round that runs out of turns or cards scores a waiting contract in full."""


class ExpertBot:
    def __init__(self, seat: int, ruleset: Ruleset) -> None:
        self._seat = seat
        self._ruleset = ruleset
        self._memory = Memory()

    def observe(self, event: Event) -> None:
        self._memory.observe(event)

    def choose(self, view: View, chance: Random) -> Move:
        hand = Hand(view, self._seat, self._ruleset)
        if offer := hand.board.offer:
            return reply(view, wanted=self._wants(hand, offer.card))
        if hand.board.phase == "draw":
            return Draw("main")
        shedding = hand.shedding()
        if shedding is None:
            return Discard(self._least_needed(hand))
        if shedding.moves and not self._waits(hand, shedding):
            return shedding.moves[0]
        reading = Reading(hand, self._memory)
        rated = {
            card: _worth(hand, traits.of_dead_card(hand, reading, shedding, card))
            for card in naturals(shedding.dead)
        }
        return Discard(_best(rated))

    def _wants(self, hand: Hand, card: Card) -> bool:
        if hand.shedding():
            return hand.is_helped_by(card)
        if card == JOKER or (hand.on_turn and hand.shedding(card)):
            return True
        return _worth(hand, traits.of_taking(hand, Reading(hand, self._memory), card)) > 0

    def _least_needed(self, hand: Hand) -> Card:
        cards = naturals(hand.cards)
        each = traits.of_discards(hand, Reading(hand, self._memory), cards, self._turns(hand))
        return _best({card: _worth(hand, its) for card, its in zip(cards, each, strict=True)})

    def _waits(self, hand: Hand, shedding: Shedding) -> bool:
        board, turns = hand.board, self._turns(hand)
        can_go_out = len(shedding.dead) <= 1
        to_draw = board.main_count + board.discard_count
        running_out = turns > _MOST_TURNS_WAITED or to_draw < _FEWEST_CARDS_TO_DRAW
        if hand.is_down or can_go_out or running_out or not naturals(shedding.dead):
            return False
        return _worth(hand, traits.of_waiting(hand, Reading(hand, self._memory), turns)) > 0

    def _turns(self, hand: Hand) -> float:
        """How many each seat has had."""
        return self._memory.turns / len(hand.board.hands)


def _worth(hand: Hand, amounts: traits.Traits) -> float:
    return worth(amounts, weights.TWO_SEATS if len(hand.rivals) == 1 else weights.MORE_SEATS)


def _best(rated: dict[Card, float]) -> Card:
    return max(rated, key=lambda card: rated[card], default=JOKER)
