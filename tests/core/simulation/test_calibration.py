"""Both engines against the solver, each other and plain NumPy draws, over many seeds."""

from fractions import Fraction as F

import numpy as np
import pytest
from scipy import stats

from craps_core import simulate, solve
from craps_core.rules import Point
from craps_core.simulation.batches import _misses
from craps_core.simulation.positions import Edge, Positions
from craps_core.simulation.run import first_games
from tests.core.reference import CASINO, CRAPLESS, FAIR, FLATS, SEVEN_ELEVEN, SLOW, WOLF

RARE = 1e-4
SEEDS = range(150)


@pytest.mark.parametrize(
    ("engine", "games"),
    [
        ("auto", 100),
        ("throws", 777),
        ("throws", 120_000),
        ("batches", 777),
        ("batches", 876_543_210_987),
    ],
)
def test_errors_are_normal_and_intervals_cover(engine, games):
    exact = solve(FLATS, SEVEN_ELEVEN)
    runs = [simulate(FLATS, SEVEN_ELEVEN, games, seed, engine) for seed in SEEDS]
    tail = exact.at_least(5)
    for estimates, value, variance in (
        ([run.win for run in runs], exact.win, exact.win * (1 - exact.win)),
        ([run.at_least(5) for run in runs], tail, tail * (1 - tail)),
        ([run.mean_throws for run in runs], exact.mean_throws, exact.variance_throws),
    ):
        scores = [(e.value - value) / float(variance / games) ** 0.5 for e in estimates]
        assert stats.kstest(scores, "norm").pvalue > RARE
        covered = sum(estimate.covers(value) for estimate in estimates)
        assert stats.binomtest(covered, len(runs), 0.95).pvalue > RARE


@pytest.mark.parametrize(("dice", "rules"), [(FAIR, CASINO), (WOLF, CRAPLESS), (FLATS, CASINO)])
def test_lengths_match_the_solver_and_the_other_engine(dice, rules):
    expected = solve(dice, rules).length_chances(25).ravel()
    counts = [
        simulate(dice, rules, games, engine=engine).length_counts(25).ravel()[expected > 0]
        for engine, games in (("throws", 10**7), ("batches", 10**12))
    ]
    for observed in counts:
        assert stats.chisquare(observed, expected[expected > 0] * observed.sum()).pvalue > RARE
    assert stats.chi2_contingency(np.array(counts, dtype=float)).pvalue > RARE


@pytest.mark.parametrize(("engine", "games"), [("throws", 10**6), ("batches", 10**11 + 7)])
def test_games_past_the_last_throw_are_finished_correctly(engine, games):
    run, exact = simulate(SLOW, games=games, engine=engine), solve(SLOW)
    error = float(exact.variance_throws / games) ** 0.5
    assert abs(run.mean_throws.value - exact.mean_throws) < 4 * error
    assert run.mean_throws.high - run.mean_throws.value == pytest.approx(1.96 * error, rel=0.15)
    expected = exact.length_chances(1001)[-1] * games
    assert np.all(np.abs(run.lengths[-1] - expected) < 4 * np.sqrt(expected))


def test_the_trace_wanders_as_independent_games_do():
    win = float(solve(FLATS).win)
    traces = np.array([simulate(FLATS, seed=seed).trace for seed in range(60)])
    games, wins = np.moveaxis(np.diff(traces, axis=1), 2, 0)
    long = games >= 100
    scores = (wins - games * win)[long] / np.sqrt(games[long] * win * (1 - win))
    assert stats.kstest(scores, "norm").pvalue > RARE
    assert scores.std() == pytest.approx(1, abs=0.06)


def test_a_listed_game_tells_nothing_about_the_next_or_about_its_place():
    games = first_games(simulate(FLATS))
    places = np.arange(games.won.size) // 5_000
    for feature in (games.won, games.first_throw, np.minimum(games.throws, 6)):
        for pair in ((feature[:-1], feature[1:]), (feature, places)):
            assert stats.chi2_contingency(stats.contingency.crosstab(*pair).count).pvalue > RARE


def test_drawing_binary_digits_matches_drawing_each_game():
    rng = np.random.default_rng(1)
    drawn = np.array([_misses(rng, 5, Point(4, F(1, 4), F(0))) for _ in range(3000)])
    plain = rng.geometric(1 / 4, (3000, 5)) - 1
    for ours, theirs in ((drawn[:, 0], plain.sum(axis=1)), (drawn[:, 1], plain.max(axis=1))):
        assert stats.ttest_ind(ours, theirs).pvalue > RARE
        assert stats.levene(ours, theirs).pvalue > RARE


def test_edges_inside_one_cell_are_unbiased_and_ordered():
    positions = Positions(np.random.default_rng(1), 10**7)
    low, high = (positions.below(Edge.at(n, 10_000)) for n in (1, 3))
    assert not (low & ~high).any()
    assert stats.binomtest(int(low.sum()), 10**7, 1e-4).pvalue > RARE
    assert stats.binomtest(int(high.sum()), 10**7, 3e-4).pvalue > RARE
