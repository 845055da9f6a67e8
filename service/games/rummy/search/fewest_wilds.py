"""Melds for any contract that need not take every card, by branch and bound on the wilds.

Runs of different suits never want the same card, so the runs are shared out suit by suit, and the
sets take from what they leave. The runs' cost without sets and the sets' without later runs bound
the search.
"""

from collections.abc import Iterator
from copy import copy
from functools import cache
from itertools import tee

from service.games.cards import Pile
from service.games.rummy.contracts import Contract
from service.games.rummy.melding import Melding
from service.games.rummy.points import Points
from service.games.rummy.search.filling import Outline
from service.games.rummy.search.runs import Claims, Layout, Runs
from service.games.rummy.search.tallies import (
    BYTE,
    NEVER,
    Sizes,
    Tally,
    by_suit,
    counts,
    fewest_naturals,
    one,
    splits,
    total,
)

WAYS_COMPARED = 6
STEPS_TO_IMPROVE = 400
"""For a better way, once one is known. The search for the first way has no limit."""

_Way = tuple[Outline, ...]


def outlines(hand: Pile, contract: Contract, points: Points, melding: Melding) -> list[_Way]:
    """A few ways, all with the fewest wilds that were found to do."""
    return _Search(hand, contract, points, melding).best()


class _Search:
    def __init__(self, hand: Pile, contract: Contract, points: Points, melding: Melding) -> None:
        suits, self._most = by_suit(hand, melding)
        """The most wilds of a way that is still wanted."""
        self._suits = list(suits.items())
        self._cards = sum(suits.values())
        self._run_sizes, self._set_sizes = contract.sizes("run"), contract.sizes("set")
        self._needs = {n: fewest_naturals(n, melding) for n in self._run_sizes + self._set_sizes}
        self._runs = Runs(melding, contract.sets)
        self._layouts = cache(self._replayable)
        self._set_wilds = cache(self._wilds_for_sets)
        self._in_suit: dict[tuple[Tally, Sizes], int] = {}
        self._from_suit: dict[tuple[int, Sizes], tuple[int, bool]] = {}
        self._failed: dict[tuple[int, Sizes, Tally], int] = {}
        self._short: dict[tuple[int, Sizes, Tally, frozenset[tuple[Tally, int]]], int] = {}
        """Both hold the fewest wilds with which a state is not worth another try."""
        self._shortages = 0
        self._last_step: int | None = None
        self._set_ranks = sorted(self._ranks_for_sets(), key=lambda n: (-points.ranks[n], n))
        """From 0, the dearest first."""
        self._for_sets = sum(one(rank + 1) * BYTE for rank in self._set_ranks)

    def _ranks_for_sets(self) -> set[int]:
        """Of the layouts of runs that leave the same cards of these ranks, only one is tried."""
        ranks: set[int] = set()
        spare = self._most - self._sets_at_least(self._cards, self._set_sizes)
        runs = self._fewest_from(0, self._run_sizes, spare)
        for index, size in enumerate(self._set_sizes):
            others = self._set_sizes[:index] + self._set_sizes[index + 1 :]
            wilds = self._most - runs - self._sets_at_least(self._cards, others)
            fewest = max(self._needs[size], size - wilds)
            ranks.update(rank for rank, held in enumerate(counts(self._cards)) if held >= fewest)
        return ranks

    def best(self) -> list[_Way]:
        if sum(map(self._needs.__getitem__, self._run_sizes + self._set_sizes)) > total(
            self._cards
        ):
            return []
        ways: list[_Way] = []
        fewest = NEVER
        for wilds, way in self._ways(0, self._run_sizes, 0, [(0, 0)]):
            if wilds < fewest:
                fewest, ways = wilds, []
            ways.append(way)
            self._most = fewest if len(ways) < WAYS_COMPARED else fewest - 1
            self._last_step = self._last_step or self._runs.steps + STEPS_TO_IMPROVE
        return ways

    def _ways(
        self, suit: int, sizes: Sizes, wilds: int, claims: Claims
    ) -> Iterator[tuple[int, _Way]]:
        """The runs of these sizes in this suit and later ones, and the sets, with all the wilds."""
        self._runs.steps += 1
        if self._last_step and self._runs.steps > self._last_step:
            self._most = -1
        left = (self._cards - claims[-1][0]) & self._for_sets
        if wilds >= self._failed.get((suit, sizes, left), NEVER):
            return
        state = suit, sizes, left, self._binding(claims)
        if wilds >= self._short.get(state, NEVER):
            self._shortages += 1
            return
        shortages = self._shortages
        if not sizes:
            yield from self._sets(left, self._set_sizes, wilds, claims, ())
        elif suit < len(self._suits):
            yield from self._with_runs(suit, sizes, wilds, claims, left)
        # A shortage of naturals depends on the runs so far, not only on the cards that they left.
        too_many = wilds + 1 if self._last_step else wilds
        if shortages == self._shortages:
            self._failed[suit, sizes, left] = too_many
        else:
            self._short[state] = too_many

    def _binding(self, claims: Claims) -> frozenset[tuple[Tally, int]]:
        """The claims on the sets' ranks that the runs could not give up whole."""
        on_sets = ((claimed & self._for_sets, spare) for claimed, spare in claims)
        return frozenset(claim for claim in on_sets if claim[1] < total(claim[0]))

    def _with_runs(
        self, suit: int, sizes: Sizes, wilds: int, claims: Claims, left: Tally
    ) -> Iterator[tuple[int, _Way]]:
        name, cards = self._suits[suit]
        sure = wilds + self._sets_at_least(left, self._set_sizes)
        least = self._fewest_from(suit, sizes, self._most - sure)
        if sure + least > self._most:
            return
        if self._set_sizes and not any(
            self._sets(left, self._set_sizes, wilds + least, claims, ())
        ):
            return
        run_wilds = least
        while sure + run_wilds <= self._most:
            for here, later in splits(sizes):
                floor = self._suit_at_least(cards, here)
                rest = self._fewest_from(suit + 1, later, run_wilds - floor)
                if floor + rest > run_wilds:
                    continue
                for layout in copy(self._layouts(cards, here, run_wilds - rest)):
                    if sure + run_wilds > self._most:
                        return
                    runs = tuple(Outline(name, each.low, each.length) for each in layout.windows)
                    both = [(a + b, x + y) for a, x in claims for b, y in layout.claims]
                    for used, way in self._ways(suit + 1, later, wilds + layout.wilds, both):
                        yield used, runs + way
            run_wilds += 1

    def _replayable(self, cards: Tally, sizes: Sizes, wilds: int) -> Iterator[Layout]:
        """Each copy of it starts from the first layout, and none is worked out twice."""
        return tee(self._runs.layouts(cards, sizes, wilds), 1)[0]

    def _suit_at_least(self, cards: Tally, sizes: Sizes) -> int:
        return self._in_suit.get((cards, sizes)) or self._runs.at_least(cards, sizes)

    def _fewest_in(self, cards: Tally, sizes: Sizes, most: int) -> int:
        """The fewest wilds for runs in one suit, or some number over `most`."""
        wilds = floor = self._suit_at_least(cards, sizes)
        while wilds <= most and not any(copy(self._layouts(cards, sizes, wilds))):
            hopeless = wilds == floor < most - 1 and not self._runs.possible(cards, sizes, most)
            wilds = most + 1 if hopeless else wilds + 1
        self._in_suit[cards, sizes] = wilds
        return wilds

    def _fewest_from(self, suit: int, sizes: Sizes, most: int) -> int:
        """The fewest wilds for runs in this suit and later ones, or some number over `most`."""
        if not sizes or suit == len(self._suits):
            return NEVER if sizes else 0
        fewest, exact = self._from_suit.get((suit, sizes), (0, False))
        if exact or fewest > most:
            return fewest
        cards, fewest = self._suits[suit][1], NEVER
        for here, later in splits(sizes):
            limit = min(most, fewest - 1)
            floor = self._suit_at_least(cards, here)
            rest = self._fewest_from(suit + 1, later, limit - floor)
            fewest = min(fewest, rest + self._fewest_in(cards, here, limit - rest))
        self._from_suit[suit, sizes] = fewest, fewest <= most
        return fewest

    def _sets_at_least(self, left: Tally, sizes: Sizes) -> int:
        if not sizes:
            return 0
        return self._set_wilds(tuple(sorted(counts(left))[-len(sizes) :]), sizes)

    def _wilds_for_sets(self, held: tuple[int, ...], sizes: Sizes) -> int:
        """From ranks with this many cards, were there no limit on wilds."""
        if not sizes or not held:
            return sum(sizes)
        return min(
            max(0, sum(here) - held[-1]) + self._set_wilds(held[:-1], later)
            for here, later in splits(sizes)
        )

    def _sets(
        self, left: Tally, sizes: Sizes, wilds: int, claims: Claims, chosen: _Way
    ) -> Iterator[tuple[int, _Way]]:
        if wilds + self._sets_at_least(left, sizes) > self._most:
            return
        if not sizes:
            yield wilds, chosen
            return
        size, held, ranks = sizes[0], counts(left), self._set_ranks
        if chosen and chosen[-1].length == size:
            ranks = ranks[ranks.index(chosen[-1].rank - 1) :]
        sure = wilds + size + self._sets_at_least(left, sizes[1:])
        whole, need = counts(self._cards), self._needs[size]
        ranks = [rank for rank in ranks if whole[rank] >= need]
        for rank in sorted(ranks, key=lambda rank: -min(size, held[rank])):
            taken = min(size, held[rank])
            if sure - taken > self._most:
                return
            self._runs.steps += 1
            sets = (*chosen, Outline(None, rank + 1, size))
            if self._short_of_naturals(sets, claims):
                self._shortages += 1
            else:
                rest = left - taken * one(rank + 1)
                yield from self._sets(rest, sizes[1:], wilds + size - taken, claims, sets)

    def _short_of_naturals(self, sets: _Way, claims: Claims) -> bool:
        """Whether the sets need more of some runs' cards than those runs can spare."""
        needs: dict[int, int] = {}
        for each in sets:
            needs[each.rank - 1] = needs.get(each.rank - 1, 0) + self._needs[each.length]
        for claimed, spare in reversed(claims):
            left = counts(self._cards - claimed)
            lacking = sum([need - left[rank] for rank, need in needs.items() if need > left[rank]])
            if lacking > spare:
                return True
            if not lacking and claimed == claims[-1][0]:
                break
        return False
