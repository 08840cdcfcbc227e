from fractions import Fraction as F

import numpy as np
import pytest

from craps_core import Dice, Rules, simulate, solve
from craps_core.estimates import mean
from craps_core.inference.lengths import mean_range_holds, shares_won, short_and_long_won
from tests.core.reference import CASINO, FAIR, FLATS, SEVEN_ELEVEN

NO_LOSER = Rules({7}, (), ())
GAMES = [
    (FAIR, CASINO),
    (FLATS, SEVEN_ELEVEN),
    (Dice(throws_per_seven=1.1), CASINO),
    (Dice([0, 1, 0, 1, 0, 0]), CASINO),
    (Dice([10, 10, 1000, 1, 10, 1000]), CASINO),
    (Dice([10, 3, 1, 1, 1, 1]), NO_LOSER),
    (Dice([1000, 1, 1, 30, 1, 30]), CASINO),
]
SKEWED = Dice([1000, 30, 3, 1, 1, 1])


def smallest_trusted_run(exact):
    return next(n for n in (int(1.02**k) for k in range(1000)) if mean_range_holds(exact, n))


def coverage(exact, games, runs=1000):
    """From lengths drawn here, a geometric wait for each point, and not by the engines."""
    rng = np.random.default_rng(1)
    counts = rng.multinomial(games, [*(float(p.made) for p in exact.points), 0], runs).T
    totals = counts[-1].astype(float)
    squares = totals.copy()
    for point, count in zip(exact.points, counts, strict=False):
        lengths = 1.0 + rng.geometric(float(point.ends), count.sum())
        run = np.repeat(np.arange(runs), count)
        totals += np.bincount(run, lengths, runs)
        squares += np.bincount(run, lengths**2, runs)
    means = (mean(int(t), int(s), games, 1) for t, s in zip(totals, squares, strict=True))
    return np.mean([each.covers(exact.mean_throws) for each in means])


@pytest.mark.parametrize(("dice", "rules"), GAMES)
def test_the_means_range_holds_from_the_smallest_size_that_shows_it(dice, rules):
    exact = solve(dice, rules)
    assert coverage(exact, smallest_trusted_run(exact)) >= 0.9


def test_no_range_where_rare_games_carry_the_mean():
    for dice, games in ((SKEWED, 100), (Dice([1000, 1, 0, 0, 0, 0]), 1000), (FAIR, 5)):
        assert coverage(solve(dice), games) < 0.9
        assert not mean_range_holds(solve(dice), games)


def test_the_limit_follows_the_shape_of_the_lengths():
    chances = solve().length_chances(300).sum(axis=1)
    gaps = np.arange(1, 301) - float(solve().mean_throws)
    kurtosis = (chances @ gaps**4) / (chances @ gaps**2) ** 2 - 3
    limit = int(12 * kurtosis)
    assert (mean_range_holds(solve(), limit), mean_range_holds(solve(), limit + 1)) == (False, True)
    assert limit < 100


def test_a_length_that_is_certain_needs_no_games():
    assert mean_range_holds(solve(Dice([0, 0, 1, 0, 0, 0])), 2)


def test_the_engines_range_has_the_right_width_where_rare_games_overflow():
    dice = Dice([30, 1, 0, 0, 0, 0])
    estimate = simulate(dice, games=10**9).mean_throws
    width = 2 * 1.96 * float(solve(dice).variance_throws / 10**9) ** 0.5
    assert estimate.high - estimate.low == pytest.approx(width, rel=0.03)


def test_the_share_won_at_each_length():
    shares = shares_won(solve(), 15)
    assert shares[1] == F(2, 3)
    assert [round(float(shares[n]), 6) for n in (2, 3, 10)] == [0.409836, 0.408397, 0.397923]
    assert shares_won(solve(Dice([0, 0, 1, 0, 0, 0])), 15) == {2: 1}


def test_short_and_long_games():
    assert short_and_long_won(solve(), 2) == (F(2, 3), (F(244, 495) - F(2, 9)) / F(2, 3))
    assert shares_won(solve(), 2)[2] == short_and_long_won(solve(), 2)[1]
    assert short_and_long_won(solve(Dice([1, 0, 0, 0, 0, 0])), 10) is None
