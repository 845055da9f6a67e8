"""Melds that take every card of a hand.

The sets' ranks are chosen first. Every other card must go in a run, which rules out most choices
at once. Then each suit in turn gets its runs, the cards that they take from the sets' ranks and
their wilds, and the sets take all that is left.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

from service.games.cards import ACE, KING, Pile
from service.games.rummy.contracts import Contract
from service.games.rummy.melding import HIGH_ACE, Melding
from service.games.rummy.search.filling import Outline
from service.games.rummy.search.runs import Runs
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
    with_copies,
)

_Way = tuple[Outline, ...]
_Ranks = tuple[int, ...]


def outlines(hand: Pile, contract: Contract, melding: Melding) -> list[_Way]:
    """One way if there is any. No other could leave fewer points."""
    way = _Search(hand, contract, melding).first()
    return [way] if way else []


class _Search:
    def __init__(self, hand: Pile, contract: Contract, melding: Melding) -> None:
        suits, self._wilds = by_suit(hand, melding)
        # A short suit is the quickest to prove hopeless.
        self._suits = [each for each in reversed(suits.items()) if each[1]]
        self._cards = sum(suits.values())
        self._melding = melding
        self._run_sizes, self._set_sizes = contract.sizes("run"), contract.sizes("set")
        self._runs = Runs(melding, contract.sets)
        self._using_all = cache(self._runs.using_all)
        self._shared = cache(self._sets_shared)
        self._wild_range = cache(self._wilds_for_runs)
        self._set_wilds = cache(self._wilds_for_sets)
        self._borrowings = cache(self._could_take)
        self._uses = cache(self._uses_of)
        self._runs_needed = cache(self._fewest_runs)
        self._later = cache(self._wilds_from)
        self._sets_take_any = bool(self._set_sizes) and melding.wild_limit == "any"
        """Then no wild is ever left over, so what fails would fail with fewer wilds too."""
        self._failed: set[tuple[int, Sizes, Tally, int]] = set()

    def first(self) -> _Way | None:
        melds = len(self._run_sizes + self._set_sizes)
        if self._wilds > self._most_wilds(total(self._cards), melds):
            return None
        for ranks in self._set_ranks(ACE, (), (0,) * len(self._suits)):
            left = self._cards & sum(one(rank) * BYTE for rank in ranks)
            if way := self._way(0, self._run_sizes, ranks, left, self._wilds):
                return way
            self._failed.clear()
        return None

    def _most_wilds(self, naturals: int, melds: int) -> int:
        """An upper bound, which sets can always reach."""
        if self._melding.wild_limit == "any":
            return NEVER if melds else 0
        return naturals - melds if self._melding.wild_limit == "fewer" else naturals

    def _runs_for(self, rank: int, copies: int) -> int:
        """The fewest runs that have a place for these copies of one card."""
        return -(-copies // 2) if rank == ACE and self._melding.longest_run == HIGH_ACE else copies

    def _set_ranks(self, rank: int, chosen: _Ranks, runs: tuple[int, ...]) -> Iterator[_Ranks]:
        """`runs` is how many each suit needs for the lower ranks that were not chosen."""
        if rank > KING:
            yield chosen
            return
        makes_set, needed = self._uses(rank)
        if makes_set and len(chosen) < len(self._set_sizes):
            yield from self._set_ranks(rank + 1, (*chosen, rank), runs)
        more = tuple(map(max, runs, needed))
        if sum(more) <= len(self._run_sizes):
            yield from self._set_ranks(rank + 1, chosen, more)

    def _uses_of(self, rank: int) -> tuple[bool, list[int]]:
        """Whether a rank could make a set, and the runs that each suit needs if it does not."""
        copies = [counts(cards)[rank - 1] for _, cards in self._suits]
        fewest = min((fewest_naturals(n, self._melding) for n in self._set_sizes), default=NEVER)
        return sum(copies) >= fewest, [self._runs_for(rank, each) for each in copies]

    def _way(self, suit: int, sizes: Sizes, ranks: _Ranks, left: Tally, wilds: int) -> _Way | None:
        """`left` is the cards of the sets' ranks that the runs of earlier suits did not take."""
        if suit == len(self._suits):
            return None if sizes else self._sets(ranks, left, wilds)
        if (suit, sizes, left, wilds) in self._failed:
            return None
        spare = wilds - self._set_wilds(ranks, left)
        for here, later, cards, kept in self._shares(suit, sizes, ranks, left, spare):
            most = wilds - self._set_wilds(ranks, kept) - self._later(suit + 1, later)
            if most < 0:
                continue
            possible = self._wild_range(cards, here)
            for own in range(possible.start, min(possible.stop, most + 1)):
                # Whichever has fewer runs, this suit or the rest, is the quicker to rule out.
                if len(here) <= len(later) and not self._using_all(cards, here, own):
                    continue
                rest = self._way(suit + 1, later, ranks, kept, wilds - own)
                if rest is not None and (layout := self._using_all(cards, here, own)):
                    name = self._suits[suit][0]
                    return (*(Outline(name, w.low, w.length) for w in layout.windows), *rest)
                if rest is None and self._sets_take_any:
                    break
        self._failed.add((suit, sizes, left, wilds))
        return None

    def _shares(
        self, suit: int, sizes: Sizes, ranks: _Ranks, left: Tally, wilds: int
    ) -> Iterator[tuple[Sizes, Sizes, Tally, Tally]]:
        """The runs for this suit and for later ones, this suit's runs' cards, and the sets'."""
        cards, in_sets = self._suits[suit][1], sum(one(rank) * BYTE for rank in ranks)
        due, *later_due = (each & ~in_sets for _, each in self._suits[suit:])
        runs, later_runs = self._runs_needed(due), sum(map(self._runs_needed, later_due))
        for here, later in splits(sizes):
            if len(here) < runs or len(later) < later_runs:
                continue
            if self._runs.at_least(cards, here) + self._later(suit + 1, later) <= wilds:
                for taken in self._borrowings(cards, ranks, len(here)):
                    yield here, later, due + taken, left - taken

    def _wilds_from(self, suit: int, sizes: Sizes) -> int:
        """A lower bound for runs in this suit and later ones."""
        if suit == len(self._suits):
            return NEVER if sizes else 0
        return min(
            self._runs.at_least(self._suits[suit][1], here) + self._later(suit + 1, later)
            for here, later in splits(sizes)
        )

    def _fewest_runs(self, cards: Tally) -> int:
        copies = counts(cards)
        return max(self._runs_for(ACE, copies[0]), *copies[1:])

    def _could_take(self, cards: Tally, ranks: _Ranks, runs: int) -> list[Tally]:
        """What so many runs of a suit could take of the sets' ranks."""
        copies = counts(cards)
        choices = [
            [n * one(rank) for n in range(copies[rank - 1] + 1) if self._runs_for(rank, n) <= runs]
            for rank in ranks
        ]
        return [sum(each) for each in product(*choices)]

    def _wilds_for_runs(self, cards: Tally, sizes: Sizes) -> range:
        """Every number of wilds that might make these cards into runs, and some that will not."""
        melding, naturals = self._melding, total(cards)
        room = melding.longest_run * len(sizes)
        if melding.run_gap and sizes:
            room = melding.longest_run - melding.run_gap * (len(sizes) - 1)
        if melding.run_gap and with_copies(cards, 2) & ~BYTE:
            return range(0)
        if naturals < sum(fewest_naturals(size, melding) for size in sizes):
            return range(0)
        least = max(sum(sizes) - naturals, self._runs.to_use(cards, sizes))
        return range(least, min(room - naturals, self._most_wilds(naturals, len(sizes))) + 1)

    def _wilds_for_sets(self, ranks: _Ranks, left: Tally) -> int:
        held = counts(left)
        return self._shared(tuple(sorted([held[rank - 1] for rank in ranks])), self._set_sizes)[0]

    def _sets_shared(self, held: tuple[int, ...], sizes: Sizes) -> tuple[int, tuple[Sizes, ...]]:
        """The fewest wilds for sets of ranks with this many cards, and each rank's sets then."""
        if not held:
            return NEVER if sizes else 0, ()
        best: tuple[int, tuple[Sizes, ...]] = NEVER, ()
        for here, later in splits(sizes):
            if here and held[0] >= sum(fewest_naturals(size, self._melding) for size in here):
                wilds, rest = self._shared(held[1:], later)
                best = min(best, (wilds + max(0, sum(here) - held[0]), (here, *rest)))
        return best

    def _sets(self, ranks: _Ranks, left: Tally, wilds: int) -> _Way | None:
        most = self._most_wilds(total(left), len(self._set_sizes))
        if not self._set_wilds(ranks, left) <= wilds <= most:
            return None
        held = tuple(counts(left)[rank - 1] for rank in ranks)
        fewest, shares = self._shared(held, self._set_sizes)
        extra = wilds - fewest
        sets = []
        for rank, cards, sizes in zip(ranks, held, shares, strict=True):
            for size, naturals in zip(sizes, self._dealt(cards, sizes), strict=True):
                length = max(size, naturals)
                added = min(extra, naturals + self._most_wilds(naturals, 1) - length)
                extra -= added
                sets.append(Outline(None, rank, length + added))
        return tuple(sets)

    def _dealt(self, cards: int, sizes: Sizes) -> list[int]:
        """Natural cards for each set of one rank. None goes over its size while one is under."""
        dealt = [fewest_naturals(size, self._melding) for size in sizes]
        for index, size in enumerate(sizes):
            dealt[index] += min(size - dealt[index], cards - sum(dealt))
        dealt[0] += cards - sum(dealt)
        return dealt
