"""The ways in which a hand could become the contract, and what each still lacks.

A plan picks a rank for each set and cards in a row for each run. Cards are bits, since a
decision looks at hundreds of plans. A hand has a layer of bits for each copy that it holds.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from service.games.cards import DECK, JOKER, RANKS, SUITS, Card, Pile
from service.games.rummy.contracts import Contract
from service.games.rummy.melds import run_windows

BIT: dict[Card, int] = {card: 1 << index for index, card in enumerate(DECK)}
RANK_BITS = {rank: sum(BIT[rank + suit] for suit in SUITS) for rank in RANKS}

_LAYER = len(DECK)
_ONE_COPY = (1 << _LAYER) - 1
_EVERY_COPY = 1 | 1 << _LAYER | 1 << 2 * _LAYER
_RANK_COPIES = tuple((rank, rank * _EVERY_COPY) for rank in RANK_BITS.values())
_MOST_PLANS = 500
"""A large hand has thousands of good ones. Past this many, only a better plan is looked for."""

_Sizes = tuple[int, ...]
"""Of the melds that are still to be picked, longest first."""
_Ranks = list[tuple[int, int]]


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
    return _plans(held, contract, slack)


def missing(hand: Pile, contract: Contract) -> int:
    """How many more cards the contract takes, at the least."""
    return max(0, len(plans(hand, contract)[0].gaps) - hand.count(JOKER))


@cache
def windows(size: int) -> tuple[int, ...]:
    """Every run of this many cards."""
    return tuple(sum(BIT[card] for card in window) for window in run_windows(size))


@lru_cache(maxsize=1024)
def cards_in(bits: int) -> Pile:
    return tuple([card for card, bit in BIT.items() if bit & bits])


@lru_cache(maxsize=128)
def _plans(held: int, contract: Contract, slack: int) -> tuple[Plan, ...]:
    search = _Search(held, contract, slack)
    search.add_runs(held, 0, contract.sizes("run"), ())
    found = sorted(search.found, key=lambda plan: len(plan.gaps))
    return tuple(plan for plan in found if len(plan.gaps) <= len(found[0].gaps) + slack)


class _Search:
    """Branch and bound. The melds with fewest gaps are tried first, and each pick of melds once."""

    def __init__(self, held: int, contract: Contract, slack: int) -> None:
        self.found: list[Plan] = []
        self._most = self._fewest = contract.cards
        self._sets, self._slack = contract.sizes("set"), slack
        self._windows = {
            size: sorted([((w & ~held).bit_count(), w) for w in windows(size)])
            for size in set(contract.run_sizes)
        }
        most_held = -_by_count(held)[0][0]
        self._set_gaps = sum(max(0, size - most_held) for size in self._sets)

    def add_runs(self, left: int, start: int, runs: _Sizes, gaps: tuple[int, ...]) -> None:
        if not runs:
            self._add_sets(left, _by_count(left) if self._sets else [], [], self._sets, gaps)
            return
        choices, same_size = self._windows[runs[0]], runs.count(runs[0])
        for index in range(start, len(choices)):
            fewest, window = choices[index]
            if len(gaps) + fewest * same_size + self._set_gaps > self._most:
                return
            taken = (window & left) * _EVERY_COPY
            rest = (left & ~taken) | (left >> _LAYER & taken)
            more_gaps = gaps + _singly(window & ~left)
            self.add_runs(rest, index if same_size > 1 else 0, runs[1:], more_gaps)

    def _add_sets(
        self, left: int, ranks: _Ranks, skipped: _Ranks, sets: _Sizes, gaps: tuple[int, ...]
    ) -> None:
        """`skipped` ranks were passed over for sets of this size, and may serve a shorter one."""
        if not sets:
            if len(gaps) <= self._most:
                self.found.append(Plan(gaps, left & _ONE_COPY))
                self._fewest = min(self._fewest, len(gaps))
                self._most = self._fewest + (self._slack if len(self.found) < _MOST_PLANS else -1)
            return
        size, later, same_size = sets[0], sets[1:], sets.count(sets[0])
        for index, (fewer, rank) in enumerate(ranks):
            short = max(0, size + fewer)
            if len(gaps) + short * same_size > self._most:
                return
            rest, others, passed = left & ~rank, ranks[index + 1 :], skipped + ranks[:index]
            if -fewer > size:
                rest, others = left, sorted([(fewer + size, rank), *others])
            if later and same_size == 1:
                others, passed = sorted(passed + others), []
            self._add_sets(rest, others, passed, later, gaps + (rank,) * short)


def _by_count(held: int) -> _Ranks:
    """Pairs of a negated count and a rank, so that the rank with most cards sorts first."""
    return sorted([(-(held & copies).bit_count(), rank) for rank, copies in _RANK_COPIES])


@lru_cache(maxsize=1024)
def _singly(cards: int) -> tuple[int, ...]:
    return tuple(BIT[card] for card in cards_in(cards))
