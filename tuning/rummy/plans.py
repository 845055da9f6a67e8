"""The search of `workers.bots.rummy.plans` again, for sets of three and runs of four."""

import numpy as np

from service.games.rummy.melding import PRINTED_MELDING
from tuning.compiling import Array, Record, inner
from tuning.rummy.piles import MELDS_SIZE
from tuning.simulator import MOST_SEATS
from workers.bots.rummy.bits import ACES, EVERY_CARD
from workers.bots.rummy.plans import windows
from workers.bots.rummy.tallies import Copies, count, odds_of

WINDOWS = np.array(windows(4, PRINTED_MELDING))
WINDOWS_A_SUIT = len(WINDOWS) // 4
_MOST_PLANS = 1024
_MELDS = 3

SCRATCH = np.dtype(
    [
        # The search that was made last.
        *[(name, "i8") for name in ("once", "twice", "sets", "runs", "slack", "fewest", "plans")],
        # Its plans. A meld is a window or a rank, and lacks some cards or a number of them.
        *[(name, "i8", _MOST_PLANS) for name in ("spare", "outs", "further")],
        ("odds", "f8", _MOST_PLANS),
        ("picks", "i8", (_MOST_PLANS, _MELDS)),
        ("lacks", "i8", (_MOST_PLANS, _MELDS)),
        # The plans with one more card.
        *[(name, "i8", _MOST_PLANS) for name in ("later_outs", "later_further")],
        ("later_odds", "f8", _MOST_PLANS),
        # While the search runs.
        ("pick", "i8", _MELDS),
        ("lack", "i8", _MELDS),
        ("windows", "i8", len(WINDOWS)),
        ("starts", "i8", 6),
        ("ranks", "i8", 13),
        ("counts", "i8", 13),
        ("ways", "f8", 16),
        # A hand and the melds after trying to lay all that could be laid.
        ("hand", "i8", 3),
        ("melds", "i8", MELDS_SIZE),
        ("first", "i8"),
        ("shared", "i1", 64),
        # For the critic: each seat's facts, its outs, and the cards that it has no use for.
        ("seats", "i1", (MOST_SEATS, 24)),
        ("seat_outs", "i8", MOST_SEATS),
        ("seat_dead", "i8", MOST_SEATS),
    ]
)


@inner
def search(found: Record, once: int, twice: int, sets: int, runs: int, slack: int) -> None:
    """Finds the nearest plans, and those up to `slack` cards further."""
    is_same = found.once == once and found.twice == twice and found.slack >= slack
    if is_same and found.sets == sets and found.runs == runs:
        return
    found.once, found.twice, found.sets, found.runs, found.slack = once, twice, sets, runs, slack
    found.fewest, found.plans = 12, 0
    if runs:
        _sort_windows(found, once)
        _add_runs(found)
    else:
        _add_sets(found, once, twice, 0, 0)
    kept = 0
    for index in range(found.plans):
        if found.further[index] <= found.fewest + slack:
            found.further[kept] = found.further[index] - found.fewest
            found.spare[kept], found.outs[kept] = found.spare[index], found.outs[index]
            for meld in range(_MELDS):
                found.picks[kept, meld] = found.picks[index, meld]
                found.lacks[kept, meld] = found.lacks[index, meld]
            kept += 1
    found.plans = kept


@inner
def nearest_outs(found: Record, without: int) -> int:
    """Of the nearest plans that can spare these cards, or -1 if none can."""
    outs, is_spare = 0, False
    for index in range(found.plans):
        if not found.further[index] and found.spare[index] & without == without:
            outs, is_spare = outs | found.outs[index], True
    return outs if is_spare else -1


@inner
def odds_of_plan(found: Record, index: int, unseen: Copies, jokers: int, given: int) -> float:
    """That its gaps are filled, whichever of them the jokers take, and one by the card `given`."""
    total, ways, gaps = count(unseen, EVERY_CARD) + unseen.wilds, found.ways, 0
    ways[0] = 1
    for meld in range(found.runs + found.sets):
        lack = found.lacks[index, meld]
        while lack:
            is_run = meld < found.runs
            gap = lack & -lack if is_run else ACES << found.picks[index, meld]
            lack = lack & lack - 1 if is_run else lack - 1
            if gap & given:
                given = 0
                continue
            odds, gaps = odds_of(count(unseen, gap), total), gaps + 1
            ways[gaps] = 0
            for naturals in range(gaps, 0, -1):
                ways[naturals] += odds * ways[naturals - 1]
    result: float = ways[max(0, gaps - jokers)]
    return result


@inner
def outs_with(found: Record, index: int, given: int) -> int:
    """Of a plan, once this card has filled the first gap that it fits."""
    outs = 0
    for meld in range(found.runs + found.sets):
        lack, rank = found.lacks[index, meld], ACES << found.picks[index, meld] % 13
        if meld < found.runs:
            outs, given = outs | lack & ~given, given & ~lack
        elif lack:
            outs |= rank if lack > 1 or not rank & given else 0
            given &= ~rank
    return outs


