"""Finding good ways to go down.

Any meld contains a shortest meld, so a hand holds the contract exactly if it holds it in sets of
three and runs of four. The search tries those, with as few jokers as will do, and then lengthens
what it found. Runs come first: they need particular cards, where a set needs only a rank.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from service.games.cards import ACE, JOKER, RANK, RANKS, SUITS, Card, Pile, card_of, without
from service.games.rummy.contracts import Contract
from service.games.rummy.melds import HIGH_ACE, SHORTEST, Meld, extended, openings
from service.games.rummy.moves import GoDown, Group
from service.games.rummy.scoring import points

WAYS_COMPARED = 12
WAYS_OFFERED = 3

_RUN, _SET = SHORTEST["run"], SHORTEST["set"]
_WINDOWS = [
    tuple(card_of(low + step, suit) for step in range(_RUN))
    for suit in SUITS
    for low in range(ACE, HIGH_ACE - _RUN + 2)
]
_Run = tuple[int, Pile, Pile]
"""Its jokers, its natural cards, and its cards in order."""


def ways_down(hand: Pile, contract: Contract) -> tuple[GoDown, ...]:
    """A few ways, the one that leaves fewest points first. Empty only if there is none."""
    return _ways_down(tuple(sorted(hand)), contract)


@lru_cache(maxsize=1024)
def _ways_down(hand: Pile, contract: Contract) -> tuple[GoDown, ...]:
    if len(hand) < contract.sets * _SET + contract.runs * _RUN:
        return ()
    naturals = Counter(card for card in hand if card != JOKER)
    jokers = hand.count(JOKER)
    runs = _possible_runs(naturals, jokers) if contract.runs else []
    for budget in range(jokers + 1):
        found = _contracts(naturals.copy(), runs, contract.runs, contract.sets, budget)
        if shortest := list(islice(found, WAYS_COMPARED)):
            ways = sorted({_lengthened(hand, melds) for melds in shortest})
            return tuple(_as_move(melds) for _, melds in ways[:WAYS_OFFERED])
    return ()


def _possible_runs(naturals: Counter[str], jokers: int) -> list[_Run]:
    """Cheapest first. A joker may stand for a card that is held, since another meld may need it."""
    runs = []
    for window in _WINDOWS:
        choices = [(card, JOKER) if card in naturals else (JOKER,) for card in window]
        for run in product(*choices):
            if (wild := run.count(JOKER)) <= min(jokers, _RUN - 1):
                runs.append((wild, tuple(card for card in run if card != JOKER), run))
    return sorted(runs)


def _contracts(
    left: Counter[str], choices: list[_Run], runs: int, sets: int, jokers: int
) -> Iterator[tuple[Group, ...]]:
    ranks = _by_rank(left) if sets else []
    if not runs:
        yield from _sets(ranks, sets, jokers)
        return
    # Runs only take cards away, so the sets will need at least the jokers that they need now.
    spare = jokers - _jokers_for_sets(ranks, sets)
    for index, (wild, needs, run) in enumerate(choices):
        if wild * runs > spare:
            return
        if all(map(left.get, needs)):
            left.subtract(needs)
            for rest in _contracts(left, choices[index:], runs - 1, sets, jokers - wild):
                yield (*rest, Group("run", run))
            left.update(needs)


def _by_rank(cards: Counter[str]) -> list[Pile]:
    ranks: dict[str, list[str]] = {rank: [] for rank in RANKS}
    for card in cards.elements():
        ranks[card[0]].append(card)
    return [tuple(same) for same in ranks.values() if same]


def _jokers_for_sets(ranks: list[Pile], sets: int) -> int:
    """No choice of this many sets needs fewer."""
    sizes = [min(_SET, len(same) - start) for same in ranks for start in range(0, len(same), _SET)]
    return sets * _SET - sum(sorted(sizes, reverse=True)[:sets])


def _sets(ranks: list[Pile], sets: int, jokers: int) -> Iterator[tuple[Group, ...]]:
    if not sets:
        yield ()
        return
    for index, cards in enumerate(ranks):
        for wild in range(max(0, _SET - len(cards)), min(jokers, _SET - 1) + 1):
            taken = _SET - wild
            for rest in _sets([cards[taken:], *ranks[index + 1 :]], sets - 1, jokers - wild):
                yield (Group("set", cards[:taken] + (JOKER,) * wild), *rest)


_Laid = tuple[tuple[bool, Pile], ...]
"""Whether each meld is a run, and its cards: a form that sorts."""


def _lengthened(hand: Pile, groups: tuple[Group, ...]) -> tuple[int, _Laid]:
    """The points left once every natural card that fits has been added, and the melds then."""
    left = list(without(hand, (card for group in groups for card in group.cards)))
    runs = [(True, _longest_run(group.cards, left)) for group in groups if group.kind == "run"]
    sets = [(False, _longest_set(group.cards, left)) for group in groups if group.kind == "set"]
    return sum(map(points, left)), tuple(sorted(runs + sets))


def _longest_run(cards: Pile, left: list[Card]) -> Pile:
    """Takes the cards that it adds out of `left`."""
    run = Meld(0, "run", cards)
    while fitting := [(end, card) for end, card in openings(run).items() if card in left]:
        end, card = fitting[0]
        left.remove(card)
        run = extended(run, card, end)
    return run.cards


def _longest_set(cards: Pile, left: list[Card]) -> Pile:
    """Takes the cards that it adds out of `left`."""
    same_rank = tuple(card for card in left if RANK.get(card) == RANK[cards[0]])
    for card in same_rank:
        left.remove(card)
    return cards + same_rank


def _as_move(melds: _Laid) -> GoDown:
    return GoDown(tuple(Group("run" if is_run else "set", cards) for is_run, cards in melds))
