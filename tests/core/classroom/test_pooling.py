import numpy as np
import pytest
from scipy import stats

from craps_core import Dice, Rules, solve
from craps_core.classroom.pooling import LeftOut, Pool, check_class, pool, shared_seeds
from craps_core.classroom.reading import Result
from craps_core.inference.result_check import Claim, Verdict

EXACT = solve()
RARE = solve(Dice([30, 1, 0, 0, 0, 0]))


def result(wins, games=10_000, **rest):
    return Result(Claim.from_wins(games, wins), **rest)


def left_out(*results):
    return [each.left_out for each in check_class(results, EXACT)]


def test_a_verdict_allows_for_the_size_of_the_class():
    (alone,) = check_class([result(4810)], EXACT)
    in_class = check_class([result(n) for n in (4810, 4750, 4700, *range(4900, 4927))], EXACT)
    assert alone.verdict is Verdict.UNUSUAL
    assert [(each.verdict, each.outside_band, each.flagged) for each in in_class[:4]] == [
        (Verdict.FITS, True, False),
        (Verdict.UNUSUAL, True, True),
        (Verdict.ALMOST_NEVER, True, True),
        (Verdict.FITS, False, False),
    ]


def test_a_correct_class_is_seldom_flagged():
    classes = np.random.default_rng(1).binomial(10_000, float(EXACT.win), (120, 30)).tolist()
    flagged = [
        any(each.flagged for each in check_class(list(map(result, wins)), EXACT))
        for wins in classes
    ]
    assert 0 < np.mean(flagged) <= 0.08


def test_the_pool_is_one_long_run():
    wins = [4926, 5011, 4870, 4990]
    together = pool(check_class(list(map(result, wins)), EXACT), EXACT.win)
    known = stats.binomtest(sum(wins), 40_000).proportion_ci(method="wilson")
    estimate, spread = together.estimate, together.spread
    assert (estimate.value, estimate.low, estimate.high) == pytest.approx((0.494925, *known))
    assert spread.measured == pytest.approx(np.std(wins, ddof=1) / 10_000)
    assert spread.expected.value == pytest.approx(0.0049995, abs=1e-7)


def test_longer_runs_weigh_more():
    together = pool(check_class([result(4, 10), result(4929)], EXACT), EXACT.win)
    assert together.estimate.value == 4933 / 10_010


@pytest.mark.parametrize(
    ("exact", "games", "digits"),
    [
        (EXACT, [10_000] * 12, 4),
        (EXACT, [10_000] * 12, 2),
        (EXACT, [50, 1000, 10**6, 10**9], 12),
        (EXACT, [10] * 3, 1),
        (RARE, [100] * 12, 2),
        (RARE, [20_000] * 6, 6),
    ],
)
def test_the_ranges_cover(exact, games, digits):
    pooled, spreads = [], []
    for wins in np.random.default_rng(2).binomial(games, float(exact.win), (200, len(games))):
        rates = (f"{rate:.{digits}f}" for rate in wins / games)
        together = Pool(tuple(map(Claim.from_rate, games, rates)), exact.win)
        pooled.append(together.estimate.covers(exact.win))
        if spread := together.spread:
            spreads.append(spread.expected.covers(spread.measured))
    assert np.mean(pooled) >= 0.9
    assert 0.9 <= np.mean(spreads) < 1 if spreads else min(games) * exact.win < 10


def test_other_dice_or_rules_are_judged_by_their_own_chance_and_not_pooled():
    loaded = result(4390, dice=Dice([2, 1, 1, 1, 1, 2]))
    crapless = result(4929, 10_001, rules=Rules.named("crapless"))
    checked = check_class([result(4926, dice=Dice([2] * 6)), loaded, crapless], EXACT)
    assert [each.left_out for each in checked] == [None, LeftOut.OTHER_GAME, LeftOut.OTHER_GAME]
    assert [each.flagged for each in checked] == [False, False, True]
    assert pool(checked, EXACT.win).total == Claim.from_wins(10_000, 4926)
    assert pool(checked[1:], EXACT.win) is None


def test_the_same_throws_count_once():
    short, long = result(49, 100, seed=1, stream=0), result(4926, seed=1, stream=0)
    other = result(4926, seed=2, stream=0)
    assert left_out(short, long, long, other) == [LeftOut.REPEAT, None, LeftOut.REPEAT, None]
    assert shared_seeds([short, long, other, result(1), result(1)]) == {1: [short, long]}


def test_equal_results_are_repeats_only_with_one_name_or_seed():
    twice = result(4926, name="Student 1")
    assert left_out(twice, twice, result(4926, name="Student 2")) == [None, LeftOut.REPEAT, None]
    assert left_out(result(4926), result(4926)) == [None, None]
    seeded = [result(wins, seed=42) for wins in (4926, 4926, 4900)]
    assert left_out(*seeded) == [None, LeftOut.REPEAT, None]


def test_a_rate_that_is_rounded_too_far_is_not_pooled():
    rates = (Result(Claim.from_rate(10**6, rate)) for rate in ("0.49", "0.493"))
    assert left_out(*rates) == [LeftOut.ROUNDED, None]


def test_groups_that_share_a_name_are_not_repeats():
    groups = [result(4926, name=name) for name in ["7A"] * 3 + ["7B"] * 3]
    assert left_out(*groups) == [None] * 6
