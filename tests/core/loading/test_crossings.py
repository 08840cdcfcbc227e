from contextlib import suppress
from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from craps_core import Dice, InputError, Rules, break_even, solve
from craps_core.loading.crossings import turning_points
from craps_core.loading.curves import along
from craps_core.loading.levers import WHICH_DICE, DiceControl, FaceWeight
from craps_core.loading.roots import roots_between
from craps_core.loading.survey import Measure, survey
from tests.core.reference import CASINO, FAIR, any_die, any_rules

HALF = F(1, 2)
any_faces = st.frozensets(st.integers(1, 6), min_size=1, max_size=3)
plausible_rules = st.sampled_from([CASINO, Rules.named("crapless")]) | any_rules


@st.composite
def games_to_load(draw):
    """Dice, with or without control, and the faces and die to load."""
    first, rate = draw(any_die), draw(st.sampled_from([None, None, 1, 5, F(13, 2)]))
    try:
        dice = Dice(first, draw(st.none() | any_die), throws_per_seven=rate)
    except InputError:
        assume(False)
    return dice, draw(any_faces), draw(st.sampled_from(WHICH_DICE))


def loaded(dice, faces, die, weight):
    pair = [list(dice.first), list(dice.second)]
    for weights, name in zip(pair, ("first", "second"), strict=True):
        for face in faces if die in (name, "both") else ():
            weights[face - 1] = F(weight).limit_denominator(10**18)
    return Dice(*pair, throws_per_seven=dice.throws_per_seven)


@pytest.mark.parametrize(
    ("faces", "both", "one"),
    [
        ({1}, [0.877986], [0.762801]),
        ({2}, [0.675330, 3.333604], [0.344760]),
        ({4}, [1.367602], [1.821989]),
        ({5}, [1.190302], [1.384574]),
        ({6}, [], [4.033821]),
        ({1, 6}, [0.872610], [0.773249]),
        ({3, 4}, [1.246014], [1.435664]),
    ],
)
def test_reference_weights(faces, both, one):
    for die, known in (("both", both), ("first", one), ("second", one)):
        assert [round(weight, 6) for weight in break_even(faces, die=die)] == known


def test_dice_control_turns_the_game_twice():
    turns = turning_points(DiceControl(FAIR), CASINO, 100).at
    assert [round(throws, 6) for throws in turns] == [2.843243, 6.458153]


@settings(max_examples=60)
@given(games_to_load(), plausible_rules)
def test_against_solving_every_weight_on_a_grid(game, rules):
    dice, faces, die = game

    def lead(weight):
        return solve(loaded(dice, faces, die, weight), rules).win - HALF

    grid = {weight: lead(weight) for weight in np.geomspace(1e-3, 100, 30).round(4).tolist()}
    assume(any(grid.values()))
    found = break_even(faces, dice, rules, die)
    assert list(found) == sorted(set(found))
    assert all(abs(lead(weight)) < 1e-14 for weight in found)
    turns = turning_points(FaceWeight(dice, faces, die).levelled(), rules, 100).at
    assert set(turns) <= set(found)
    for (start, before), (end, after) in pairwise(each for each in grid.items() if each[1]):
        assert sum(start < turn < end for turn in turns) % 2 == (before * after < 0)


@settings(max_examples=40)
@given(games_to_load(), any_rules, st.booleans())
def test_curves_pass_through_the_solvers_answers(game, rules, controlling):
    lever = DiceControl(game[0]) if controlling else FaceWeight(*game).levelled()
    values, solved = [lever.least, 1.5, 7], {}
    for value in values:
        with suppress(InputError):
            dice = lever.dice_at(value)
            assert controlling or dice == loaded(*game, value)
            solved[value] = solve(dice, rules)
    places, games = along(lever, rules, values)
    assert places.tolist() == list(solved)
    found = np.transpose([games.win, games.mean_throws, games.at_least(1), games.at_least(6)])
    known = [[e.win, e.mean_throws, e.at_least(1), e.at_least(6)] for e in solved.values()]
    assert found.ravel() == pytest.approx(np.array(known, dtype=float).ravel())


