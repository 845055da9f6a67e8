"""What an expert infers from the cards that it has seen: its own chances, and its rivals' needs."""

from functools import cache
from math import exp, prod

from service.games.cards import DECK, JOKER, SUITS, Card, Pile
from service.games.rummy.melding import Melding
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.memory import Memory
from workers.bots.rummy.plans import BIT, RANK_BITS, cards_in, plans, windows

_COPY_ODDS = 2.6
"""Divided by the number of unseen cards, the odds that one copy arrives before the round ends."""
_RESHUFFLE_ODDS = 0.01
"""A card with no unseen copy may still come back."""
_RECENT_DISCARDS = 6


class Inference:
    def __init__(self, hand: Hand, memory: Memory) -> None:
        self._hand, self._memory = hand, memory
        self.unseen = memory.unseen(hand.board, hand.seat, hand.not_held())
        self._total = max(1, sum(self.unseen.values()))
        self.next = (hand.seat + 1) % len(hand.board.hands)
        self.collecting = [seat for seat, rival in hand.rivals.items() if not rival.down]
        self.pressure = max((1 / r.count for r in hand.rivals.values() if r.down), default=0)
        """How near a rival is to going out: 1 when it is down with one card left."""
        self._unwanted: dict[Card, float] = {}
        each = _COPY_ODDS / self._total
        self._odds = {BIT[card]: _RESHUFFLE_ODDS + each * self.unseen[card] for card in DECK}
        for rank, bits in RANK_BITS.items():
            self._odds[bits] = _RESHUFFLE_ODDS + each * self.unseen_of_rank(rank)

    def unseen_of_rank(self, rank: str) -> int:
        return sum([self.unseen[rank + suit] for suit in SUITS])

    def chance_of(self, cards: frozenset[Card]) -> float:
        """That the next card drawn is one of these, or a wild."""
        return sum(self.unseen[card] for card in cards | self._hand.wilds) / self._total

    def odds(self, card: Card) -> float:
        return self._odds[BIT[card]]

    def prospects(self, cards: Pile) -> list[tuple[float, int]]:
        """The odds of each good plan coming true, with the cards that it can spare."""
        held, found = sum([card in self._hand.wilds for card in cards]), []
        for plan in plans(cards, self._hand.goal, slack=1):
            odds = [self._odds[gap] for gap in plan.gaps]
            wilds = min(held, len(odds) - plan.over_limit)
            found.append((prod(odds) * (_wild_factor(odds, wilds) if wilds else 1), plan.spare))
        return found

    def collected(self, card: Card) -> float:
        """Its affinity with the cards that rivals picked up: their future melds may take it."""
        return sum(self._hand.affinity(card, self._memory.picked[seat]) for seat in self.collecting)

    def rejected(self, seat: int, card: Card) -> float:
        """From 0 to 1, how clearly a rival's last discards say that it has no use for the card."""
        recent = self._memory.discarded[seat][-_RECENT_DISCARDS:]
        return min(1, self._hand.affinity(card, recent) + recent.count(card))

    def unwanted(self, card: Card) -> float:
        """The share of rivals that seem to have no use for the card in a contract."""
        if card not in self._unwanted:
            rivals = self._hand.rivals
            signs = [1 if rival.down else self.rejected(n, card) for n, rival in rivals.items()]
            self._unwanted[card] = sum(signs) / len(signs)
        return self._unwanted[card]

    def danger(self, seat: int, card: Card) -> float:
        """Roughly, in how many melds a rival that is not down has two cards to go with this one."""
        contract, picked = self._hand.contract, self._memory.picked[seat]
        share = (self._hand.rivals[seat].count - len(picked)) / self._total
        in_runs = in_sets = 0.0
        if contract.runs and card not in picked:
            for others in _neighbours(card, self._hand.melding):
                a, b, c = (1 if n in picked else min(1, self.unseen[n] * share) for n in others)
                in_runs += a * b + a * c + b * c - 2 * a * b * c
        if contract.sets:
            known = sum(each[0] == card[0] and each != JOKER for each in picked)
            likely = self.unseen_of_rank(card[0]) * share
            # One card picked up tells of a pair; after two, the set is probably made.
            in_sets = 2 * (1 - exp(-likely) * (1 + likely), 0.8, 0.3)[min(2, known)]
        return (contract.runs * in_runs + contract.sets * in_sets) / (contract.runs + contract.sets)


@cache
def _neighbours(card: Card, melding: Melding) -> list[Pile]:
    """By threes. A run of any size is judged by four cards in a row."""
    return [cards_in(window & ~BIT[card]) for window in windows(4, melding) if window & BIT[card]]


def _wild_factor(odds: list[float], wilds: int) -> float:
    """The factor by which wilds raise a plan's odds, over every choice of gaps for them."""
    ways = [1.0] + [0.0] * wilds
    counts = range(len(ways) - 1, 0, -1)
    for each in odds:
        for filled in counts:
            ways[filled] += ways[filled - 1] / each
    return ways[-1]
