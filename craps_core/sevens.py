"""Whether a shooter throws more or fewer sevens than fair dice would, and what showing it takes."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, sqrt

from scipy.special import betainc, betaincinv

from craps_core.checks import Number, exact_number, refusal
from craps_core.dice import SEVEN, Dice
from craps_core.estimates import Estimate, proportion, z_score

FALSE_ALARMS = 0.05
POWER = 0.8
POWER_SHORTFALL = 0.03
FAIR_SHARE = Dice().total_chances[SEVEN]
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
        from scipy.stats import binomtest  # It takes a second to import, and few visitors need it.

        return float(binomtest(self.sevens, self.rolls, float(FAIR_SHARE)).pvalue)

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
        return float(betaincinv(first, self.rolls - first + 1, 1 - POWER)) if first else 0.0


@lru_cache(256)
def _passing(rolls: int, threshold: float) -> range:
    """The counts of sevens that raise no suspicion."""

    def suspicious(sevens: int) -> bool:
        return SevensTest(sevens, rolls, threshold).suspicious

    counts, likeliest = range(rolls + 1), int((rolls + 1) * FAIR_SHARE)
    first = bisect_left(counts, True, hi=likeliest, key=lambda sevens: not suspicious(sevens))
    return range(first, bisect_left(counts, True, lo=likeliest, key=suspicious))


def _power(share: float, rolls: int, threshold: float) -> float:
    """How often the test catches a shooter with this chance of a 7."""

    def at_least(sevens: int) -> float:
        inside = 0 < sevens <= rolls
        return float(betainc(sevens, rolls - sevens + 1, share) if inside else sevens == 0)

    passing = _passing(rolls, threshold)
    return 1 - at_least(passing.start) + at_least(passing.stop)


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
    while _power(claimed, throws, threshold) < POWER - POWER_SHORTFALL:
        throws += 1
    return throws
