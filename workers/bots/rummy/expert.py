"""The expert at Rummy: it counts cards, reads its rivals, and picks its moment to go down."""

from random import Random

from service.games.cards import JOKER, Card
from service.games.game import Event, Move
from service.games.rummy.moves import Discard, Draw
from service.games.rummy.ruleset import Ruleset
from service.table.view import View
from workers.bots.network import Facts, network
from workers.bots.rummy import choices
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.memory import Memory
from workers.bots.rummy.offers import has_room_for, must_grow, reply
from workers.bots.rummy.plans import BIT, missing, plans
from workers.bots.rummy.player import RummyBot, next_play
from workers.bots.rummy.shedding import Shedding
from workers.bots.rummy.sight import sight_of
from workers.bots.rummy.swapping import good_swap

MOST_TURNS_WAITED = 20
FEWEST_CARDS_TO_DRAW = 4
"""It goes down before turns or cards run out, or its unlaid contract would count against it."""
_DEAR_JOKER = 5
"""In tens of points. The networks have met no cheaper one, and it might be worth the risk."""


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
        play = next_play(view, shedding)
        if play and (hand.is_down or not self._holds(hand, shedding)):
            return play
        rated = choices.deadwood(hand, sight_of(hand, self._memory), shedding)
        return Discard(_best(hand, "deadwood", rated))

    def _wants(self, hand: Hand, card: Card) -> bool:
        if hand.shedding():
            return hand.is_helped_by(card)
        if card in hand.wilds or hand.wins_joker(card):
            return True
        if not hand.on_turn:
            if not any(plan.outs & BIT[card] for plan in plans(hand.cards, hand.goal, slack=1)):
                return False
        elif missing(hand.cards, hand.goal) == 1 and hand.shedding(card):
            return True
        return _value("taking", choices.taking(hand, sight_of(hand, self._memory), card)) > 0

    def _least_needed(self, hand: Hand) -> Card:
        sight = sight_of(hand, self._memory)
        discards = choices.Discards(hand, sight)
        is_at_risk = JOKER in hand.cards and sight.rivals.down and hand.cost(JOKER) >= _DEAR_JOKER
        if is_at_risk and _value("dumping", discards.dumping()) > 0:
            return JOKER
        return _best(hand, "parting", discards.parting())

    def _holds(self, hand: Hand, shedding: Shedding) -> bool:
        board = hand.board
        can_go_out = len(shedding.deadwood) <= 1
        turns, to_draw = (
            self._memory.turns // len(board.hands),
            board.main_count + board.discard_count,
        )
        running_out = turns > MOST_TURNS_WAITED or to_draw < FEWEST_CARDS_TO_DRAW
        if can_go_out or running_out or not hand.naturals(shedding.deadwood):
            return False
        is_delayed = hand.ruleset.lay_off == "next_turn"
        if is_delayed and (board.melds or len(shedding.deadwood) <= 2):
            # Going out takes a turn longer here, so it must be down a turn before it could.
            return False
        return _value("holding", choices.holding(hand, sight_of(hand, self._memory), shedding)) > 0


def _value(decision: str, facts: Facts) -> float:
    return network("rummy", decision).rate(facts)


def _best(hand: Hand, decision: str, discards: dict[Card, Facts]) -> Card:
    rated = dict(
        zip(discards, network("rummy", decision).rate_each(discards.values()), strict=True)
    )
    return max(rated, key=lambda card: rated[card], default=hand.cards[0])
