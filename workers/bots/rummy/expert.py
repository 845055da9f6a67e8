"""The expert at Rummy: it counts cards, reads its rivals, and picks its moment to go down."""

from random import Random

from service.games.cards import JOKER, Card
from service.games.game import Event, Move
from service.games.rummy.moves import Discard, Draw
from service.games.rummy.ruleset import Ruleset
from service.table.view import View
from workers.bots.evaluation import evaluate
from workers.bots.rummy import features, weights
from workers.bots.rummy.hand import Hand, naturals
from workers.bots.rummy.inference import Inference
from workers.bots.rummy.memory import Memory
from workers.bots.rummy.offers import reply
from workers.bots.rummy.player import RummyBot
from workers.bots.rummy.shedding import Shedding

_MOST_TURNS_WAITED = 20
_FEWEST_CARDS_TO_DRAW = 4
"""It goes down before turns or cards run out, or its unlaid contract would count against it."""


class ExpertBot(RummyBot):
    def __init__(self, seat: int, ruleset: Ruleset) -> None:
        super().__init__(seat, ruleset)
        self._memory = Memory()

    def observe(self, event: Event) -> None:
        self._memory.observe(event)

    def choose(self, view: View, rng: Random) -> Move:
        hand = self.hand(view)
        if offer := hand.board.offer:
            return reply(view, wanted=self._wants(hand, offer.card))
        if hand.board.phase == "draw":
            return Draw("main")
        shedding = hand.shedding()
        if shedding is None:
            return Discard(self._least_needed(hand))
        if shedding.moves and not self._waits(hand, shedding):
            return shedding.moves[0]
        inference = Inference(hand, self._memory)
        rated = {
            card: _value(hand, features.of_deadwood(hand, inference, shedding, card))
            for card in naturals(shedding.deadwood)
        }
        return Discard(_best(rated))

    def _wants(self, hand: Hand, card: Card) -> bool:
        if hand.shedding():
            return hand.is_helped_by(card)
        if card == JOKER or (hand.on_turn and hand.shedding(card)):
            return True
        return _value(hand, features.of_taking(hand, Inference(hand, self._memory), card)) > 0

    def _least_needed(self, hand: Hand) -> Card:
        cards = naturals(hand.cards)
        each = features.of_discards(hand, Inference(hand, self._memory), cards, self._turns(hand))
        return _best({card: _value(hand, its) for card, its in zip(cards, each, strict=True)})

    def _waits(self, hand: Hand, shedding: Shedding) -> bool:
        board, turns = hand.board, self._turns(hand)
        can_go_out = len(shedding.deadwood) <= 1
        to_draw = board.main_count + board.discard_count
        running_out = turns > _MOST_TURNS_WAITED or to_draw < _FEWEST_CARDS_TO_DRAW
        if hand.is_down or can_go_out or running_out or not naturals(shedding.deadwood):
            return False
        return _value(hand, features.of_waiting(hand, Inference(hand, self._memory), turns)) > 0

    def _turns(self, hand: Hand) -> float:
        """How many each seat has had."""
        return self._memory.turns / len(hand.board.hands)


def _value(hand: Hand, amounts: features.Features) -> float:
    return evaluate(amounts, weights.TWO_SEATS if len(hand.rivals) == 1 else weights.MORE_SEATS)


def _best(rated: dict[Card, float]) -> Card:
    return max(rated, key=lambda card: rated[card], default=JOKER)
