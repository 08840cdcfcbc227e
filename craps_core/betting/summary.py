"""How many evenings went: the one summary behind both betting systems and strategies."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray

from craps_core.estimates import Estimate, proportion, t_score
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
class Evenings:
    """All money is whole cents. Without a bankroll, an evening starts from 0."""

    bankroll: int | None
    goal: int | None
    # For each evening: its gain, and whether it stopped for want of money or at the goal.
    net: Counts
    went_broke: Flags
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
        """The share of evenings that ended unable to cover the next bets."""
        return _share(self.went_broke)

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
        return self.loss_per(np.ones_like(self.net))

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

    def loss_per(self, amounts: Counts) -> Estimate:
        """All money lost over the sum of something that each evening has, such as its stakes."""
        return loss_per(self.net, amounts, self.swing)

    def spread(
        self, bins: int = 20, within: tuple[int, int] | None = None
    ) -> list[tuple[int, int, float]]:
        """The (start, end, share) of a histogram of `final`. Each bar is all ahead or all not.

        Net results that are not `within` these two count in the outermost bars.
        """
        least, most = within or (int(self.net.min()), int(self.net.max()))
        width = ((most - least) // (bins * self.grain) + 1) * self.grain
        bars = (self.net.clip(least, most) - 1) // width
        lowest = self.start + 1 + int(bars.min()) * width
        shares = (np.bincount(bars - bars.min()) / bars.size).tolist()
        return [(lowest + i * width, lowest + (i + 1) * width, s) for i, s in enumerate(shares)]


def usual_nets(runs: Iterable[Evenings]) -> tuple[int, int]:
    """The net results between which every run has all but its rarest evenings."""
    ends = [np.quantile(run.net, [OUTERMOST, 1 - OUTERMOST], method="nearest") for run in runs]
    return int(np.min(ends)), int(np.max(ends))


def loss_per(net: Counts, amounts: Counts, swing: int) -> Estimate:
    """All that evenings with these nets lost, over the sum of their `amounts`."""
    count, total = net.size, float(amounts.sum()) or 1.0
    value = -float(net.sum(dtype=float)) / total
    if count == 1:
        return Estimate(value, -inf, inf)
    seen = float(np.square(net + value * amounts).sum()) * count / (count - 1)
    unseen = UNSEEN_SWINGS * swing**2
    half = t_score(count) * sqrt(seen + unseen) / total
    return Estimate(value, value - half, value + half, trusted=unseen <= MOST_ALLOWANCE * seen)


def _share(chosen: Flags) -> Estimate:
    return proportion(int(chosen.sum()), chosen.size)
