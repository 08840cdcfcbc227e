import numpy as np
import pytest

from craps_core import Dice, RollLog
from craps_core.inference.fairness import examine
from craps_core.loading.noticing import throws_to_notice
from tests.core.reference import WOLF

TOTAL_OF_PAIR = np.add.outer(range(6), range(6)).ravel()


def share_caught(dice, throws, logs=200):
    """By the tests that a real log meets."""
    chances = np.array(list(dice.pair_chances.values()), dtype=float)
    caught = 0
    for pairs in np.random.default_rng(1).multinomial(throws, chances, logs):
        faces = tuple(tuple(pairs.reshape(6, 6).sum(axis=axis).tolist()) for axis in (1, 0))
        totals = tuple(np.bincount(TOTAL_OF_PAIR, pairs).astype(int).tolist())
        log = RollLog(faces, totals, rolls=throws, sevens=totals[5])
        caught += any(test.suspicious for test in examine(log).tests)
    return caught / logs


@pytest.mark.parametrize(
    "dice",
    [
        Dice([1, 1, 1, 2, 2, 1.943]),
        Dice([1, 1, 1, 1, 1.19, 1]),
        Dice([1, 1, 1, 1, 5, 1]),
        Dice([1] * 6, [1, 1, 2, 2, 2, 1]),
        Dice([0, 1, 1, 1, 1, 1]),
        Dice(throws_per_seven=7),
        WOLF,
    ],
)
def test_the_real_tests_catch_about_four_in_five_and_far_fewer_with_half_the_throws(dice):
    throws = throws_to_notice(dice)
    assert 0.74 <= share_caught(dice, throws) <= 0.95
    assert share_caught(dice, throws // 2) < 0.7


def test_the_extremes():
    assert throws_to_notice(Dice([3] * 6)) is None
    assert throws_to_notice(Dice([1, 0, 0, 0, 0, 0])) == 10
    assert (
        10**58
        < throws_to_notice(Dice([10**9 - 1] * 5 + ["999999999.00000000000000000001"]))
        < 10**62
    )
