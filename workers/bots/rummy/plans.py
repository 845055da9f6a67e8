"""The ways in which a hand could become the contract, and what each still lacks.

A plan picks a rank for each set and four cards in a row for each run. Cards are bits, since a
decision looks at hundreds of plans. A hand has a layer of bits for each copy that it holds.
"""

from functools import lru_cache
from typing import NamedTuple

from service.games.cards import ACE, DECK, JOKER, RANKS, SUITS, Card, Pile, card_of
from service.games.rummy.contracts import Contract
from service.games.rummy.melds import HIGH_ACE, SHORTEST

BIT: dict[Card, int] = {card: 1 << index for index, card in enumerate(DECK)}
RANK_BITS = {rank: sum(BIT[rank + suit] for suit in SUITS) for rank in RANKS}

_RUN, _SET = SHORTEST["run"], SHORTEST["set"]
_LAYER = len(DECK)
_ONE_COPY = (1 << _LAYER) - 1
_EVERY_COPY = 1 | 1 << _LAYER | 1 << 2 * _LAYER
_RANK_COPIES = tuple((rank, rank * _EVERY_COPY) for rank in RANK_BITS.values())
WINDOWS = tuple(
    sum(BIT[card_of(low + step, suit)] for step in range(_RUN))
    for suit in SUITS
    for low in range(ACE, HIGH_ACE - _RUN + 2)
)
_MOST_PLANS = 500
"""A large hand has thousands of good ones. Past this many, only a better plan is looked for."""


class Plan(NamedTuple):
    gaps: tuple[int, ...]
    """For each place that no natural card of the hand fills, the cards that would."""
    spare: int
    """The cards held that the plan can do without."""


def plans(hand: Pile, contract: Contract, slack: int = 0) -> tuple[Plan, ...]:
    """The plans with fewest gaps, then those with up to `slack` more. There is always one."""
    held = 0
    for card in hand:
        if card != JOKER:
            bit = BIT[card]
            while held & bit:
                bit <<= _LAYER
            held |= bit
    return _plans(held, contract.sets, contract.runs, slack)


def missing(hand: Pile, contract: Contract) -> int:
    """How many more cards the contract takes, at the least."""
    return max(0, len(plans(hand, contract)[0].gaps) - hand.count(JOKER))


@lru_cache(maxsize=1024)
def cards_in(bits: int) -> Pile:
    return tuple([card for card, bit in BIT.items() if bit & bits])


@lru_cache(maxsize=128)
def _plans(held: int, sets: int, runs: int, slack: int) -> tuple[Plan, ...]:
    search = _Search(held, sets, runs, slack)
    search.add_runs(held, 0, runs, ())
    found = sorted(search.found, key=lambda plan: len(plan.gaps))
    return tuple(plan for plan in found if len(plan.gaps) <= len(found[0].gaps) + slack)


class _Search:
    """Branch and bound. The melds with fewest gaps are tried first, and each pick of melds once."""

    def __init__(self, held: int, sets: int, runs: int, slack: int) -> None:
        self.found: list[Plan] = []
        self._most = self._fewest = sets * _SET + runs * _RUN
        self._sets, self._slack = sets, slack
        self._windows = sorted([((w & ~held).bit_count(), w) for w in WINDOWS]) if runs else []
        self._set_gaps = sum(max(0, _SET + fewer) for fewer, _ in _by_count(held)[:1]) * sets

    def add_runs(self, left: int, start: int, runs: int, gaps: tuple[int, ...]) -> None:
        if not runs:
            self._add_sets(left, _by_count(left) if self._sets else [], self._sets, gaps)
            return
        for index in range(start, len(self._windows)):
            fewest, window = self._windows[index]
            if len(gaps) + fewest * runs + self._set_gaps > self._most:
                return
            taken = (window & left) * _EVERY_COPY
            rest = (left & ~taken) | (left >> _LAYER & taken)
            self.add_runs(rest, index, runs - 1, gaps + _singly(window & ~left))

    def _add_sets(
        self, left: int, ranks: list[tuple[int, int]], sets: int, gaps: tuple[int, ...]
    ) -> None:
        if not sets:
            if len(gaps) <= self._most:
                self.found.append(Plan(gaps, left & _ONE_COPY))
                self._fewest = min(self._fewest, len(gaps))
                self._most = self._fewest + (self._slack if len(self.found) < _MOST_PLANS else -1)
            return
        for index, (fewer, rank) in enumerate(ranks):
            short = max(0, _SET + fewer)
            if len(gaps) + short * sets > self._most:
                return
            rest, others = left & ~rank, ranks[index + 1 :]
            if -fewer > _SET:
                rest, others = left, sorted([(fewer + _SET, rank), *others])
            self._add_sets(rest, others, sets - 1, gaps + (rank,) * short)


def _by_count(held: int) -> list[tuple[int, int]]:
    """Each rank after its count, which is negated so that the most held sorts first."""
    return sorted([(-(held & copies).bit_count(), rank) for rank, copies in _RANK_COPIES])


@lru_cache(maxsize=1024)
def _singly(cards: int) -> tuple[int, ...]:
    return tuple(BIT[card] for card in cards_in(cards))
