"""Finding good ways to go down.

`fewest_wilds` and `all_out` outline melds under any rules, and `filling` puts cards in them. The
printed contracts have a search of their own, whose choice among equal ways seeded games depend on.
"""

from collections.abc import Iterable
from functools import lru_cache

from service.games.cards import Pile
from service.games.rummy.contracts import Contract, printed_contracts
from service.games.rummy.melding import PRINTED_MELDING, Melding
from service.games.rummy.moves import GoDown, Group
from service.games.rummy.points import Points
from service.games.rummy.search import all_out, fewest_wilds, printed
from service.games.rummy.search.filling import filled
from service.games.rummy.search.lengthening import lengthened

WAYS_OFFERED = 3

_PRINTED_SIZES = {(each.set_sizes, each.run_sizes) for each in printed_contracts(None)}


def ways_down(
    hand: Pile, contract: Contract, points: Points, melding: Melding
) -> tuple[GoDown, ...]:
    """A few ways, the one that leaves fewest points first. Empty only if there is none."""
    return _ways_down(tuple(sorted(hand)), contract, points, melding)


@lru_cache(maxsize=1024)
def _ways_down(
    hand: Pile, contract: Contract, points: Points, melding: Melding
) -> tuple[GoDown, ...]:
    if len(hand) < contract.cards:
        return ()
    found = _found(hand, contract, points, melding)
    ways = sorted({lengthened(hand, groups, points, melding) for groups in found})
    return tuple(
        GoDown(tuple(Group("run" if is_run else "set", cards) for is_run, cards in melds))
        for _, melds in ways[:WAYS_OFFERED]
    )


def _found(
    hand: Pile, contract: Contract, points: Points, melding: Melding
) -> Iterable[tuple[Group, ...]]:
    if contract.all_out:
        outlines = all_out.outlines(hand, contract, melding)
    elif melding == PRINTED_MELDING and (contract.set_sizes, contract.run_sizes) in _PRINTED_SIZES:
        return printed.shortest(hand, contract)
    else:
        outlines = fewest_wilds.outlines(hand, contract, points, melding)
    return (filled(hand, each, points, melding) for each in outlines)
