"""The facts of one view of Rummy: what the hand can do, and what the rivals have shown."""

from functools import cached_property, reduce
from math import inf
from operator import or_

from service.games.cards import Card, Pile, without
from service.games.names import Names
from service.games.rummy.melds import extended
from service.games.rummy.moves import GoDown, LayOff
from service.games.rummy.ruleset import Ruleset
from service.games.words import counted, listed, written
from service.table.view import View
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.plans import BIT, missing, plans
from workers.bots.rummy.shedding import Shedding, fitting
from workers.coach.rummy.memory import OrderedMemory

PARTNERS = 0.4
"""The least affinity of a card with one of its rank, or with one that is two from it in a run."""
ALL_BUT_OUT = 2
"""A rival who is down with so few cards may end the round in their next turn."""


class Situation:
    def __init__(
        self, view: View, seat: int, ruleset: Ruleset, memory: OrderedMemory, names: Names
    ) -> None:
        self.view, self.ruleset, self.memory, self.names = view, ruleset, memory, names
        self.hand = Hand(view, seat, ruleset)
        self.next_seat = (seat + 1) % len(self.hand.board.hands)

    @cached_property
    def shedding(self) -> Shedding | None:
        return self.hand.shedding()

    @cached_property
    def plays(self) -> tuple[GoDown | LayOff, ...]:
        """Those of the shedding that the rules allow in this turn, once the seat has drawn."""
        moves = self.shedding.moves if self.shedding else ()
        if self.hand.is_down:
            return moves if moves and moves[0] in self.view.legal_moves else ()
        return moves[:1] if self.ruleset.lay_off == "next_turn" else moves

    def left_after(self, plays: tuple[GoDown | LayOff, ...]) -> Pile:
        return without(self.hand.cards, laid_by(plays))

    @property
    def can_go_out(self) -> bool:
        return bool(self.plays) and len(self.left_after(self.plays)) <= 1

    def goes_out_with(self, card: Card) -> bool:
        """Whether drawing the card would let the seat end the round in this turn."""
        if not (then := self.hand.shedding(card)):
            return False
        waits = not self.hand.is_down and self.ruleset.lay_off == "next_turn"
        laid = laid_by(then.moves[:1] if waits else then.moves)
        return len(laid) >= len(self.hand.cards)

    def short(self, cards: Pile) -> int:
        """How many more the contract would take."""
        return missing(cards, self.hand.goal)

    def short_with(self, card: Card) -> int:
        """To go all out, a buyer must also place the cards that come with it."""
        hand = self.hand
        return missing((*hand.cards, card), hand.goal if hand.on_turn else hand.goal_after_buy)

    def short_without(self, card: Card) -> int:
        if self._has_plan_without(card):
            return self.short(self.hand.cards)
        return self.short(without(self.hand.cards, [card]))

    def spare(self) -> list[Card]:
        """The natural cards whose loss would not set the hand back. It takes no search for each,
        which for a large hand would last seconds.
        """
        if self.shedding:
            return self.hand.naturals(self.shedding.deadwood)
        return [card for card in dict.fromkeys(self.hand.cards) if self._has_plan_without(card)]

    def _has_plan_without(self, card: Card) -> bool:
        return card not in self.hand.wilds and bool(self._spare_bits & BIT[card])

    @cached_property
    def _spare_bits(self) -> int:
        return reduce(or_, (plan.spare for plan in plans(self.hand.cards, self.hand.goal)))

    def could_play(self, card: Card) -> bool:
        """Whether a hand that holds its contract would have a place for this card too."""
        then = self.hand.shedding(card)
        return bool(self.shedding and then and len(then.deadwood) <= len(self.shedding.deadwood))

    def opened_by(self, play: LayOff) -> list[Card]:
        """The natural cards that fit no meld now, and would after it."""
        melds, melding = self.hand.board.melds, self.hand.melding
        longer = extended(melds[play.meld], play.card, play.end)
        return sorted(fitting((longer,), melding) - fitting(melds, melding))

    def is_second_way(self, card: Card) -> bool:
        """Whether the card would bring another plan level with the nearest."""
        hand = self.hand
        if card in hand.wilds or hand.contract.all_out:
            return False
        near = plans(hand.cards, hand.goal, slack=1)
        return any(plan.outs & BIT[card] for plan in near if plan.distance > near[0].distance)

    def is_costliest(self, card: Card) -> bool:
        return self.points(card) >= max(1, *map(self.points, self.hand.cards))

    def points(self, *cards: Card) -> int:
        return self.ruleset.points.total(cards)

    def nearest_out(self, most_cards: float = inf) -> int | None:
        """The rival who is down with fewest cards, if with so many at most."""
        down = [(each.count, seat) for seat, each in self.hand.rivals.items() if each.down]
        return min(down)[1] if down and min(down)[0] <= most_cards else None

    def down_with(self, rival: int) -> str:
        return f"down with {counted(self.hand.rivals[rival].count, 'card')} left"


def laid_by(plays: tuple[GoDown | LayOff, ...]) -> list[Card]:
    cards: list[Card] = []
    for play in plays:
        groups = [each.cards for each in play.melds] if isinstance(play, GoDown) else [(play.card,)]
        cards += [card for group in groups for card in group]
    return cards


def melds_of(way: GoDown) -> str:
    return listed(written(*group.cards) for group in way.melds)
