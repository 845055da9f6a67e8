"""What a hand must become: the contract, at the sizes that this table's rules make it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from service.games.rummy.contracts import Contract
from service.games.rummy.melding import Melding

_MOST_SHAPES = 16

Sizes = tuple[int, ...]
"""Of melds of one kind, longest first."""


class Shape(NamedTuple):
    runs: Sizes
    sets: Sizes


class Goal(NamedTuple):
    contract: Contract
    melding: Melding
    cards: int
    """How many are laid in going down."""

    @classmethod
    def of(cls, contract: Contract, melding: Melding, held: int) -> "Goal":
        """For a hand that will have `held` cards after its draw."""
        return cls(contract, melding, max(contract.cards, held if contract.all_out else 0))


@lru_cache(maxsize=256)
def shapes(goal: Goal) -> tuple[Shape, ...]:
    """The ways to share the goal's cards among its melds, the most even first. Never empty."""
    contract, longest = goal.contract, goal.melding.longest_run
    runs, sets = contract.sizes("run"), contract.sizes("set")
    extra = goal.cards - contract.cards
    run_room = longest * len(runs) - sum(runs)
    for_runs = range(min(extra, run_room) + 1) if sets else [min(extra, run_room)]
    fair_share = extra * len(runs) / (len(runs) + len(sets))
    every = (
        Shape(long_runs, long_sets)
        for share in sorted(for_runs, key=lambda share: abs(share - fair_share))
        for long_runs in _stretched(runs, share, longest)
        for long_sets in _stretched(sets, extra - share if sets else 0, goal.cards)
    )
    return tuple(islice(every, _MOST_SHAPES))


def _stretched(sizes: Sizes, extra: int, longest: int) -> Iterator[Sizes]:
    """The same melds with `extra` more cards among them, still longest first."""
    if not sizes:
        if not extra:
            yield ()
        return
    even = -(-(sum(sizes) + extra) // len(sizes))
    for size in range(max(sizes[0], even), min(longest, sizes[0] + extra) + 1):
        for rest in _stretched(sizes[1:], extra - (size - sizes[0]), size):
            yield (size, *rest)
