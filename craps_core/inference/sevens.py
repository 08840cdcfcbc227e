"""Whether a shooter throws more or fewer sevens than fair dice would, and what showing it takes."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, lgamma, log, sqrt

import scipy

from craps_core.checks import Number, exact_number, refusal
from craps_core.dice import SEVEN, Dice
from craps_core.estimates import Estimate, proportion, z_score
from craps_core.inference.accuracy import chance_of_at_most, chance_of_more

FALSE_ALARMS = 0.05
POWER = 0.8
POWER_SHORTFALL = 0.03
FAIR_SHARE = Dice().total_chances[SEVEN]
FAIR_LOG_ODDS = log(FAIR_SHARE / (1 - FAIR_SHARE))
TIE = 1e-7
RATE_DECIMALS = 4
CLAIM_DECIMALS = 2
HIGHEST_CLAIM = 1000


@dataclass(frozen=True)
class SevensTest:
    """The exact two-sided binomial test of a count of sevens against fair dice."""

    sevens: int
    rolls: int
    threshold: float = FALSE_ALARMS

    @cached_property
    def p_value(self) -> float:
        """How often fair dice give a count of sevens that is no likelier than this one."""
        # scipy.stats.binomtest gives the same, but importing it takes a second and 45 MB.
        own = _log_chance(self.sevens, self.rolls) + TIE
        likelier = _around_likeliest(self.rolls, lambda count: _log_chance(count, self.rolls) > own)
        return _chance_outside(likelier, self.rolls, float(FAIR_SHARE))

    @property
    def suspicious(self) -> bool:
        """Whether fair dice would rarely stray this far."""
        return self.p_value < self.threshold

    @property
    def observed(self) -> Estimate:
        """The share of sevens."""
        return proportion(self.sevens, self.rolls)

    @property
    def fair_count(self) -> Fraction:
        """The sevens that fair dice average in this many rolls."""
        return self.rolls * FAIR_SHARE

    @property
    def throws_per_seven(self) -> Fraction | None:
        """The counted rate, short enough for a link. None if there was no 7."""
        return round(Fraction(self.rolls, self.sevens), RATE_DECIMALS) if self.sevens else None

    @property
    def could_miss(self) -> float:
        """How low the chance of a 7 must fall to be caught four times in five; 0 if none is."""
        first = _passing(self.rolls, self.threshold).start
        if not first:
            return 0.0
        return float(scipy.special.betaincinv(first, self.rolls - first + 1, 1 - POWER))


def _log_chance(sevens: int, rolls: int) -> float:
    """For fair dice, apart from a term that is the same for every count of sevens."""
    return sevens * FAIR_LOG_ODDS - lgamma(sevens + 1) - lgamma(rolls - sevens + 1)


def _around_likeliest(rolls: int, holds: Callable[[int], bool]) -> range:
    """The counts of sevens for which something holds that fails further out on either side."""
    counts, likeliest = range(rolls + 1), int((rolls + 1) * FAIR_SHARE)
    first = bisect_left(counts, True, hi=likeliest, key=holds)
    return range(first, bisect_left(counts, True, lo=likeliest, key=lambda n: not holds(n)))


def _chance_outside(counts: range, rolls: int, share: float) -> float:
    """How often a shooter with this chance of a 7 throws none of these counts of sevens."""
    if not counts:
        return 1.0
    return chance_of_at_most(counts[0] - 1, rolls, share) + chance_of_more(counts[-1], rolls, share)


@lru_cache(256)
def _passing(rolls: int, threshold: float) -> range:
    """The counts of sevens that raise no suspicion."""
    return _around_likeliest(rolls, lambda n: not SevensTest(n, rolls, threshold).suspicious)


def claimed_rate(value: Number) -> Fraction:
    """The n of a claim to throw one 7 in n throws, checked."""
    rate = exact_number(value)
    if rate is None or not 1 <= rate <= HIGHEST_CLAIM or rate != round(rate, CLAIM_DECIMALS):
        raise refusal(
            f"The claimed throws for each 7 must be a number from 1 to {HIGHEST_CLAIM:,} with at "
            f"most {CLAIM_DECIMALS} decimal places",
            value,
        )
    return rate


def throws_to_show(throws_per_seven: Number, threshold: float = FALSE_ALARMS) -> int | None:
    """The throws in which the test shows a true claim about four times in five.

    This is the normal approximation, raised where small counts leave the exact test short of it.
    None for the rate of fair dice, which no number of throws can tell from theirs.
    """
    claimed, fair = float(1 / claimed_rate(throws_per_seven)), float(FAIR_SHARE)
    if claimed == fair:
        return None
    spread = z_score(1 - threshold) * sqrt(fair * (1 - fair))
    spread += z_score(2 * POWER - 1) * sqrt(claimed * (1 - claimed))
    throws = ceil((spread / (claimed - fair)) ** 2)
    while _chance_outside(_passing(throws, threshold), throws, claimed) < POWER - POWER_SHORTFALL:
        throws += 1
    return throws
