"""What counts of real rolls say about the dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

import numpy as np
from scipy.special import chdtri, chndtrinc

from craps_core.dice import FACES, TOTALS, Dice, face_chances
from craps_core.estimates import CONFIDENCE, Estimate, proportion
from craps_core.rules import Outcome, Rules
from craps_core.simulation.streams import Purpose, Streams
from craps_core.solver import solve

FALSE_ALARMS = 0.05
POWER = 0.8
SMALLEST_EXPECTED = 5
MONTE_CARLO_TRIALS = 20_000
PLAUSIBLE_DICE = 4_000
FAIR = Dice()

FaceCounts = Sequence[Sequence[int]]


@dataclass(frozen=True)
class FairnessTest:
    """One die's faces, or the totals, held against fair dice."""

    values: range
    counts: tuple[int, ...]
    expected: tuple[Fraction, ...]
    statistic: float
    p_value: float
    monte_carlo: bool
    threshold: float

    @property
    def rolls(self) -> int:
        """How many rolls were counted."""
        return sum(self.counts)

    @property
    def suspicious(self) -> bool:
        """Whether fair dice would rarely stray this far."""
        return self.p_value < self.threshold

    @property
    def observed(self) -> list[Estimate]:
        """The share of each value."""
        return [proportion(count, self.rolls) for count in self.counts]

    @property
    def could_miss(self) -> float:
        """How high the likeliest value's chance must rise to be caught four times in five."""
        freedom, fair = len(self.counts) - 1, float(max(self.expected))
        shift = float(chndtrinc(chdtri(freedom, self.threshold), freedom, 1 - POWER))
        return min(1.0, fair + sqrt(shift * fair * (1 - fair) / self.rolls))


def fairness_tests(
    face_counts: FaceCounts, total_counts: Sequence[int] | None, seed: int
) -> list[FairnessTest]:
    """A test for each die, then one for the totals. They share one 5% chance of a false alarm."""
    samples = [(FACES, counts, face_chances(FAIR.first)) for counts in face_counts]
    if total_counts is not None:
        samples.append((TOTALS, total_counts, tuple(FAIR.total_chances.values())))
    return [_test(*sample, FALSE_ALARMS / len(samples), seed) for sample in samples]


def _test(
    values: range, counts: Sequence[int], chances: tuple[Fraction, ...], threshold: float, seed: int
) -> FairnessTest:
    from scipy.stats import chisquare  # It takes a second to import, and only this needs it.

    rolls = sum(counts)
    fair = np.array(chances, dtype=float)
    result = chisquare(counts, fair * rolls)
    statistic, p_value = float(result.statistic), float(result.pvalue)
    few = rolls * min(chances) < SMALLEST_EXPECTED
    if few:
        rng = Streams(seed).generator(Purpose.FAIRNESS)
        trials = rng.multinomial(rolls, fair, MONTE_CARLO_TRIALS)
        statistics = ((trials - fair * rolls) ** 2 / (fair * rolls)).sum(axis=1)
        as_far = np.count_nonzero((statistics > statistic) | np.isclose(statistics, statistic))
        p_value = (int(as_far) + 1) / (MONTE_CARLO_TRIALS + 1)
    return FairnessTest(values, tuple(counts), chances, statistic, p_value, few, threshold)


def win_chance_range(face_counts: FaceCounts, rules: Rules, seed: int) -> Estimate:
    """The win chance of dice weighted as counted, within the range of dice that fit the counts.

    The range is the middle 95% of a Dirichlet posterior with Jeffreys' prior. One die stands for
    both.
    """
    rng = Streams(seed).generator(Purpose.FAIRNESS, 1)
    dice = [rng.dirichlet(np.add(counts, 0.5), PLAUSIBLE_DICE).T for counts in face_counts]
    chances = np.zeros((TOTALS.stop, PLAUSIBLE_DICE))
    for face in FACES:
        chances[face + 1 : face + 1 + len(FACES)] += dice[0][face - 1] * dice[-1]
    wins = chances[sorted(rules.first_wins)].sum(axis=0)
    for point in rules.points(FAIR.total_chances):
        losing = [t for t in TOTALS if rules.outcome(t, point.total) is Outcome.LOST]
        made = chances[point.total]
        wins += made**2 / (made + chances[losing].sum(axis=0))
    low, high = np.quantile(wins.clip(0, 1), [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]).tolist()
    value = float(solve(Dice(*face_counts), rules).win)
    return Estimate(value, min(low, value), max(high, value))
