"""The standard deviation's range is as wide as it must be, and no wider."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from craps_core import Strategy, simulate_strategy
from craps_core.betting.strategies.scatter import deviation_range


def test_normal_results_get_the_textbook_range():
    count = 5_000
    net = stats.norm.ppf((np.arange(count) + 0.5) / count, scale=10_000).round().astype(np.int64)
    evenings = replace(simulate_strategy(Strategy.named("pass"), evenings=10), net=net, swing=1_000)
    found = deviation_range(evenings)
    low, high = net.std(ddof=1) * np.sqrt((count - 1) / stats.chi2.ppf([0.975, 0.025], count - 1))
    assert found.trusted
    assert (found.value - found.low, found.high - found.value) == pytest.approx(
        (found.value - low, high - found.value), rel=0.05
    )
