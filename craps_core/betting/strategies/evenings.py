"""How many evenings of a strategy went."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, islice
from math import ceil, floor, inf, lcm, sqrt

import numpy as np
from numpy.typing import NDArray

from craps_core.checks import whole_number
from craps_core.dice import PAIRS, Dice, Faces
from craps_core.estimates import Estimate, proportion, t_score
from craps_core.simulation.draws import blocks
from craps_core.simulation.tally import Counts

Flags = NDArray[np.bool_]

PERCENTILES = (5, 25, 50, 75, 95)
SAMPLE_PATHS = 3
MOST_SNAPSHOTS = 50
# At each end, this share of evenings does not widen a histogram: one jackpot would squash the rest.
OUTERMOST = 0.005
# A run can miss a rare large win or loss altogether, and then looks steadier than it is. So every
# range allows for this many more of the largest; with two, a rare count is covered 93% of the time.
UNSEEN_SWINGS = 2
# Past this many times the variance that was seen, the range is mostly allowance.
MOST_ALLOWANCE = 3


def snapshot_times(length: int) -> tuple[int, ...]:
    """The evenly spaced moments of an evening at which the fan is measured."""
    return (*range(0, length, -(-length // MOST_SNAPSHOTS)), length)


def percentiles(money: Counts) -> Counts:
    """The PERCENTILES along the last axis, each an amount that some evening had."""
    ranks = [money.shape[-1] * percentile // 100 for percentile in PERCENTILES]
    return np.sort(money)[..., ranks]


@dataclass(frozen=True, eq=False)
class StrategyEvenings:
    """All money is whole cents. Without a bankroll, an evening starts from 0."""

    bankroll: int | None
    goal: int | None
    dice: Dice
    seed: int
    # For each evening: its gain, its throws, and whether it ran short of money or met the goal.
    net: Counts
    throws: Counts
    ran_short: Flags
    at_goal: Flags
    # The most that one throw, or one run of rising stakes, can win or lose.
    swing: int
    # Final amounts tend to lie this far apart, so a histogram's bins are multiples of it.
    grain: int
    # The money after each of `times` games, shooters or throws, as `clock` says: its PERCENTILES,
    # and that of the first few evenings.
    clock: str
    times: tuple[int, ...]
    fan: Counts
    paths: Counts

    @property
    def start(self) -> int:
        """The money at the start."""
        return self.bankroll or 0

    @property
    def final(self) -> Counts:
        """The money at the end of each evening."""
        return self.start + self.net

    @property
    def broke(self) -> Estimate:
        """The share of evenings that ended unable to cover the next bets, whatever was left."""
        return _share(self.ran_short)

    @property
    def reached_goal(self) -> Estimate:
        """The share of evenings that stopped at the goal."""
        return _share(self.at_goal)

    @property
    def ahead(self) -> Estimate:
        """The share of evenings that ended with more than they began with."""
        return _share(self.net > 0)

    @property
    def mean_loss(self) -> Estimate:
        """The mean loss in an evening; negative is a gain."""
        return self._loss_per(np.ones_like(self.net))

    @property
    def loss_per_throw(self) -> Estimate:
        """All cents lost over all throws."""
        return self._loss_per(self.throws)

    @property
    def mean_final(self) -> Estimate:
        """The mean of `final`."""
        loss, least = self.mean_loss, 0 if self.bankroll else -inf
        ends = max(self.start - loss.high, least), self.start - loss.low
        return Estimate(self.start - loss.value, *ends, trusted=loss.trusted)

    @property
    def deviation(self) -> float:
        """The standard deviation of an evening's result."""
        return float(self.net.std(ddof=min(1, self.net.size - 1)))

    @property
    def percentiles(self) -> dict[int, int]:
        """For each of the PERCENTILES, the net result that this share of evenings stayed under."""
        return dict(zip(PERCENTILES, percentiles(self.net).tolist(), strict=True))

    def rolls(self, evening: int) -> list[Faces]:
        """The throws of one evening, counted from 0, to pass to `follow_strategy`."""
        index = whole_number(evening, "The evening", 0, self.net.size - 1)
        source = blocks(self.dice.pair_chances.values(), self.net.size, self.seed)
        places = chain.from_iterable(block[:, index].tolist() for block in source)
        return [PAIRS[place] for place in islice(places, int(self.throws[index]))]

    def histogram(self, least: int, most: int, width: int) -> list[tuple[int, int, float]]:
        """The (least, most, share) of each bar of the net results between these two.

        Bars end at multiples of `width`, counted outwards from 0, which has a bar to itself.
        """
        nets = self.net[(least <= self.net) & (self.net <= most)]
        outer = np.sign(nets) * -(-abs(nets) // width) * width
        ends, counts = (each.tolist() for each in np.unique(outer, return_counts=True))
        inwards = width - 1
        return [
            (end - inwards * (end > 0), end + inwards * (end < 0), count / self.net.size)
            for end, count in zip(ends, counts, strict=True)
        ]

    def _loss_per(self, amounts: Counts) -> Estimate:
        """All money lost over the sum of something that each evening has."""
        count, total = self.net.size, float(amounts.sum()) or 1.0
        value = -float(self.net.sum(dtype=float)) / total
        if count == 1:
            return Estimate(value, -inf, inf)
        seen = float(np.square(self.net + value * amounts).sum()) * count / (count - 1)
        unseen = UNSEEN_SWINGS * self.swing**2
        half = t_score(count) * sqrt(seen + unseen) / total
        return Estimate(value, value - half, value + half, trusted=unseen <= MOST_ALLOWANCE * seen)


def histogram_span(runs: Collection[StrategyEvenings], bars: int) -> tuple[int, int, int]:
    """The least and the most net result for histograms that are compared, and their bars' width.

    They hold 0, every mean, and all but the rare evenings that lie far from the rest.
    """
    usual = [np.quantile(run.net, [OUTERMOST, 1 - OUTERMOST], method="nearest") for run in runs]
    held = [0, *np.ravel(usual), *(run.net.mean() for run in runs)]
    low, high = floor(min(held)), ceil(max(held))
    nets, reach = np.concatenate([run.net for run in runs]), (high - low) // 4
    near = nets[(low - reach <= nets) & (nets <= high + reach)]
    low, high = int(near.min(initial=low)), int(near.max(initial=high))
    wanted = (high - low) // bars + 1
    # Bars that held one possible result here and two there would look like a comb.
    grain = lcm(*(run.grain for run in runs))
    grain = grain if grain <= 2 * wanted else min(*(run.grain for run in runs), wanted)
    width = -(-wanted // grain) * grain
    return low // width * width, -(-max(high, 1) // width) * width, width


def _share(chosen: Flags) -> Estimate:
    return proportion(int(chosen.sum()), chosen.size)
