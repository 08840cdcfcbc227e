from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from craps_core import Dice, InputError, Rules, best_dice, solve
from craps_core.solver import win_chances
from tests.core.reference import CASINO, any_die, any_rules


@pytest.mark.parametrize(
    ("limit", "beside", "most", "least"),
    [
        (1.5, None, 0.521951, 0.460072),
        (2, None, 0.548871, 0.435475),
        (2, [1] * 6, 0.518674, 0.468355),
        (1, None, 0.492929, 0.492929),
        (None, None, 1, 0),
    ],
)
def test_reference_chances(limit, beside, most, least):
    found = (best_dice(limit, CASINO, goal, beside=beside) for goal in ("most", "least"))
    assert [round(float(solve(dice).win), 6) for dice in found] == [most, least]


def test_the_answer_need_not_be_a_corner_and_is_always_the_same():
    assert best_dice(2) == best_dice("2") == Dice([1, 1, 1, 2, 2, "1.943"])
    assert best_dice(2, goal="least", beside=[1] * 6) == Dice([1] * 6, [2, 2, 1, 1, 1, "1.216"])


@settings(max_examples=30)
@given(
    st.sampled_from([1.25, 3, 50, None]), any_rules, st.none() | any_die, st.sampled_from([1, -1])
)
def test_no_corner_and_no_random_die_does_better(limit, rules, beside, sign):
    found = best_dice(limit, rules, "most" if sign > 0 else "least", beside=beside)
    assert found.first == (tuple(beside) if beside else found.second)
    assert limit is None or 1 <= min(found.second) <= max(found.second) <= limit
    shares = np.r_[
        list(product((0, 1), repeat=6)), np.random.default_rng(1).beta(0.3, 0.3, (3000, 6))
    ]
    rivals = 1 + ((limit or 10**6) - 1) * shares
    rows = np.array([np.convolve(beside or die, die) for die in rivals]) + 1e-30
    wins = win_chances(rows / rows.sum(axis=1, keepdims=True), rules)
    assert sign * solve(found, rules).win >= (sign * wins).max() - 1e-7


@pytest.mark.parametrize(
    ("limit", "rules", "goal", "lesser_peak", "better"),
    [
        (
            10,
            Rules({6, 7, 9, 11}, {2}, {8}),
            "most",
            [1, 1, 1, 1.388, 10, 10],
            [1, 1, 10, 10, 3, 1],
        ),
        (
            3,
            Rules({2, 4, 5, 10}, (), {6, 8, 12}),
            "least",
            [1, 1, 3, 1, 2, 3],
            [1, 1.3, 1, 1, 1.4, 3],
        ),
    ],
)
def test_the_search_goes_beyond_the_peak_nearest_to_its_best_start(
    limit, rules, goal, lesser_peak, better
):
    pairs = Dice(lesser_peak), Dice(better), best_dice(limit, rules, goal)
    wins = [solve(dice, rules).win for dice in pairs]
    assert wins == sorted(wins, reverse=goal == "least")


def test_fair_dice_will_do_where_no_dice_change_anything():
    for rules in (Rules(range(2, 13), (), ()), Rules((), range(2, 13), ())):
        assert best_dice(3, rules).is_fair


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"limit": limit}, "The limit must") for limit in (0.5, "nan", 1e10, True, [2])]
    + [
        ({"goal": "best"}, "most, least"),
        ({"rules": Dice()}, "given as Rules"),
        ({"beside": [0] * 6}, "All six weights are 0"),
        ({"beside": Dice()}, "list of six weights"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        best_dice(**{"limit": 2} | arguments)
