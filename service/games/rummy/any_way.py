"""One way to go down under any house rules, by trying every meld in turn."""

from collections.abc import Iterator
from itertools import combinations

from service.games.cards import RANKS, Pile, without
from service.games.errors import Refusal
from service.games.rummy.contracts import Contract
from service.games.rummy.going_down import laid
from service.games.rummy.melding import Melding
from service.games.rummy.melds import run_windows
from service.games.rummy.moves import GoDown, Group, Kind


def any_way(hand: Pile, contract: Contract, melding: Melding) -> tuple[GoDown, ...]:
    kinds: tuple[Kind, ...] = ("run", "set")
    wanted = [(kind, size) for kind in kinds for size in contract.sizes(kind)]

    def ways(left: Pile, groups: tuple[Group, ...]) -> Iterator[GoDown]:
        if len(groups) == len(wanted):
            try:
                laid(0, GoDown(groups), len(hand), contract, melding)
            except Refusal:
                return
            yield GoDown(groups)
            return
        kind, size = wanted[len(groups)]
        most = len(left) - sum(each for _, each in wanted[len(groups) + 1 :])
        for length in range(size, (most if contract.all_out else min(most, size + 1)) + 1):
            for cards in _melds(left, kind, length, melding):
                yield from ways(without(left, cards), (*groups, Group(kind, cards)))

    way = next(ways(hand, ()), None)
    return (way,) if way else ()


def _melds(left: Pile, kind: Kind, length: int, melding: Melding) -> Iterator[Pile]:
    wilds = [card for card in left if card in melding.wilds]
    naturals = [card for card in left if card not in melding.wilds]
    for wild in range(min(len(wilds), melding.most_wilds(length)) + 1):
        if kind == "set":
            for rank in RANKS:
                same = [card for card in naturals if card[0] == rank]
                for used in dict.fromkeys(combinations(same, length - wild)):
                    yield (*used, *wilds[:wild])
            continue
        for window in run_windows(length, melding):
            held = [place for place, card in enumerate(window) if card in naturals]
            for places in combinations(held, length - wild):
                if all(window[n] != window[0] for n in places[1:] if 0 in places) or (
                    naturals.count(window[0]) > 1
                ):
                    fill = iter(wilds)
                    yield tuple(c if n in places else next(fill) for n, c in enumerate(window))
