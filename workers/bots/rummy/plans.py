"""The ways in which a hand could become the contract, and what each still lacks.

A plan picks a rank for each set and cards in a row for each run. Cards are bits, since a
decision looks at hundreds of plans. A hand has a layer of bits for each copy that it holds.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from service.games.cards import DECK, RANKS, SUITS, Card, Pile
from service.games.rummy.melding import Melding
from service.games.rummy.melds import run_windows
from workers.bots.rummy.goal import Goal, Shape, Sizes, shapes

BIT: dict[Card, int] = {card: 1 << index for index, card in enumerate(DECK)}
RANK_BITS = {rank: sum(BIT[rank + suit] for suit in SUITS) for rank in RANKS}

_LAYER = len(DECK)
_ONE_COPY = (1 << _LAYER) - 1
_EVERY_COPY = 1 | 1 << _LAYER | 1 << 2 * _LAYER
_SUIT_PLACES = 20
"""Room for a suit's 14 ranks, and for the widest gap between runs on either side."""
_MOST_PLANS = 500
"""A large hand has thousands of good ones. Past this many, only a better plan is looked for."""
MOST_STEPS = 20_000
"""Melds tried, after which the best plans so far will do. No printed contract has so many."""
_LONG = 15
"""A contract of more cards gets fewer steps, since it would use them all at every decision."""

_Ranks = list[tuple[int, int]]


class Plan(NamedTuple):
    gaps: tuple[int, ...]
    """For each place that no natural card of the hand fills, the cards that would."""
    spare: int
    """The cards held that the plan can do without."""
    over_limit: int
    """How many of the gaps the wild limit leaves to natural cards."""
    distance: int
    """The gaps, plus the wilds in the hand that the limit keeps from filling one."""
    outs: int
    """The natural cards that would bring it nearer."""


class _Partial(NamedTuple):
    """The melds that have been picked so far."""

    gaps: tuple[int, ...] = ()
    outs: int = 0
    over_limit: int = 0
    outs_over_limit: int = 0


def plans(hand: Pile, goal: Goal, slack: int = 0) -> tuple[Plan, ...]:
    """The nearest plans, then those up to `slack` cards further. There is always one."""
    held, wilds, wild = 0, 0, goal.melding.wilds
    for card in hand:
        if card in wild:
            wilds += 1
            continue
        bit = BIT[card]
        while held & bit:
            bit <<= _LAYER
        held |= bit
    return _plans(held, 0 if goal.melding.wild_limit == "any" else wilds, goal, slack)


def missing(hand: Pile, goal: Goal) -> int:
    """How many more cards the goal takes."""
    wild = goal.melding.wilds
    return max(0, plans(hand, goal)[0].distance - sum([card in wild for card in hand]))


@cache
def windows(size: int, melding: Melding) -> tuple[int, ...]:
    """Every run of this many cards. Each suit's are together, from low to high."""
    return tuple(sum(BIT[card] for card in window) for window in run_windows(size, melding))


@lru_cache(maxsize=1024)
def cards_in(bits: int) -> Pile:
    return tuple([card for card, bit in BIT.items() if bit & bits])


@lru_cache(maxsize=128)
def _plans(held: int, wilds: int, goal: Goal, slack: int) -> tuple[Plan, ...]:
    search = _Search(held, wilds, goal, slack)
    for shape in shapes(goal):
        search.add(shape)
    if not search.found:
        # The runs cannot be kept so far apart. A hopeless round must still be played.
        return _plans(held, wilds, goal._replace(melding=replace(goal.melding, run_gap=0)), slack)
    found = sorted(search.found, key=lambda plan: (plan.distance, len(plan.gaps)))
    return tuple(plan for plan in found if plan.distance <= found[0].distance + slack)


