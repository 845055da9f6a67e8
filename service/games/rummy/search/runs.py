"""Laying out several runs in one suit.

Only each run's window of ranks is chosen. A card saves one wild whichever run takes it, so the
wilds are counted as if each run took all that it could. The cards can then be shared so that every
run has the natural cards that it needs exactly if no group of the runs is short of them (Hall's
theorem).
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from service.games.cards import ACE
from service.games.rummy.melding import HIGH_ACE, Melding
from service.games.rummy.search.tallies import (
    BYTE,
    NEVER,
    Sizes,
    Tally,
    counts,
    distinct,
    fewest_naturals,
    one,
    total,
    with_copies,
)

Claims = list[tuple[Tally, int]]
"""For each group of some runs, from none to all: the cards that it can take, and how many of
those it can spare."""


class Window(NamedTuple):
    low: int
    length: int
    ranks: Tally
    """One of each, even in a run from Ace to Ace."""
    naturals: int
    """The fewest that it needs."""
    barred: int
    """A mask of the ranks that the gap keeps other runs out of. The Ace has another place."""


class Layout(NamedTuple):
    wilds: int
    windows: tuple[Window, ...]
    claims: Claims


_NO_RUNS = Layout(0, (), [(0, 0)])


@cache
def _windows(length: int, melding: Melding) -> tuple[Window, ...]:
    """The highest first, since high cards cost most to keep."""
    windows, gap = [], melding.run_gap
    for low in range(HIGH_ACE - length + 1, melding.lowest - 1, -1):
        ranks = sum({one(low + step) for step in range(length)})
        near = range(max(low - gap, ACE + 1), min(low + length + gap, HIGH_ACE))
        barred = sum(map(one, near)) * BYTE if gap else 0
        windows.append(Window(low, length, ranks, fewest_naturals(length, melding), barred))
    return tuple(windows)


def _taken(cards: Tally, window: Window) -> Tally:
    taken = distinct(cards) & window.ranks
    return taken + one(ACE) if window.length == HIGH_ACE and cards & BYTE > 1 else taken


class Runs:
    """One search's questions about runs. It remembers what it has worked out."""

    def __init__(self, melding: Melding, sets: int) -> None:
        self._melding = melding
        self._sets = sets
        self._one_place = ~BYTE if melding.lowest == ACE else ~0
        """A mask of the ranks that have one place in a run: all but an Ace that may be low."""
        self.steps = 0
        self.at_least = cache(self._at_least)
        self.to_use = cache(self._to_use)
        self._alone = cache(self._wilds_alone)
        self._apart = cache(self._wilds_apart)
        self._choices = cache(self._worth_trying)
        self._most = cache(self._most_wilds)
        self._usable = cache(self._with_naturals)
        self._naturals = cache(self._fewest_naturals)

    def layouts(self, cards: Tally, sizes: Sizes, wilds: int) -> Iterator[Layout]:
        """Those that take exactly this many wilds, with no run longer than it has to be."""
        most = sum(self._most(cards, size) for size in sizes)
        found = self._shortest(cards, sizes, wilds, _NO_RUNS, 0) if wilds <= most else ()
        return (layout for layout in found if layout.wilds == wilds)

    def possible(self, cards: Tally, sizes: Sizes, most_wilds: int) -> bool:
        return any(self._shortest(cards, sizes, most_wilds, _NO_RUNS, 0))

    def using_all(self, cards: Tally, sizes: Sizes, wilds: int) -> Layout | None:
        """One that takes every card and exactly this many wilds."""
        length = total(cards) + wilds
        return self._covering(cards, sizes, length, _NO_RUNS, (self._melding.longest_run, HIGH_ACE))

    def _at_least(self, cards: Tally, sizes: Sizes) -> int:
        """A lower bound on the wilds."""
        if len(sizes) < 2:
            return self._alone(distinct(cards), sizes[0]) if sizes else 0
        held = distinct(cards)
        if self._melding.run_gap:
            return self._apart(held, sizes, self._melding.lowest)
        return max(sum([self._alone(held, size) for size in sizes]), sum(sizes) - total(cards))

    def _to_use(self, cards: Tally, sizes: Sizes) -> int:
        """A lower bound on the wilds of runs that take every card.

        The first copies of the cards lie in unbroken stretches, and so do the second and third.
        Where there are more stretches than runs, wilds must bridge the holes between some.
        """
        stretches, holes = 0, []
        rest = cards & self._one_place
        while layer := distinct(rest):
            held = counts(layer)
            ace_last = (held[1:] + held[:1]).strip(b"\0")
            between = [len(hole) for hole in ace_last.split(b"\1") if hole]
            stretches += 1 + len(between)
            holes += between
            rest -= layer
        bridges = max(0, stretches - len(sizes))
        if bridges > len(holes):
            return NEVER
        return max(sum(sorted(holes)[:bridges]), self.at_least(cards, sizes))

    def _wilds_alone(self, held: Tally, size: int) -> int:
        most = [(held & each.ranks).bit_count() for each in _windows(size, self._melding)]
        return size - max(most) if most else NEVER

    def _wilds_apart(self, held: Tally, sizes: Sizes, low: int) -> int:
        """For runs that keep their gap, from this rank up."""
        if not sizes:
            return 0
        gap = self._melding.run_gap
        if low + sum(sizes) + gap * (len(sizes) - 1) > HIGH_ACE + 1:
            return NEVER
        fewest = self._apart(held, sizes, low + 1)
        for index, size in enumerate(sizes):
            ranks = _windows(size, self._melding)[HIGH_ACE - size + 1 - low].ranks
            above = self._apart(held, sizes[:index] + sizes[index + 1 :], low + size + gap)
            fewest = min(fewest, size - (held & ranks).bit_count() + above)
        return fewest

    def _fewest_naturals(self, sizes: Sizes, length: int = 0) -> int:
        """A lower bound for runs that are at least this long together."""
        least = sum(fewest_naturals(size, self._melding) for size in sizes)
        if self._melding.wild_limit == "any":
            return least
        return max(least, (length + 1 + len(sizes) * (self._melding.wild_limit == "fewer")) // 2)

    def _with_naturals(self, cards: Tally, length: int) -> list[Window]:
        windows = _windows(length, self._melding)
        return [each for each in windows if total(_taken(cards, each)) >= each.naturals]

    def _worth_trying(self, cards: Tally, size: int) -> list[tuple[int, Window]]:
        """Windows, each after the wilds that it is sure to take, in the order of those."""
        melding, held = self._melding, distinct(cards)
        windows = self._usable(cards, size)
        if not melding.run_gap:
            # A window is no use if another has a place for all of its cards.
            unlike = {held & each.ranks: each for each in windows}
            windows = [
                each
                for taken, each in unlike.items()
                if not any(taken & other == taken != other for other in unlike)
            ]
        choices = [(size - (held & each.ranks).bit_count(), each) for each in windows]
        if melding.wild_limit != "any" and not melding.exact:
            # A longer run is needed only if no shorter one within it is legal. Then its ends are
            # natural, it has every wild that it may, and it cannot be cut into two of the size.
            # Of those wilds, the ones for cards that go to sets are counted with the sets.
            choices += [
                (length - min(total(_taken(cards, each)), each.naturals + self._lent(each)), each)
                for length in range(size + 1, 2 * size)
                if melding.most_wilds(length) > melding.most_wilds(length - 1)
                for each in self._usable(cards, length)
                if held & one(each.low) and held & one(each.low + length - 1)
            ]
        return sorted(choices, key=lambda choice: choice[0])

    def _most_wilds(self, cards: Tally, size: int) -> int:
        choices = self._choices(cards, size)
        return max((each.length - each.naturals for _, each in choices), default=-NEVER)

    def _lent(self, window: Window) -> int:
        """The most cards that sets could keep out of a run."""
        return self._sets + (self._sets > 0 and window.length == HIGH_ACE)

    def _shortest(
        self, cards: Tally, sizes: Sizes, wilds: int, laid: Layout, start: int
    ) -> Iterator[Layout]:
        if not sizes:
            yield laid
            return
        size, later = sizes[0], sizes[1:]
        left = cards - laid.claims[-1][0]
        spare = wilds - laid.wilds
        most = spare - self.at_least(left, later)
        for index, (sure, window) in enumerate(self._choices(cards, size)[start:], start):
            if sure > most:
                return
            self.steps += 1
            taken = _taken(left, window)
            cost = window.length - total(taken)
            # Within a gap no card is of use to a later run.
            if cost > most or cost + self.at_least((left - taken) & ~window.barred, later) > spare:
                continue
            if more := self._with(cards, laid, window, cost, self._naturals(later)):
                # Runs of one size are picked in order, so that no choice is tried twice.
                yield from self._shortest(cards, later, wilds, more, index if size in later else 0)

    def _covering(
        self, cards: Tally, sizes: Sizes, length: int, laid: Layout, last: tuple[int, int]
    ) -> Layout | None:
        """Runs of this length together. They are picked longest first, and then highest first."""
        if not sizes:
            return laid if laid.claims[-1][0] == cards and not length else None
        left, later = cards - laid.claims[-1][0], sizes[1:]
        spare = length - total(left)
        # A rank with a card for every run that is still to come must be in each of them.
        due = with_copies(left, len(sizes)) & self._one_place
        shortest = max(sizes[0], -(-length // len(sizes)))
        for own in range(shortest, min(last[0], length - sum(later)) + 1):
            naturals = self._naturals(later, length - own)
            for window in self._usable(cards, own):
                if window.ranks & due != due or (own, window.low) > last:
                    continue
                taken = _taken(left, window)
                cost, rest = own - total(taken), left - taken
                if cost > spare or rest & window.barred or cost + self.to_use(rest, later) > spare:
                    continue
                more = self._with(cards, laid, window, cost, naturals)
                place = (own, window.low)
                if more and (found := self._covering(cards, later, length - own, more, place)):
                    return found
        return None

    def _with(
        self, cards: Tally, laid: Layout, window: Window, cost: int, naturals_later: int
    ) -> Layout | None:
        """With one more run, unless it is too close to another or leaves any short of naturals."""
        if gap := self._melding.run_gap:
            for other in laid.windows:
                if -window.length - gap < window.low - other.low < other.length + gap:
                    return None
        claimed, spare = laid.claims[-1]
        if spare + total(cards - claimed) < window.naturals + naturals_later:
            return None
        claims = laid.claims.copy()
        for claimed, spare in laid.claims:
            taken = _taken(cards - claimed, window)
            over = spare + total(taken) - window.naturals
            if over < 0:
                return None
            claims.append((claimed + taken, over))
        return Layout(laid.wilds + cost, (*laid.windows, window), claims)
