"""The search for a printed contract, under the printed rules on melds.

There a long meld contains every shorter one, so a hand holds the contract only if it holds it at
exactly the contract's sizes. The search tries those, with as few jokers as will do. Runs come
first: they need particular cards, where a set needs only a rank.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice

from service.games.cards import JOKER, RANKS, Pile
from service.games.rummy.contracts import Contract
from service.games.rummy.melding import PRINTED_MELDING
from service.games.rummy.melds import run_windows
from service.games.rummy.moves import Group
from service.games.tuples import put

WAYS_COMPARED = 12

_Run = tuple[int, Pile, Pile]
"""Its jokers, its natural cards, and its cards in order."""
_Sizes = tuple[int, ...]
"""Of the melds that are still to be found, longest first."""


def shortest(hand: Pile, contract: Contract) -> list[tuple[Group, ...]]:
    naturals = Counter(card for card in hand if card != JOKER)
    runs, sets = contract.sizes("run"), contract.sizes("set")
    choices: dict[int, list[_Run]] = {size: [] for size in runs}
    for jokers in range(hand.count(JOKER) + 1):
        for size, cheapest_first in choices.items():
            cheapest_first.extend(_runs_with(jokers, size, naturals))
        found = _contracts(naturals.copy(), choices, runs, sets, jokers)
        if ways := list(islice(found, WAYS_COMPARED)):
            return ways
    return []


def _runs_with(jokers: int, size: int, naturals: Counter[str]) -> list[_Run]:
    """A joker may stand for a card that is held, since another meld may need that card."""
    if jokers >= size:
        return []
    return sorted(
        (jokers, used, tuple(card if card in used else JOKER for card in window))
        for window in run_windows(size, PRINTED_MELDING)
        for used in combinations(filter(naturals.get, window), size - jokers)
    )


def _contracts(
    left: Counter[str], choices: dict[int, list[_Run]], runs: _Sizes, sets: _Sizes, jokers: int
) -> Iterator[tuple[Group, ...]]:
    ranks = _by_rank(left) if sets else ()
    if not runs:
        yield from _sets(ranks, sets, jokers)
        return
    # Runs only take cards away, so the sets will need at least the jokers that they need now.
    spare = jokers - _jokers_for_sets(ranks, sets)
    size = runs[0]
    same_size = runs.count(size)
    for index, (wild, needs, run) in enumerate(choices[size]):
        if wild * same_size > spare:
            return
        if all(map(left.get, needs)):
            left.subtract(needs)
            later = {**choices, size: choices[size][index:]}
            for rest in _contracts(left, later, runs[1:], sets, jokers - wild):
                yield (*rest, Group("run", run))
            left.update(needs)


def _by_rank(cards: Counter[str]) -> tuple[Pile, ...]:
    ranks: dict[str, list[str]] = {rank: [] for rank in RANKS}
    for card in cards.elements():
        ranks[card[0]].append(card)
    return tuple([tuple(same) for same in ranks.values() if same])


def _jokers_for_sets(ranks: tuple[Pile, ...], sets: _Sizes) -> int:
    """A lower bound."""
    if not sets:
        return 0
    most = sets[0]
    held = [min(most, len(same) - start) for same in ranks for start in range(0, len(same), most)]
    return max(0, sum(sets) - sum(sorted(held, reverse=True)[: len(sets)]))


def _sets(
    ranks: tuple[Pile, ...], sets: _Sizes, jokers: int, start: int = 0
) -> Iterator[tuple[Group, ...]]:
    """Sets of one size are picked in order of rank, so that no choice is tried twice."""
    if not sets:
        yield ()
        return
    size, later = sets[0], sets[1:]
    for index, cards in enumerate(ranks[start:], start):
        for wild in range(max(0, size - len(cards)), min(jokers, size - 1) + 1):
            taken = size - wild
            left = put(ranks, index, cards[taken:])
            for rest in _sets(left, later, jokers - wild, index if size in later else 0):
                yield (Group("set", cards[:taken] + (JOKER,) * wild), *rest)
