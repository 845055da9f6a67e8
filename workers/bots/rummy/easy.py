"""The beginner at Rummy: one idea for its hand, and little thought for the rest of the table."""

from random import Random

from service.games.game import Move
from service.games.rummy.moves import Discard, Draw, GoDown, LayOff
from service.table.view import View
from workers.bots.rummy.offers import has_room_for, must_grow, reply
from workers.bots.rummy.plans import BIT, plans
from workers.bots.rummy.player import RummyBot
from workers.bots.rummy.swapping import good_swap

_SEES_DISCARD = 0.5
_DARES_TO_BUY = 0.3
_SEES_LAY_OFF = 0.7
_SEES_SWAP = 0.5
_SEES_WHAT_IT_NEEDS = 0.85


class EasyBot(RummyBot):
    def choose(self, view: View, rng: Random) -> Move:
        hand = self.hand(view)
        if offer := hand.board.offer:
            looks = rng.random() < (_SEES_DISCARD if hand.on_turn else _DARES_TO_BUY)
            helps = looks and hand.is_helped_by(offer.card) and has_room_for(hand, offer.card)
            return reply(view, wanted=helps or must_grow(hand))
        if hand.board.phase == "draw":
            return Draw("main")
        if (swap := good_swap(view, hand)) and rng.random() < _SEES_SWAP:
            return swap
        for move in view.legal_moves:
            if isinstance(move, GoDown):
                return move
            if isinstance(move, LayOff) and (
                move.card in hand.wilds or rng.random() < _SEES_LAY_OFF
            ):
                return move
        cards = hand.naturals(hand.cards)
        if not hand.is_down and rng.random() < _SEES_WHAT_IT_NEEDS:
            if wild := hand.surplus_wild():
                return Discard(wild)
            spare = plans(hand.cards, hand.goal)[0].spare
            cards = [card for card in cards if BIT[card] & spare] or cards
        return Discard(rng.choice(cards or hand.cards[:1]))
