"""Whether counts of real rolls could have come from fair dice."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import sqrt

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from craps_core.dice import FACES, SEVEN, TOTALS, Dice, face_chances
from craps_core.estimates import Estimate, proportion
from craps_core.inference.sevens import FALSE_ALARMS, POWER, SevensTest
from craps_core.rolls import RollLog
from craps_core.simulation.streams import Purpose, Streams

SMALLEST_EXPECTED = 5
MONTE_CARLO_TRIALS = 20_000
POWER_TRIALS = 8_000
POWER_HALVINGS = 9
SURELY_CAUGHT = 8  # Standard errors.
FAIR_CHANCES = {FACES: face_chances(Dice().first), TOTALS: tuple(Dice().total_chances.values())}
# A verdict on real rolls must not change with the seed in the link.
STREAMS = Streams(seed=1)

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class FairnessTest:
    """The chi-square test of one die's faces, or of the totals, against fair dice."""

    values: range
    counts: tuple[int, ...]
    threshold: float = FALSE_ALARMS

    @property
    def rolls(self) -> int:
        """How many rolls were counted."""
        return sum(self.counts)

    @property
    def expected(self) -> tuple[Fraction, ...]:
        """The chance of each value with fair dice."""
        return FAIR_CHANCES[self.values]

    @property
    def observed(self) -> list[Estimate]:
        """The share of each value."""
        return [proportion(count, self.rolls) for count in self.counts]

    @property
    def statistic(self) -> float:
        """Pearson's chi-square."""
        return float(_statistics(self.counts, self.values, self.rolls))

    @property
    def monte_carlo(self) -> bool:
        """Whether the counts are so small that the p-value is simulated."""
        return _too_few(self.values, self.rolls)

    @cached_property
    def p_value(self) -> float:
        """How often fair dice stray at least this far."""
        return float(_p_values(self.counts, self.values, self.rolls))

    @property
    def suspicious(self) -> bool:
        """Whether fair dice would rarely stray this far."""
        return self.p_value < self.threshold

    @property
    def could_miss(self) -> float:
        """How high a face's chance, or a 7's, must rise to be caught four times in five.

        It is 1 if no bias is caught that often.
        """
        return _caught_from(self.values, self.rolls, self.threshold)


@dataclass(frozen=True)
class Findings:
    """Every test that a log allows. Together they have one 5% chance of a false alarm."""

    dice: tuple[FairnessTest, ...]
    totals: FairnessTest | None
    sevens: SevensTest | None

    @property
    def tests(self) -> list[FairnessTest | SevensTest]:
        """Those that were made."""
        return [test for test in (*self.dice, self.totals, self.sevens) if test]


def examine(log: RollLog) -> Findings:
    """Test each die, the totals and the sevens, as far as the log records them."""
    totals, sevens = log.total_counts, log.sevens
    threshold = FALSE_ALARMS / (len(log.face_counts) + (totals is not None) + (sevens is not None))
    return Findings(
        tuple(FairnessTest(FACES, counts, threshold) for counts in log.face_counts),
        None if totals is None else FairnessTest(TOTALS, totals, threshold),
        None if sevens is None else SevensTest(sevens, log.rolls, threshold),
    )


def fair_chances(values: range) -> Floats:
    """The chances of the faces or the totals with fair dice."""
    return np.array(FAIR_CHANCES[values], dtype=float)


def with_share(chances: Floats, index: int, share: ArrayLike) -> Floats:
    """The chances once one of them is `share`. The others keep their proportions."""
    shares = np.asarray(share, dtype=float)
    changed: Floats = np.multiply.outer((1 - shares) / (1 - chances[index]), chances)
    changed[..., index] = shares
    return changed


def _too_few(values: range, rolls: int) -> bool:
    return rolls * min(FAIR_CHANCES[values]) < SMALLEST_EXPECTED


def _statistics(counts: ArrayLike, values: range, rolls: int) -> Floats:
    expected = fair_chances(values) * rolls
    return np.asarray(((np.asarray(counts) - expected) ** 2 / expected).sum(axis=-1))


def _p_values(counts: ArrayLike, values: range, rolls: int) -> Floats:
    """The p-value of one row of counts, or of each of many."""
    statistics = _statistics(counts, values, rolls)
    if not _too_few(values, rolls):
        return np.asarray(scipy.special.chdtrc(len(values) - 1, statistics))
    # A tie counts as straying as far, also where rounding has parted the two.
    nearer = np.searchsorted(_fair_statistics(values, rolls), statistics * (1 - 1e-9))
    return np.asarray((MONTE_CARLO_TRIALS - nearer + 1) / (MONTE_CARLO_TRIALS + 1))


@lru_cache(16)
def _fair_statistics(values: range, rolls: int) -> Floats:
    rng = STREAMS.generator(Purpose.FAIRNESS)
    logs = rng.multinomial(rolls, fair_chances(values), MONTE_CARLO_TRIALS)
    return np.sort(_statistics(logs, values, rolls))


@lru_cache(256)
def _caught_from(values: range, rolls: int, threshold: float) -> float:
    """Found by testing simulated biased logs, as the usual formula flatters a short log."""
    fair, index = fair_chances(values), values.index(SEVEN) if SEVEN in values else 0
    rng = STREAMS.generator(Purpose.FAIRNESS, 2)
    low = float(fair[index])
    high = min(1.0, low + SURELY_CAUGHT * sqrt(low * (1 - low) / rolls))
    for _ in range(POWER_HALVINGS):
        middle = (low + high) / 2
        logs = rng.multinomial(rolls, with_share(fair, index, middle), POWER_TRIALS)
        caught = np.mean(_p_values(logs, values, rolls) < threshold) >= POWER
        low, high = (low, middle) if caught else (middle, high)
    return high
