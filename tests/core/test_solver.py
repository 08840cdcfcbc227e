from fractions import Fraction as F

import icepool
import numpy as np
import pytest
from hypothesis import given, settings

from craps_core import Dice, InputError, solve
from craps_core.solver import win_chances
from tests.core.reference import EXACT, FAIR, FLATS, RARE_POINT, any_dice, any_rules


@pytest.mark.parametrize(("rules", "dice", "win", "mean", "tail"), EXACT)
def test_reference_values(rules, dice, win, mean, tail):
    exact = solve(dice, rules)
    for found, known in ((exact.win, win), (exact.mean_throws, mean), (exact.at_least(10), tail)):
        assert isinstance(found, F)
        assert (found if isinstance(known, F) else round(float(found), 6)) == known


def test_lengths_with_fair_dice():
    exact = solve()
    assert exact.variance_throws == F(245672, 27225)
    assert (exact.median_throws, exact.mode_throws) == (2, 1)
    assert [round(float(exact.won_on(n)), 6) for n in (1, 2, 3)] == [0.222222, 0.07716, 0.055041]
    assert [round(float(exact.lost_on(n)), 6) for n in (1, 2, 3)] == [0.111111, 0.111111, 0.079733]
    assert [round(float(exact.at_least(n)), 6) for n in (1, 11, 21)] == [1, 0.034828, 0.001436]


def test_a_very_rare_point():
    exact = solve(RARE_POINT)
    assert float(exact.win) == pytest.approx(9.98003e-07, rel=1e-6)
    assert float(exact.at_least(10)) == pytest.approx(9.97995e-07, rel=1e-6)
    assert exact.mean_throws == 2


@settings(max_examples=30)
@given(any_dice, any_rules)
def test_icepool_agrees(dice, rules):
    first, second = (
        icepool.Die({face: int(weight) for face, weight in enumerate(die, 1) if weight})
        for die in (dice.first, dice.second)
    )
    won, lost, start = 100, -100, 0

    def step(state, total):
        if state == start:
            return (
                won if total in rules.first_wins else lost if total in rules.first_loses else total
            )
        if state in (won, lost):
            return state
        return won if total == state else lost if total in rules.point_loses else state

    exact = solve(dice, rules)
    begin = icepool.Die([start])
    assert exact.win == begin.map(step, first + second, repeat="inf").probability(won)
    assert exact.mean_throws == begin.mean_time_to_absorb(step, first + second)
    after_four = begin.map(step, first + second, repeat=4)
    assert sum(map(exact.won_on, range(1, 5))) == after_four.probability(won)
    assert sum(map(exact.lost_on, range(1, 5))) == after_four.probability(lost)
    assert exact.at_least(5) == 1 - after_four.probability(won) - after_four.probability(lost)


@given(any_dice, any_rules)
def test_the_parts_add_up(dice, rules):
    exact = solve(dice, rules)
    assert sum(exact.win_by_first_throw.values()) == exact.win
    chances = exact.length_chances(6)
    assert chances[3].tolist() == pytest.approx([exact.won_on(4), exact.lost_on(4)])
    assert chances[5].sum() == pytest.approx(exact.at_least(6))
    assert chances.sum(axis=0).tolist() == pytest.approx([exact.win, 1 - exact.win])


@settings(max_examples=30)
@given(any_rules)
def test_many_dice_at_once_get_their_exact_win_chances(rules):
    dice = (FAIR, FLATS, Dice([1, 2, 3, 4, 5, 6], throws_per_seven=9))
    rows = np.array([list(each.total_chances.values()) for each in dice], dtype=float)
    assert win_chances(rows, rules).tolist() == pytest.approx([solve(d, rules).win for d in dice])


def test_the_chance_from_a_point():
    assert [solve().win_from(point) for point in (None, 4, 6)] == [F(244, 495), F(1, 3), F(5, 11)]


def test_lengths_by_outcome_and_by_point():
    exact = solve()
    assert (exact.mean_throws_if_won, exact.mean_throws_if_lost) == (F(9858, 3355), F(52473, 13805))
    by_point = [exact.mean_throws_from(point) for point in (4, 9, 6, None)]
    assert by_point == [5, F(23, 5), F(47, 11), F(557, 165)]
    with pytest.raises(InputError, match="the point must be 4, 5"):
        exact.mean_throws_from(7)


@settings(max_examples=30)
@given(any_dice, any_rules)
def test_lengths_by_outcome_are_the_means_of_the_chances_by_length(dice, rules):
    exact = solve(dice, rules)
    chances = exact.length_chances(20_000)
    for found, column in zip(
        (exact.mean_throws_if_won, exact.mean_throws_if_lost), chances.T, strict=True
    ):
        if column.any():
            assert found == pytest.approx(np.average(np.arange(1, 20_001), weights=column))
        else:
            assert found is None


@pytest.mark.parametrize("point", [7, 2, 13, 4.5, "four", True, [4]])
def test_a_total_that_cannot_be_the_point_is_refused(point):
    with pytest.raises(InputError, match="the point must be 4, 5, 6, 8, 9 or 10, but it is"):
        solve().win_from(point)


def test_dice_that_set_no_point_say_so():
    with pytest.raises(InputError, match="none can be set"):
        solve(Dice([1, 0, 0, 0, 0, 0])).win_from(4)