def test_roots_that_floating_point_cannot_part_and_one_that_only_touches():
    close = np.convolve(np.array([-(10**12), 10**12], object), [-(10**12) - 1, 10**12])
    assert list(roots_between(list(close), 0, 100)) == [1, 1 + 1e-12]
    assert list(roots_between([1, -6, 9], 0, 100)) == [pytest.approx(1 / 3, rel=1e-15)]
    assert list(roots_between([2500, -100, 1], 0, 100)) == [50]


def test_the_ends_count_and_tiny_weights_are_found():
    coin, ones = Rules({2}, range(3, 13), ()), [1, 0, 0, 0, 0, 0]
    for other, weight in ((100, 100), (101, None), ("1e-20", 1e-20)):
        found = break_even({1}, Dice([1, other, 0, 0, 0, 0], ones), coin, "first")
        assert found == (pytest.approx((weight,), rel=1e-15, abs=0) if weight else ())
    assert break_even({3}, Dice([1, 1, 1, 0, 0, 0], ones), coin, "first") == (0,)


def test_a_curve_that_touches_a_half_breaks_even_but_does_not_turn():
    one_of_each, dice = Rules({3}, {2, 4}, ()), Dice([2, 1, 0, 0, 0, 0])
    assert break_even({2}, dice, one_of_each) == pytest.approx((2,))
    assert turning_points(FaceWeight(dice, frozenset({2})), one_of_each, 100).at == ()


@pytest.mark.parametrize("rules", [Rules(range(2, 13), (), ()), Rules((), range(2, 13), ())])
def test_a_game_that_cannot_be_lost_or_won_never_breaks_even(rules):
    assert break_even({5}, rules=rules) == ()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((5,), "must be a set"),
        (("16",), "must be a set"),
        ((set(),), "at least one face"),
        (({7},), "A face must be a whole number from 1 to 6"),
        (({5}, [1] * 6), "given as Dice"),
        (({5}, FAIR, "casino"), "given as Rules"),
        (({5}, FAIR, CASINO, 1), "both, first, second"),
        (({5}, FAIR, Rules(range(2, 13, 2), range(3, 13, 2), ()), "first"), "at every weight"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        break_even(*arguments)


@settings(max_examples=40)
@given(games_to_load(), plausible_rules)
def test_a_survey_knows_who_is_ahead_and_what_doubling_does(game, rules):
    dice, faces, die = game
    (curve,) = survey([FaceWeight(dice, faces, die)], rules, Measure()).curves
    for at, win in curve.points.items():
        if abs(win - 0.5) > 0.005:  # The turns are rounded.
            later_turns = sum(turn > at for turn in curve.turns.at)
            assert np.sign(win - 0.5) == curve.turns.last_lead * (-1) ** later_turns
    pair = [list(dice.first), list(dice.second)]
    for index in {"both": (0, 1), "first": (0,), "second": (1,)}[die]:
        pair[index] = [w * (1 + (face in faces)) for face, w in enumerate(pair[index], start=1)]
    doubled = Dice(*pair, throws_per_seven=dice.throws_per_seven)
    assert curve.pulled == pytest.approx(float(solve(doubled, rules).win))


@settings(max_examples=40)
@given(games_to_load(), plausible_rules)
def test_a_curve_passes_through_the_dice_as_they_are_and_as_a_tap_makes_them(game, rules):
    lever = FaceWeight(*game)
    (curve,) = survey([lever], rules, Measure()).curves
    assert curve.points[float(lever.present)] == pytest.approx(float(solve(game[0], rules).win))
    at, win = [*curve.points.items()][-1]
    assert float(solve(lever.dice_at(at), rules).win) == pytest.approx(win, abs=1e-5)


def test_faces_that_share_a_curve_are_known():
    levers = [FaceWeight(FAIR, frozenset({face})) for face in range(1, 7)]
    groups = survey(levers, CASINO, Measure()).distinct
    faces = [[min(curve.lever.faces) for curve in group] for group in groups]
    assert faces == [[1], [2], [3, 4], [5], [6]]
