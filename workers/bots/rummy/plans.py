"""The ways in which a hand could become the contract, and what each still lacks.

A plan picks a rank for each set and four cards in a row for each run. Hands are bit sets, since a
decision looks at hundreds of plans: a bit for each card of a deck, and a layer for each copy held.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from service.games.cards import ACE, DECK, JOKER, RANKS, SUITS, Card, Pile, card_of
from service.games.rummy.contracts import Contract
from service.games.rummy.melds import HIGH_ACE, SHORTEST

BIT: dict[Card, int] = {card: 1 << index for index, card in enumerate(DECK)}
OF_RANK = tuple(sum(BIT[rank + suit] for suit in SUITS) for rank in RANKS)

_RUN, _SET = SHORTEST["run"], SHORTEST["set"]
_LAYER = len(DECK)
_ONE_COPY = (1 << _LAYER) - 1
_EVERY_COPY = 1 | 1 << _LAYER | 1 << 2 * _LAYER
_RANK_COPIES = tuple((rank, rank * _EVERY_COPY) for rank in OF_RANK)
_WINDOWS = tuple(
    sum(BIT[card_of(low + step, suit)] for step in range(_RUN))
    for suit in SUITS
    for low in range(ACE, HIGH_ACE - _RUN + 2)
)


class Plan(NamedTuple):
    gaps: int
    """Places that no natural card of the hand fills."""
    needs: tuple[int, ...]
    """For each meld, the cards that would fill one of its gaps."""
    spare: int
    """The cards held that the plan can do without."""


def cards_in(bits: int) -> Iterator[Card]:
    while bits:
        lowest = bits & -bits
        yield DECK[lowest.bit_length() - 1]
        bits ^= lowest


def plans(hand: Pile, contract: Contract) -> tuple[Plan, ...]:
    """The plans with fewest gaps. There is always one."""
    held = 0
    for card in hand:
        if card != JOKER:
            bit = BIT[card]
            while held & bit:
                bit <<= _LAYER
            held |= bit
    return _plans(held, contract.sets, contract.runs)


@lru_cache(maxsize=256)
def _plans(held: int, sets: int, runs: int) -> tuple[Plan, ...]:  # noqa: C901
    windows = sorted(((window & ~held).bit_count(), window) for window in _WINDOWS) if runs else []
    found: list[Plan] = []
    most = sets * _SET + runs * _RUN

    def add_runs(left: int, start: int, runs: int, gaps: int, needs: tuple[int, ...]) -> None:
        if not runs:
            counts = [(-(left & copies).bit_count(), rank) for rank, copies in _RANK_COPIES]
            add_sets(left, sorted(counts) if sets else [], sets, gaps, needs)
            return
        for index in range(start, len(windows)):
            fewest, window = windows[index]
            if gaps + fewest * runs > most:
                return
            lacking, taken = window & ~left, (window & left) * _EVERY_COPY
            rest = left & ~taken | left >> _LAYER & taken
            add_runs(rest, index, runs - 1, gaps + lacking.bit_count(), (*needs, lacking))

    def add_sets(
        left: int, ranks: list[tuple[int, int]], sets: int, gaps: int, needs: tuple[int, ...]
    ) -> None:
        nonlocal most
        if not sets:
            if gaps <= most:
                most = gaps
                found.append(Plan(gaps, needs, left & _ONE_COPY))
            return
        for index, (fewer, rank) in enumerate(ranks):
            short = max(0, _SET + fewer)
            if gaps + short * sets > most:
                return
            rest, others = left & ~rank, ranks[index + 1 :]
            if fewer < -_SET:
                rest, others = left, sorted([(fewer + _SET, rank), *others])
            add_sets(rest, others, sets - 1, gaps + short, (*needs, rank if short else 0))

    add_runs(held, 0, runs, 0, ())
    return tuple(plan for plan in found if plan.gaps == most)


def missing(hand: Pile, contract: Contract) -> int:
    """How many more cards the contract takes, at the least."""
    return max(0, plans(hand, contract)[0].gaps - hand.count(JOKER))
