"""A seat's cards against the contract and the table, as one view shows them."""

from math import log

from service.games.cards import DECK, JOKER, KING, RANK, Card, Pile, without
from service.games.rummy.ruleset import Ruleset
from service.games.rummy.view import RummyBoard
from service.table.view import View
from workers.bots.rummy.plans import BIT, cards_in, missing, plans
from workers.bots.rummy.shedding import Shedding, shed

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

    def cost(self, card: Card) -> float:
        """What the card costs if it is still held at the end, in tens of points."""
        return self.ruleset.points.of(card) / 10

    def shedding(self, *more: Card) -> Shedding | None:
        """None until the seat holds its contract."""
        contract = None if self.is_down else self.contract
        return shed(self.cards + more, self.board.melds, contract, self.ruleset.search_points)

    def is_helped_by(self, card: Card) -> bool:
        """Whether the card brings the contract nearer or, once that is held, can be played."""
        if (now := self.shedding()) and (then := self.shedding(card)):
            # A buy would bring more cards to get rid of.
            return self.on_turn and len(then.deadwood) <= len(now.deadwood)
        return missing((*self.cards, card), self.contract) < missing(self.cards, self.contract)

    def not_held(self) -> dict[Card, int]:
        """The copies of each card that are outside this hand."""
        copies = dict.fromkeys(DECK, self.ruleset.decks) | {JOKER: self.ruleset.jokers}
        for card in self.cards:
            copies[card] -= 1
        return copies

    def outs_without(self, card: Card) -> Pile | None:
        """The cards that would then bring the contract nearer. None if it needs this one."""
        sparing = [plan for plan in plans(self.cards, self.contract) if plan.spare & BIT[card]]
        outs = 0
        for plan in sparing:
            for gap in plan.gaps:
                outs |= gap
        return (*cards_in(outs), JOKER) if sparing else None

    def affinity(self, card: Card, others: Pile | list[Card]) -> float:
        """How much the others would help to make a meld of this round with the card."""
        sets, runs = self.contract.sets, self.contract.runs
        total = 0.0
        for other in others if card != JOKER else ():
            if other[0] == card[0] and other != JOKER:
                total += (0.5 if runs else 1) if sets else 0
            elif runs and other[1] == card[1]:
                apart = abs(RANK[card] - RANK[other])
                if "A" in (card[0], other[0]):
                    apart = min(apart, KING - apart)
                total += _RUN_AFFINITY.get(apart, 0)
        return total

    def hand_affinity(self, card: Card) -> float:
        """Its affinity with the rest of the hand. A second copy adds nothing to a run."""
        rest = without(self.cards, [card])
        return 0 if self.contract.runs and card in rest else self.affinity(card, rest)

    def lengthens_set(self, card: Card) -> bool:
        of_rank = sum(each[0] == card[0] and each != JOKER for each in self.cards)
        return self.contract.sets > 0 and of_rank > max(self.contract.set_sizes)


def naturals(cards: Pile) -> list[Card]:
    """The cards to consider discarding: each card once, and no joker."""
    return [card for card in dict.fromkeys(cards) if card != JOKER]


def log_outs(outs: Pile, copies: dict[Card, int]) -> float:
    """The log of the number of outs, since twice as many halve the wait for one."""
    return log((1 + sum([copies[card] for card in outs])) / 10)
