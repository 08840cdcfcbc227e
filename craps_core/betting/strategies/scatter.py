"""How widely evenings scatter: percentiles and the standard deviation, each with its interval."""

from bisect import bisect_left
from math import inf, sqrt

import numpy as np
import scipy

from craps_core.betting.strategies.evenings import MOST_ALLOWANCE, UNSEEN_SWINGS, StrategyEvenings
from craps_core.estimates import CONFIDENCE, Estimate, z_score

# Fewer results than this say too little about their own tails to give the deviation a range.
FEWEST_FOR_A_DEVIATION = 500


def percentile_ranges(evenings: StrategyEvenings) -> dict[int, Estimate]:
    """Each percentile of the net result, between the two results that enclose it 95% of the time.

    That holds for any distribution. It is not trusted where an end would lie beyond the results.
    """
    ranked, tail = np.sort(evenings.net), (1 - CONFIDENCE) / 2
    count, ranges = ranked.size, {}
    for rank, value in evenings.percentiles.items():
        low = _results_below(count, rank / 100, tail) - 1
        high = _results_below(count, rank / 100, 1 - tail)
        ends = float(ranked[max(low, 0)]), float(ranked[min(high, count - 1)])
        ranges[rank] = Estimate(value, *ends, trusted=low >= 0 and high < count)
    return ranges


def _results_below(count: int, share: float, chance: float) -> int:
    """The binomial quantile."""
    return bisect_left(
        range(count + 1), chance, key=lambda k: float(scipy.special.bdtr(k, count, share))
    )


def deviation_range(evenings: StrategyEvenings) -> Estimate:
    """The standard deviation. Its interval allows for unseen swings, as the mean's does."""
    count, value = evenings.net.size, evenings.deviation
    if count == 1:
        return Estimate(value, 0, inf)
    squares = np.square(evenings.net - evenings.net.mean())
    seen, unseen = float(squares.var()) * count, UNSEEN_SWINGS * float(evenings.swing) ** 4
    half = z_score() * sqrt(seen + unseen) / count
    trusted = count >= FEWEST_FOR_A_DEVIATION and unseen <= MOST_ALLOWANCE * seen
    return Estimate(value, sqrt(max(value**2 - half, 0)), sqrt(value**2 + half), trusted=trusted)