class _Search:
    """Branch and bound. The melds with fewest gaps are tried first, and each pick of melds once."""

    def __init__(self, held: int, wilds: int, goal: Goal, slack: int) -> None:
        self.found: list[Plan] = []
        self._held, self._wilds, self._melding, self._slack = held, wilds, goal.melding, slack
        self._most = self._fewest = goal.cards + wilds
        self._steps_left = MOST_STEPS if goal.contract.cards <= _LONG else MOST_STEPS // 5
        self._windows: dict[int, list[tuple[int, int, int]]] = {}
        self._sets: Sizes = ()
        self._set_gaps = 0

    def add(self, shape: Shape) -> None:
        held = self._held
        for size in set(shape.runs) - self._windows.keys():
            every = _placed_windows(size, self._melding)
            self._windows[size] = sorted([((w & ~held).bit_count(), w, at) for w, at in every])
        most_held = -self._by_count(held)[0][0]
        self._sets = shape.sets
        self._set_gaps = sum(max(0, size - most_held) for size in shape.sets)
        self._add_runs(held, 0, shape.runs, 0, _Partial())

    def _add_runs(self, left: int, start: int, runs: Sizes, barred: int, so_far: _Partial) -> None:
        """`barred` has the places that are too close to the runs already picked."""
        if so_far.over_limit and so_far.over_limit + self._wilds > self._most:
            return
        if not runs:
            self._add_sets(left, self._by_count(left) if self._sets else [], [], self._sets, so_far)
            return
        size, later = runs[0], runs[1:]
        choices, same_size, gap = self._windows[size], runs.count(size), self._melding.run_gap
        elsewhere = len(so_far.gaps) + self._set_gaps
        elsewhere += sum([self._windows[each][0][0] for each in runs[same_size:]])
        for index in range(start, len(choices)):
            fewest, window, places = choices[index]
            if elsewhere + fewest * same_size > self._most or self._steps_left < 0:
                return
            if places & barred:
                continue
            taken = (window & left) * _EVERY_COPY
            rest = (left & ~taken) | (left >> _LAYER & taken)
            near = places << gap | places >> gap if gap else 0
            picked = self._with(so_far, size, _singly(window & ~left), window & ~left)
            self._add_runs(rest, index if same_size > 1 else 0, later, barred | near, picked)

    def _add_sets(
        self, left: int, ranks: _Ranks, skipped: _Ranks, sets: Sizes, so_far: _Partial
    ) -> None:
        """`skipped` ranks were passed over for sets of this size, and may serve a shorter one."""
        if not sets:
            self._keep(left, so_far)
            return
        size, later, same_size = sets[0], sets[1:], sets.count(sets[0])
        for index, (fewer, rank) in enumerate(ranks):
            short = max(0, size + fewer)
            if len(so_far.gaps) + short * same_size > self._most or self._steps_left < 0:
                return
            rest, others, passed = left & ~rank, ranks[index + 1 :], skipped + ranks[:index]
            if -fewer > size:
                rest, others = left, sorted([(fewer + size, rank), *others])
            if later and same_size == 1:
                others, passed = sorted(passed + others), []
            picked = self._with(so_far, size, (rank,) * short, rank if short else 0)
            self._add_sets(rest, others, passed, later, picked)

    def _with(self, so_far: _Partial, size: int, gaps: tuple[int, ...], outs: int) -> _Partial:
        self._steps_left -= 1
        before, all_outs, over_limit, outs_over_limit = so_far
        melding = self._melding
        if melding.wild_limit != "any" and (over := len(gaps) - melding.most_wilds(size)) > 0:
            over_limit, outs_over_limit = over_limit + over, outs_over_limit | outs
        return _Partial(before + gaps, all_outs | outs, over_limit, outs_over_limit)

    def _keep(self, left: int, melds: _Partial) -> None:
        gaps, outs, over_limit, outs_over_limit = melds
        distance = len(gaps)
        if over_limit and over_limit + self._wilds >= distance:
            distance, outs = over_limit + self._wilds, outs_over_limit
        if distance <= self._most:
            self.found.append(Plan(gaps, left & _ONE_COPY, over_limit, distance, outs))
            self._fewest = min(self._fewest, distance)
            self._most = self._fewest + (self._slack if len(self.found) < _MOST_PLANS else -1)

    def _by_count(self, held: int) -> _Ranks:
        """Pairs of a negated count and a rank, so that the rank with most cards sorts first."""
        ranks = _set_ranks(self._melding)
        return sorted([(-(held & copies).bit_count(), rank) for rank, copies in ranks])


@cache
def _set_ranks(melding: Melding) -> list[tuple[int, int]]:
    """Each rank that can make a set, with its bits in every layer."""
    natural = [bits for rank, bits in RANK_BITS.items() if rank + SUITS[0] not in melding.wilds]
    return [(bits, bits * _EVERY_COPY) for bits in natural]


@cache
def _placed_windows(size: int, melding: Melding) -> list[tuple[int, int]]:
    """Each window with its places, in which a low Ace and a high one are different bits."""
    every = windows(size, melding)
    placed = []
    for index, window in enumerate(every):
        suit, above_lowest = divmod(index, len(every) // len(SUITS))
        low = suit * _SUIT_PLACES + melding.lowest + above_lowest + melding.run_gap
        placed.append((window, ((1 << size) - 1) << low))
    return placed


@lru_cache(maxsize=1024)
def _singly(cards: int) -> tuple[int, ...]:
    return tuple(BIT[card] for card in cards_in(cards))
