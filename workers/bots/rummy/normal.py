"""The greedy Rummy player: fewest cards missing from the contract, then most ways to get them."""

from random import Random

from service.games.cards import Card
from service.games.game import Move
from service.games.rummy.moves import Discard, Draw
from service.table.view import View
from workers.bots.rummy.hand import Hand, log_outs
from workers.bots.rummy.offers import has_room_for, must_grow, reply
from workers.bots.rummy.player import RummyBot, next_play
from workers.bots.rummy.shedding import Shedding, nearly_fitting
from workers.bots.rummy.swapping import good_swap

# Why a spare card is kept or let go. The weights were tuned by self-play.
OUTS = 3
POINTS = 0.17
POINTS_ONCE_A_RIVAL_IS_DOWN = 0.47
FITS_TABLE = -1.1
HAND_AFFINITY = -0.15
LENGTHENS_SET = -0.2
NEARLY_FITS = -0.5


class NormalBot(RummyBot):
    def choose(self, view: View, rng: Random) -> Move:
        hand = self.hand(view)
        if offer := hand.board.offer:
            helps = hand.is_helped_by(offer.card) and has_room_for(hand, offer.card)
            return reply(view, wanted=helps or must_grow(hand))
        if hand.board.phase == "draw":
            return Draw("main")
        if swap := good_swap(view, hand):
            return swap
        shedding = hand.shedding()
        if shedding is None:
            return Discard(hand.surplus_wild() or _least_needed(hand))
        return next_play(view, shedding) or Discard(_costliest(hand, shedding))


def _costliest(hand: Hand, shedding: Shedding) -> Card:
    near = nearly_fitting(hand.board.melds, hand.melding)
    cards = hand.to_let_go(shedding)
    return max(cards, key=lambda card: hand.cost(card) + NEARLY_FITS * near.get(card, 0))


def _least_needed(hand: Hand) -> Card:
    copies, fits = hand.not_held(), hand.table_takes()
    per_ten = POINTS_ONCE_A_RIVAL_IS_DOWN if hand.board.melds else POINTS
    follower = hand.board.hands[(hand.seat + 1) % len(hand.board.hands)]
    ending = fits if follower.down and follower.count == 1 else frozenset()

    def uselessness(card: Card) -> tuple[bool, bool, float]:
        outs = hand.outs_without(card)
        return (
            card not in ending,
            outs is not None,
            (
                OUTS * (log_outs(outs, copies) if outs else 0)
                + per_ten * hand.cost(card)
                + FITS_TABLE * (card in fits)
                + HAND_AFFINITY * hand.hand_affinity(card)
                + LENGTHENS_SET * hand.lengthens_set(card)
            ),
        )

    return max(hand.naturals(hand.cards), key=uselessness, default=hand.cards[0])