@inner
def _sort_windows(found: Record, once: int) -> None:
    starts = found.starts
    for gaps in range(6):
        starts[gaps] = 0
    for index in range(len(WINDOWS)):
        starts[(WINDOWS[index] & ~once).bit_count() + 1] += 1
    for gaps in range(1, 6):
        starts[gaps] += starts[gaps - 1]
    for index in range(len(WINDOWS)):
        gaps = (WINDOWS[index] & ~once).bit_count()
        found.windows[starts[gaps]] = index
        starts[gaps] += 1


@inner
def _add_runs(found: Record) -> None:
    """One loop for each run that a contract can have."""
    runs, every = found.runs, len(WINDOWS)
    for first in range(every):
        if _is_too_far(found, first, 0, runs):
            break
        once, twice, gaps, outs = _with_run(found, 0, first, found.once, found.twice, 0, 0)
        if runs == 1:
            _add_sets(found, once, twice, gaps, outs)
        for second in range(first, every if runs > 1 else 0):
            if _is_too_far(found, second, gaps, runs - 1):
                break
            once2, twice2, gaps2, outs2 = _with_run(found, 1, second, once, twice, gaps, outs)
            if runs == 2:
                _add_sets(found, once2, twice2, gaps2, outs2)
            for third in range(second, every if runs > 2 else 0):
                if _is_too_far(found, third, gaps2, 1):
                    break
                spare, _, gaps3, outs3 = _with_run(found, 2, third, once2, twice2, gaps2, outs2)
                _keep(found, spare, gaps3, outs3)


@inner
def _is_too_far(found: Record, place: int, gaps: int, runs: int) -> bool:
    fewest = (WINDOWS[found.windows[place]] & ~found.once).bit_count()
    return bool(gaps + fewest * runs > found.fewest + found.slack)


@inner
def _with_run(
    found: Record, meld: int, place: int, once: int, twice: int, gaps: int, outs: int
) -> tuple[int, int, int, int]:
    window = WINDOWS[found.windows[place]]
    lack = window & ~once
    found.pick[meld], found.lack[meld] = found.windows[place], lack
    return once & ~window | twice & window, twice & ~window, gaps + lack.bit_count(), outs | lack


@inner
def _add_sets(found: Record, once: int, twice: int, gaps: int, outs: int) -> None:
    if not found.sets:
        _keep(found, once, gaps, outs)
        return
    if gaps > found.fewest + found.slack:
        return
    _sort_ranks(found, once, twice)
    sets, meld, counts = found.sets, found.runs, found.counts
    for first in range(13):
        if gaps + sets * max(0, 3 - counts[first]) > found.fewest + found.slack:
            break
        spare, gaps1, outs1 = _with_set(found, meld, first, counts[first], once, gaps, outs)
        if sets == 1:
            _keep(found, spare, gaps1, outs1)
        for second in range(first, 13 if sets > 1 else 0):
            left = counts[second] - 3 * (second == first)
            if second == first and left <= 0:
                continue
            if (
                second > first
                and gaps1 + (sets - 1) * max(0, 3 - left) > found.fewest + found.slack
            ):
                break
            spare2, gaps2, outs2 = _with_set(found, meld + 1, second, left, spare, gaps1, outs1)
            if sets == 2:
                _keep(found, spare2, gaps2, outs2)
            else:
                _add_third_set(found, second, left - 3, spare2, gaps2, outs2)


@inner
def _add_third_set(found: Record, start: int, over: int, once: int, gaps: int, outs: int) -> None:
    """`over` is what the second set left of its rank."""
    for third in range(start + (over <= 0), 13):
        left = over if third == start else found.counts[third]
        if third > start and gaps + max(0, 3 - left) > found.fewest + found.slack:
            break
        spare, all_gaps, all_outs = _with_set(found, 2, third, left, once, gaps, outs)
        _keep(found, spare, all_gaps, all_outs)


@inner
def _sort_ranks(found: Record, once: int, twice: int) -> None:
    ranks: Array = found.ranks
    counts: Array = found.counts
    for rank in range(13):
        held = (once & ACES << rank).bit_count() + (twice & ACES << rank).bit_count()
        place = rank
        while place and counts[place - 1] < held:
            ranks[place], counts[place] = ranks[place - 1], counts[place - 1]
            place -= 1
        ranks[place], counts[place] = rank, held


@inner
def _with_set(
    found: Record, meld: int, place: int, held: int, spare: int, gaps: int, outs: int
) -> tuple[int, int, int]:
    rank, short = ACES << found.ranks[place], max(0, 3 - held)
    found.pick[meld], found.lack[meld] = found.ranks[place], short
    return spare if held > 3 else spare & ~rank, gaps + short, outs | rank if short else outs


@inner
def _keep(found: Record, spare: int, gaps: int, outs: int) -> None:
    if gaps > found.fewest + (found.slack if found.plans < _MOST_PLANS // 2 else 0):
        return
    if gaps + found.slack < found.fewest:
        found.plans = 0
    index = min(found.plans, _MOST_PLANS - 1)
    found.fewest, found.plans = min(found.fewest, gaps), index + 1
    found.spare[index], found.outs[index], found.further[index] = spare, outs, gaps
    for meld in range(_MELDS):
        found.picks[index, meld], found.lacks[index, meld] = found.pick[meld], found.lack[meld]
