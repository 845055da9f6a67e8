"""95% confidence intervals. The games of one deal are not independent, so a deal is one sample."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance

Interval = tuple[float, float]

_Z = 1.959964
_SMALL_T = (12.706, 4.303, 3.182, 2.776)


def of_mean(deals: Sequence[float]) -> Interval | None:
    """Student's interval. One deal says nothing of the spread."""
    if len(deals) < 2:
        return None
    mean, reach = fmean(deals), _t(len(deals) - 1) * sqrt(variance(deals) / len(deals))
    return mean - reach, mean + reach


def of_share(deals: Sequence[float], games: int) -> Interval:
    """Wilson's interval, for as many independent games as would vary as much as these deals do.

    Never more than were played: a few deals that happen to agree must not look like certainty.
    """
    share, trials = fmean(deals), float(len(deals))
    if len(deals) > 1 and (spread := variance(deals)):
        trials = min(games, len(deals) * share * (1 - share) / spread)
    pull = _Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = _Z * sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def _t(freedom: int) -> float:
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    # The Cornish-Fisher series, which is within 0.02 of the quantile from five degrees on.
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first / freedom + second / freedom**2
