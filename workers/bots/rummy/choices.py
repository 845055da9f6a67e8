"""Each choice that an expert's networks rate, with the facts about it."""

from collections.abc import Sequence
from functools import reduce
from math import prod
from operator import or_

from service.games.cards import Card
from workers.bots.network import Facts
from workers.bots.rummy import facts, tallies
from workers.bots.rummy.bits import EVERY_CARD
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.plans import BIT, Plan, missing, plans
from workers.bots.rummy.shedding import Shedding
from workers.bots.rummy.sight import copies_of, openings_of
from workers.bots.rummy.tallies import Prospects, Sight


def taking(hand: Hand, sight: Sight, card: Card) -> Facts:
    """Having the card on offer, against letting it go. The seat does not hold its contract."""
    outlook, bit = _Outlook(hand, sight), BIT[card]
    before, place = outlook.without(0), (hand.seat - hand.board.turn) % len(hand.board.hands)
    return (
        *facts.of_table(sight),
        *facts.of_hand(sight, missing(hand.cards, hand.goal), before),
        *facts.of_card(sight, bit, hand.ruleset.points.of(card)),
        *facts.of_taking(sight, bit, place, before, outlook.with_card(bit)),
    )


class Discards:
    """Those of a seat that does not hold its contract."""

    def __init__(self, hand: Hand, sight: Sight) -> None:
        self._hand, self._sight, self._outlook = hand, sight, _Outlook(hand, sight)
        self._before = self._outlook.without(0)
        about = facts.of_hand(sight, missing(hand.cards, hand.goal), self._before)
        self._shared = facts.of_table(sight) + about

    def parting(self) -> dict[Card, Facts]:
        """With each natural card."""
        hand, sight = self._hand, self._sight
        return {
            card: self._shared
            + facts.of_card(sight, BIT[card], hand.ruleset.points.of(card))
            + facts.of_parting(sight, BIT[card], self._before, self._outlook.without(BIT[card]))
            for card in hand.naturals(hand.cards)
        }

    def dumping(self) -> Facts:
        """A joker, against a natural card."""
        return self._shared + facts.of_dumping(self._sight)


def deadwood(hand: Hand, sight: Sight, shedding: Shedding) -> dict[Card, Facts]:
    """The discards of a seat that holds its contract."""
    dead = copies_of(shedding.deadwood, hand.wilds)
    shared, after = facts.of_table(sight), openings_of(shedding.melds, hand.melding)
    return {
        card: shared
        + facts.of_card(sight, BIT[card], hand.ruleset.points.of(card))
        + facts.of_deadwood(sight, BIT[card], dead, after, hand.is_down)
        for card in hand.naturals(hand.to_let_go(shedding))
    }


def holding(hand: Hand, sight: Sight, shedding: Shedding) -> Facts:
    """Keeping the contract in the hand, where no rival can lay off on it, against going down."""
    return facts.of_table(sight) + facts.of_holding(
        sight,
        copies_of(shedding.deadwood, hand.wilds),
        hand.ruleset.points.total(shedding.deadwood),
        openings_of(shedding.melds, hand.melding),
    )


class _Outlook:
    """A hand's good plans, with the odds of each coming true."""

    def __init__(self, hand: Hand, sight: Sight) -> None:
        self._plans = plans(hand.cards, hand.goal, slack=1)
        self._wilds, unseen = sight.held.wilds, sight.unseen
        total = tallies.count(unseen, EVERY_CARD) + unseen.wilds
        gaps = {gap for plan in self._plans for gap in plan.gaps}
        self._gap_odds = {gap: tallies.odds_of(tallies.count(unseen, gap), total) for gap in gaps}
        self._odds = [self._odds_of(plan, plan.gaps) for plan in self._plans]
        self._spare = [plan.spare for plan in self._plans]
        self._outs = [plan.outs for plan in self._plans]
        self._further = [plan.distance - self._plans[0].distance for plan in self._plans]

    def without(self, card: int) -> Prospects:
        return tallies.prospects_of(
            len(self._plans), self._odds, self._spare, self._outs, self._further, card
        )

    def with_card(self, card: int) -> Prospects:
        odds, outs, further = list(self._odds), list(self._outs), list(self._further)
        for index, plan in enumerate(self._plans):
            if plan.outs & card:
                gaps = list(plan.gaps)
                gaps.remove(next(gap for gap in gaps if gap & card))
                odds[index], outs[index] = self._odds_of(plan, gaps), reduce(or_, gaps, 0)
                further[index] -= 1
        nearest = min(further)
        further = [each - nearest for each in further]
        return tallies.prospects_of(len(odds), odds, self._spare, outs, further, 0)

    def _odds_of(self, plan: Plan, gaps: Sequence[int]) -> float:
        odds = [self._gap_odds[gap] for gap in gaps]
        wilds = min(self._wilds, len(odds) - plan.over_limit)
        return prod(odds) * (_wild_factor(odds, wilds) if wilds > 0 else 1)


def _wild_factor(odds: list[float], wilds: int) -> float:
    """The factor by which wilds raise a plan's odds, over every choice of gaps for them."""
    ways = [1.0] + [0.0] * wilds
    counts = range(len(ways) - 1, 0, -1)
    for each in odds:
        for filled in counts:
            ways[filled] += ways[filled - 1] / each
    return ways[-1]
