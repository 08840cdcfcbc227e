"""Measured figures with their 95% intervals."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import hypot, inf, sqrt
from statistics import NormalDist

import scipy

CONFIDENCE = 0.95
FEW_HITS = 2


@dataclass(frozen=True)
class Estimate:
    """A measured value and the ends of its interval.

    `trusted` is False where rare events carry the value, so that the interval holds the truth far
    less often than it claims. The pages then show no range.
    """

    value: float
    low: float
    high: float
    trusted: bool = field(default=True, kw_only=True, repr=False)

    def trusted_if(self, condition: bool) -> "Estimate":
        """The same estimate, with an interval that is trusted only under this condition."""
        return replace(self, trusted=self.trusted and condition)

    def covers(self, exact: float | Fraction) -> bool:
        """Whether the interval holds this value."""
        return self.low <= float(exact) <= self.high


def z_score(confidence: float = CONFIDENCE) -> float:
    """How many standard errors either side of the mean hold this share of a normal curve."""
    return -NormalDist().inv_cdf((1 - confidence) / 2)


def t_score(count: int) -> float:
    """The same for Student's t, where the standard error comes from this many observations."""
    return float(scipy.special.stdtrit(count - 1, (1 + CONFIDENCE) / 2))


def proportion(hits: int, trials: int, confidence: float = CONFIDENCE) -> Estimate:
    """A share with its Wilson interval, which stays sensible at 0, at 1 and for few trials."""
    z, misses = z_score(confidence), trials - hits
    centre = (hits + z**2 / 2) / (trials + z**2)
    half = z * sqrt(hits * misses / trials + z**2 / 4) / (trials + z**2)
    low, high = centre - half if hits else 0.0, centre + half if misses else 1.0
    # Near the ends Wilson's interval can hold the truth under 85% of the time. Exact one-sided
    # bounds widen it there.
    if min(hits, misses) <= FEW_HITS:
        if hits:
            low = min(low, float(scipy.special.betaincinv(hits, misses + 1, 1 - confidence)))
        if misses:
            high = max(high, float(scipy.special.betaincinv(hits + 1, misses, confidence)))
    return Estimate(hits / trials, low, high)


def mean(total: int, squares: int, count: int, floor: float = -inf) -> Estimate:
    """A mean with its Student t interval. One observation sets no upper limit."""
    value = total / count
    if count == 1:
        return Estimate(value, floor, inf)
    variance = (squares * count - total**2) / (count * (count - 1))
    half = t_score(count) * sqrt(variance / count)
    return Estimate(value, max(value - half, floor), value + half)


def difference(first: Estimate, second: Estimate) -> Estimate:
    """`first` minus `second`, for independent runs. From two shares, it is Newcombe's interval."""
    gap = round(first.value - second.value, 15)  # Without the noise of the subtraction.
    below = hypot(first.value - first.low, second.high - second.value)
    above = hypot(first.high - first.value, second.value - second.low)
    return Estimate(gap, gap - below, gap + above, trusted=first.trusted and second.trusted)


def standard_error(chance: float | Fraction, trials: int) -> float:
    """The typical distance between a measured share and its true chance."""
    return sqrt(chance * (1 - chance) / trials)


def expected_band(chance: float | Fraction, trials: int) -> Estimate:
    """Where 95% of measured shares fall, by the normal approximation."""
    # Counts are whole numbers. Without the extra half, a rare outcome's band could hold only 84%.
    half_a_count = 0.5 / trials if 0 < chance < 1 else 0.0
    value, half = float(chance), z_score() * standard_error(chance, trials) + half_a_count
    return Estimate(value, max(value - half, 0.0), min(value + half, 1.0))


def relative_error(measured: Fraction, exact: Fraction) -> Fraction | None:
    """|(measured - exact) / exact|, or None when the exact value is 0."""
    return abs((measured - exact) / exact) if exact else None


def standard_errors_apart(
    measured: float, exact: float | Fraction, variance: Fraction, trials: int
) -> float:
    """How many standard errors a measured mean lies from the exact one."""
    return abs(measured - float(exact)) / sqrt(variance / trials)
