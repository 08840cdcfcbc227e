"""The three steps, and the reason in words, against sums written out here."""

import re
from fractions import Fraction as F

import pytest
from hypothesis import example, given, settings

from craps_core import Dice, Rules, solve
from craps_core.loading.shift import Shift
from craps_ui.views.compare.why import reason
from tests.core.reference import CASINO, FAIR, FLATS, SEVEN_ELEVEN, any_dice, any_rules

CLAIM = re.compile(
    r"(That outweighs what (?:helps|hurts): )?"
    r"(?:([Mm]ore|[Ff]ewer) first throws (win|lose)|[Pp]oints are (easier|harder) to make), "
    r"(mainly )?because ([^.;]+)(?:\. ?|; and )"
)


def said(dice, rules=CASINO):
    fair, loaded = solve(FAIR, rules), solve(dice, rules)
    return reason(Shift.between(fair, loaded), fair, loaded)


@pytest.mark.parametrize(
    ("dice", "rules", "chances", "changes"),
    [
        (FLATS, CASINO, (F(1, 4), F(3, 16), F(977, 2907)), (0.016498, -0.031019, -0.039361)),
        (
            Dice([1, 1, 1, 1, 2, 1]),
            CASINO,
            (F(12, 49), F(4, 49), F(15971, 38115)),
            (0.013468, 0.011970, 0.008729),
        ),
        (FLATS, SEVEN_ELEVEN, (F(1, 4), 0, F(20446, 79695)), (0.019076, 0, -0.042534)),
    ],
)
def test_the_steps(dice, rules, chances, changes):
    shift = Shift.between(solve(FAIR, rules), solve(dice, rules))
    assert tuple(step.loaded for step in shift) == chances
    assert [step.change for step in shift] == pytest.approx(changes, abs=1e-6)


def test_the_reason_for_one_and_six():
    assert said(FLATS) == (
        "Points are harder to make, mainly because 7 comes up more often while 6 and 8 come up "
        "less often. More first throws lose, mainly because 2 and 12 come up more often. That "
        "outweighs what helps: more first throws win, mainly because 7 comes up more often."
    )


def share_made(rules, as_point, as_loser):
    """The chance of making a point. A total has one chance as the point, and one as a loser."""
    points = [t for t in range(2, 13) if t not in rules.first_wins | rules.first_loses]
    losing = {t: sum(as_loser[each] for each in rules.point_loses - {t}) for t in points}
    made = sum(as_point[t] ** 2 / (as_point[t] + losing[t]) for t in points if as_point[t])
    return made and made / sum(as_point[t] for t in points)


def sign(number):
    return (number > 0) - (number < 0)


def helps_points(total, rules, old, new):
    """The ways in which this total's new chance alone moves the chance of making a point."""
    alone = old | {total: new[total]}
    as_loser = share_made(rules, old, alone) - share_made(rules, old, old)
    as_point = share_made(rules, alone, new) - share_made(rules, old, new)
    return {sign(as_loser), sign(as_point)}


@settings(max_examples=120, derandomize=True, deadline=None)
@given(any_dice, any_rules)
@example(Dice([1, 0, 0, 0, 0, 0]), CASINO)
@example(Dice(throws_per_seven=1), CASINO)
@example(Dice(throws_per_seven=7), CASINO)
@example(FLATS, Rules({2, 4, 6, 8, 10, 12}, {3, 5, 7, 9, 11}, {7}))
@example(Dice([2, 1, 1, 1, 1, 1]), Rules({2, 4, 6, 8, 10, 12}, {3, 5, 7, 9, 11}, {7}))
@example(FLATS, Rules(set(), set(), set()))
def test_the_reason_is_true_for_any_dice_and_rules(dice, rules):
    old, new = dict(FAIR.total_chances), dict(dice.total_chances)
    roles = {"win": rules.first_wins, "lose": rules.first_loses}
    a, b, new_a, new_b = (sum(each[t] for t in roles[r]) for each in (old, new) for r in roles)
    m, new_m = share_made(rules, old, old), share_made(rules, new, new)
    ways = [(a, b, m), (new_a, b, m), (new_a, new_b, m), (new_a, new_b, new_m)]
    stops = [a + (1 - a - b) * m for a, b, m in ways]
    steps = {name: stops[n + 1] - stops[n] for n, name in enumerate(("win", "lose", ""))}
    fair, loaded = solve(FAIR, rules), solve(dice, rules)
    assert (stops[0], stops[3]) == (fair.win, loaded.win)
    assert [step.change for step in Shift.between(fair, loaded)] == list(steps.values())

    words, gap, is_outweighed = said(dice, rules), loaded.win - fair.win, False
    claims = CLAIM.findall(words)
    assert sorted(claim[2] for claim in claims) == sorted(name for name in steps if steps[name])
    rest = "" if gap else "These changes cancel exactly." if claims else words
    assert CLAIM.sub("", words) == rest
    for turn, more, role, easier, mainly, causes in claims:
        is_outweighed |= bool(turn)
        assert is_outweighed == (steps[role] * gap < 0)
        assert not turn or ("helps" in turn) == (steps[role] > 0)
        named = {
            int(total): 1 if "more" in part else -1
            for part in causes.split(" while ")
            for total in re.findall(r"\d+", part)
        }
        assert named
        assert named == {total: sign(new[total] - old[total]) for total in named}
        if role:
            way = 1 if more.lower() == "more" else -1
            rises = {t: way * (new[t] - old[t]) for t in roles[role]}
            pushing = {t: rise for t, rise in rises.items() if rise > 0}
            assert sum(rises.values()) > 0
            assert sum(pushing[total] for total in named) > sum(pushing.values()) / 2
            assert bool(mainly) == (set(named) != set(pushing))
        else:
            way = 1 if easier == "easier" else -1
            assert sign(new_m - m) == way
            assert all(way in helps_points(total, rules, old, new) for total in named)
