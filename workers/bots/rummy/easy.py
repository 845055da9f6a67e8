"""The beginner at Rummy: one idea for its hand, and little thought for the rest of the table."""

from random import Random

from service.games.cards import JOKER
from service.games.game import Event, Move
from service.games.rummy.moves import Discard, Draw, GoDown, LayOff
from service.games.rummy.ruleset import Ruleset
from service.table.view import View
from workers.bots.rummy.hand import Hand, naturals
from workers.bots.rummy.offers import reply
from workers.bots.rummy.plans import BIT, plans

_SEES_DISCARD = 0.5
_DARES_TO_BUY = 0.3
_SEES_LAY_OFF = 0.7
_SEES_WHAT_IT_NEEDS = 0.85


class EasyBot:
    def __init__(self, seat: int, ruleset: Ruleset) -> None:
        self._seat = seat
        self._ruleset = ruleset

    def observe(self, event: Event) -> None:
        """It plays from the view alone."""

    def choose(self, view: View, chance: Random) -> Move:
        hand = Hand(view, self._seat, self._ruleset)
        if offer := hand.board.offer:
            looks = chance.random() < (_SEES_DISCARD if hand.on_turn else _DARES_TO_BUY)
            return reply(view, wanted=looks and hand.is_helped_by(offer.card))
        if hand.board.phase == "draw":
            return Draw("main")
        for move in view.legal_moves:
            if isinstance(move, GoDown):
                return move
            if isinstance(move, LayOff) and (move.card == JOKER or chance.random() < _SEES_LAY_OFF):
                return move
        cards = naturals(hand.cards)
        if not hand.is_down and chance.random() < _SEES_WHAT_IT_NEEDS:
            spare = plans(hand.cards, hand.contract)[0].spare
            cards = [card for card in cards if BIT[card] & spare] or cards
        return Discard(chance.choice(cards or [JOKER]))
