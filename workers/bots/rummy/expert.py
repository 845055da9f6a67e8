"""The expert at Rummy: it counts cards, reads its rivals, and picks its moment to go down."""

from random import Random

from service.games.cards import Card
from service.games.game import Event, Move
from service.games.rummy.moves import Discard, Draw
from service.games.rummy.ruleset import Ruleset
from service.table.view import View
from workers.bots.evaluation import evaluate
from workers.bots.rummy import features, weights
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.inference import Inference
from workers.bots.rummy.memory import Memory
from workers.bots.rummy.offers import has_room_for, must_grow, reply
from workers.bots.rummy.player import RummyBot, next_play
from workers.bots.rummy.shedding import Shedding
from workers.bots.rummy.swapping import good_swap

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
            helps = has_room_for(hand, offer.card) and self._wants(hand, offer.card)
            return reply(view, wanted=helps or must_grow(hand))
        if hand.board.phase == "draw":
            return Draw("main")
        if swap := good_swap(view, hand):
            return swap
        shedding = hand.shedding()
        if shedding is None:
            return Discard(hand.surplus_wild() or self._least_needed(hand))
        if (play := next_play(view, shedding)) and not self._waits(hand, shedding):
            return play
        inference = Inference(hand, self._memory)
        rated = {
            card: _value(hand, features.of_deadwood(hand, inference, shedding, card))
            for card in hand.naturals(hand.to_let_go(shedding))
        }
        return Discard(_best(hand, rated))

    def _wants(self, hand: Hand, card: Card) -> bool:
        if hand.shedding():
            return hand.is_helped_by(card)
        if card in hand.wilds or hand.wins_joker(card) or (hand.on_turn and hand.shedding(card)):
            return True
        return _value(hand, features.of_taking(hand, Inference(hand, self._memory), card)) > 0

    def _least_needed(self, hand: Hand) -> Card:
        cards = hand.naturals(hand.cards)
        each = features.of_discards(hand, Inference(hand, self._memory), cards, self._turns(hand))
        return _best(hand, {card: _value(hand, its) for card, its in zip(cards, each, strict=True)})

    def _waits(self, hand: Hand, shedding: Shedding) -> bool:
        board, turns = hand.board, self._turns(hand)
        can_go_out = len(shedding.deadwood) <= 1
        to_draw = board.main_count + board.discard_count
        running_out = turns > _MOST_TURNS_WAITED or to_draw < _FEWEST_CARDS_TO_DRAW
        if hand.is_down or can_go_out or running_out or not hand.naturals(shedding.deadwood):
            return False
        if hand.ruleset.lay_off == "next_turn" and (board.melds or len(shedding.deadwood) <= 2):
            # Going out takes a turn longer here, so it must be down a turn before it could.
            return False
        return _value(hand, features.of_waiting(hand, Inference(hand, self._memory), turns)) > 0

    def _turns(self, hand: Hand) -> float:
        """How many each seat has had."""
        return self._memory.turns / len(hand.board.hands)


def _value(hand: Hand, amounts: features.Features) -> float:
    return evaluate(amounts, weights.TWO_SEATS if len(hand.rivals) == 1 else weights.MORE_SEATS)


def _best(hand: Hand, rated: dict[Card, float]) -> Card:
    return max(rated, key=lambda card: rated[card], default=hand.cards[0])
