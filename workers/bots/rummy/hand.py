"""A seat's cards against the contract and the table, as one view shows them."""

from collections.abc import Iterable
from math import log

from service.games.cards import DECK, JOKER, KING, RANK, Card, Pile, without
from service.games.rummy.melds import swaps
from service.games.rummy.moves import GoDown
from service.games.rummy.ruleset import Ruleset
from service.games.rummy.view import RummyBoard
from service.table.view import View
from workers.bots.rummy.goal import Goal
from workers.bots.rummy.plans import BIT, cards_in, missing, plans
from workers.bots.rummy.shedding import Shedding, fitting, shed

_RUN_AFFINITY = {1: 0.6, 2: 0.4, 3: 0.15}


class Hand:
    def __init__(self, view: View, seat: int, ruleset: Ruleset) -> None:
        assert isinstance(view.board, RummyBoard)
        self.board, self.seat, self.ruleset = view.board, seat, ruleset
        self.contract = ruleset.contract(view.round)
        self.cards = view.board.hands[seat].cards or ()
        self.is_down = view.board.hands[seat].down
        self.on_turn = view.board.turn == seat
        self.rivals = {n: each for n, each in enumerate(view.board.hands) if n != seat}
        self.melding, self.wilds = ruleset.melding, ruleset.melding.wilds
        drawn = len(self.cards) + (not self.on_turn or view.board.phase != "play")
        self.goal = Goal.of(self.contract, self.melding, drawn)
        self.goal_after_buy = Goal.of(self.contract, self.melding, drawn + 1 + ruleset.buy_cards)
        self._may_go_down = any(isinstance(move, GoDown) for move in view.legal_moves)

    def cost(self, card: Card) -> float:
        """What the card costs if it is still held at the end, in tens of points."""
        return self.ruleset.points.of(card) / 10

    def naturals(self, cards: Iterable[Card]) -> list[Card]:
        """Each card once, and no wild."""
        return [card for card in dict.fromkeys(cards) if card not in self.wilds]

    def wild_count(self) -> int:
        return sum([card in self.wilds for card in self.cards])

    def swappable(self) -> frozenset[Card]:
        """The cards for which a joker could be taken from a run, by a seat that may swap."""
        melds = () if self.ruleset.swap == "never" else self.board.melds
        return frozenset(card for meld in melds for card in swaps(meld, self.melding))

    def table_takes(self) -> frozenset[Card]:
        """The natural cards that could be laid off or swapped."""
        return fitting(self.board.melds, self.melding) | self.swappable()

    def wins_joker(self, card: Card) -> bool:
        """Whether this seat could swap the card in its next turn."""
        when = ("any_time", "once_down" if self.is_down else "before_down")
        return self.ruleset.swap in when and card in self.swappable()

    def shedding(self, *more: Card) -> Shedding | None:
        """None until the seat holds its contract."""
        return self.shedding_of(self.cards + more)

    def shedding_of(self, cards: Pile) -> Shedding | None:
        # The plans are at hand, and spare most hands the search for a way down.
        if not (self.is_down or self._may_go_down) and missing(cards, self.goal):
            return None
        contract = None if self.is_down else self.contract
        return shed(cards, self.board.melds, contract, self.ruleset.search_points, self.melding)

    def is_helped_by(self, card: Card) -> bool:
        """Whether the card brings the contract nearer or, once that is held, can be played."""
        if self.wins_joker(card) and self.is_helped_by(JOKER):
            return True
        if (now := self.shedding()) and (then := self.shedding(card)):
            # A buy would bring more cards to get rid of.
            return self.on_turn and len(then.deadwood) <= len(now.deadwood)
        return missing((*self.cards, card), self.goal) < missing(self.cards, self.goal)

    def not_held(self) -> dict[Card, int]:
        """The copies of each card that are outside this hand."""
        copies = dict.fromkeys(DECK, self.ruleset.decks) | {JOKER: self.ruleset.jokers}
        for card in self.cards:
            copies[card] -= 1
        return copies

    def outs_without(self, card: Card) -> Pile | None:
        """The cards that would then bring the contract nearer. None if it needs this one."""
        sparing = [plan for plan in plans(self.cards, self.goal) if plan.spare & BIT[card]]
        outs = 0
        for plan in sparing:
            outs |= plan.outs
        return (*self.naturals(cards_in(outs)), *sorted(self.wilds)) if sparing else None

    def surplus_wild(self) -> Card | None:
        """A wild that the wild limit leaves no place for, if no natural card can be spared."""
        nearest = plans(self.cards, self.goal)
        if nearest[0].distance == len(nearest[0].gaps) or any(plan.spare for plan in nearest):
            return None
        return next(card for card in self.cards if card in self.wilds)

    def to_let_go(self, shedding: Shedding) -> list[Card]:
        """The discards to choose from, once the contract is held: deadwood, if there is any.

        A seat that must wait to lay off may have none, and gives up a card that no other needs.
        """
        dead = list(dict.fromkeys(shedding.deadwood))
        if dead:
            return [card for card in dead if card not in self.swappable()] or dead
        left = {}
        for card in self.naturals(self.cards) or self.cards:
            rest = self.shedding_of(without(self.cards, [card]))
            left[card] = len(rest.deadwood if rest else self.cards)
        return [card for card in left if left[card] == min(left.values())]

    def affinity(self, card: Card, others: Pile | list[Card]) -> float:
        """How much the others would help to make a meld of this round with the card."""
        sets, runs = self.contract.sets, self.contract.runs
        total = 0.0
        for other in others if card not in self.wilds else ():
            if other in self.wilds:
                continue
            if other[0] == card[0]:
                total += (0.5 if runs else 1) if sets else 0
            elif runs and other[1] == card[1]:
                total += run_affinity(card, other)
        return total

    def hand_affinity(self, card: Card) -> float:
        """Its affinity with the rest of the hand. A second copy adds nothing to a run."""
        rest = without(self.cards, [card])
        return 0 if self.contract.runs and card in rest else self.affinity(card, rest)

    def lengthens_set(self, card: Card) -> bool:
        of_rank = sum(each[0] == card[0] and each != JOKER for each in self.cards)
        return self.contract.sets > 0 and of_rank > max(self.contract.set_sizes)


def run_affinity(card: Card, other: Card) -> float:
    apart = abs(RANK[card] - RANK[other])
    if "A" in (card[0], other[0]):
        apart = min(apart, KING - apart)
    return _RUN_AFFINITY.get(apart, 0) if card[1] == other[1] else 0


def log_outs(outs: Pile, copies: dict[Card, int]) -> float:
    """The log of the number of outs, since twice as many halve the wait for one."""
    return log((1 + sum([copies[card] for card in outs])) / 10)
