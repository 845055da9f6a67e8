"""The greedy Rummy player: fewest cards missing from the contract, then most ways to get them."""

from random import Random

from service.games.cards import JOKER, Card
from service.games.game import Move
from service.games.rummy.moves import Discard, Draw
from service.table.view import View
from workers.bots.rummy.hand import Hand, log_outs, naturals
from workers.bots.rummy.offers import reply
from workers.bots.rummy.player import RummyBot
from workers.bots.rummy.shedding import fitting, nearly_fitting

# Why a spare card is kept or let go. The weights were tuned by self-play.
_OUTS = 3
_POINTS = 0.17
_POINTS_ONCE_A_RIVAL_IS_DOWN = 0.47
_FITS_TABLE = -1.1
_HAND_AFFINITY = -0.15
_LENGTHENS_SET = -0.2
_NEARLY_FITS = -0.5


class NormalBot(RummyBot):
    def choose(self, view: View, rng: Random) -> Move:
        hand = self.hand(view)
        if offer := hand.board.offer:
            return reply(view, wanted=hand.is_helped_by(offer.card))
        if hand.board.phase == "draw":
            return Draw("main")
        shedding = hand.shedding()
        if shedding and shedding.moves:
            return shedding.moves[0]
        return Discard(_costliest(hand) if hand.is_down else _least_needed(hand))


def _costliest(hand: Hand) -> Card:
    near = nearly_fitting(hand.board.melds)
    return max(hand.cards, key=lambda card: hand.cost(card) + _NEARLY_FITS * near.get(card, 0))


def _least_needed(hand: Hand) -> Card:
    copies, fits = hand.not_held(), fitting(hand.board.melds)
    per_ten = _POINTS_ONCE_A_RIVAL_IS_DOWN if hand.board.melds else _POINTS

    def uselessness(card: Card) -> tuple[bool, float]:
        outs = hand.outs_without(card)
        return outs is not None, (
            _OUTS * (log_outs(outs, copies) if outs else 0)
            + per_ten * hand.cost(card)
            + _FITS_TABLE * (card in fits)
            + _HAND_AFFINITY * hand.hand_affinity(card)
            + _LENGTHENS_SET * hand.lengthens_set(card)
        )

    return max(naturals(hand.cards), key=uselessness, default=JOKER)
