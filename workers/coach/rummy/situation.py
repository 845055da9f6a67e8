"""The facts of one view of Rummy: what the hand can do, and what the rivals have shown."""

from functools import cached_property
from math import inf

from service.games.cards import Card, Pile, without
from service.games.names import Names
from service.games.rummy.moves import GoDown, LayOff
from service.games.rummy.ruleset import Ruleset
from service.games.words import counted, listed, written
from service.table.view import View
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.memory import Memory
from workers.bots.rummy.plans import missing
from workers.bots.rummy.shedding import Shedding


class Situation:
    def __init__(
        self, view: View, seat: int, ruleset: Ruleset, memory: Memory, names: Names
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

    def short_without(self, card: Card) -> int:
        return self.short(without(self.hand.cards, [card]))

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
