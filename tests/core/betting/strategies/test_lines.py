import pytest

from craps_core import InputError, Rules
from craps_core.betting.strategies import PRESETS, Line, Strategy, solve_strategy


@pytest.mark.parametrize(
    ("steps", "options", "message"),
    [
        ([], {}, "1 to 28 steps, but it has 0"),
        ([{"field": 1}] * 29, {}, "1 to 28 steps, but it has 29"),
        ([{"pass": 1}, {"dont-pass": 2}], {}, "Choose the same bet for every step"),
        ([{}], {}, "1 to 12 bets, but it has 0"),
        (["pass"], {}, "each bet its dollars"),
        ([{"place-7": 5}], {}, "such as pass.*place-7"),
        ([{"place-6": 0}], {}, "stake on Place 6"),
        ([{"place-6": 0.001}], {}, "whole cents"),
        ([{"pass": 5, "field": 5}], {}, "Pass must stand alone.*Give Field"),
        ([{"field": 5}, {"fire": 5}], {}, "Field and Fire cannot take turns"),
        ([{"pass": 5, "pass-odds-2x": 5}], {}, "Pass must stand alone"),
        ([{"come": 5}, {"come": 10}], {}, "Come takes one step"),
        ([{"all": 5}, {"all": 10}], {}, "All takes one step"),
        ([{"pass": 5}], {"when": "point"}, "Pass goes up on the come-out"),
        ([{"come": 5}], {"when": "come-out"}, "Come goes up while a point is on"),
        ([{"fire": 5}], {"when": "point"}, "Fire goes up for each new shooter"),
        ([{"small": 5}], {"at_end": "down"}, "Small goes up after every 7"),
        ([{"hard-8": 5}], {"when": "come-out"}, "Hard 8 is off on the come-out"),
        ([{"field": 5}], {"odds": "2x"}, "not behind Field"),
        ([{"pass-odds-1x": 5}], {"odds": "2x"}, "one size of odds.*1x and 2x"),
        ([{"pass": 5}], {"odds": "7x"}, "100x.*7x"),
        ([{"pass": 5}], {"most": 2}, "several bets up at once, not Pass"),
        ([{"come": 5}], {"most": 7}, "from 1 to 6"),
        ([{"lay-4": 5}], {"skip_point": True}, "skip the point, not Lay 4"),
        ([{"place-4": 5}], {"skip_point": "no"}, "True or False"),
        ([{"pass": 5}], {"on_win": "press"}, "after a win.*press"),
    ],
)
def test_a_contradiction_is_named(steps, options, message):
    with pytest.raises(InputError, match=message):
        Line(*steps, **options)


@pytest.mark.parametrize("lines", [[], [Line({"field": 1})] * 9, [{"pass": 1}], Line({"pass": 1})])
def test_a_strategy_needs_one_to_eight_lines(lines):
    with pytest.raises(InputError, match="A strategy"):
        Strategy(lines)


def test_odds_can_be_part_of_the_name():
    assert Line({"come-odds-2x": "$10"}) == Line({"come": 10}, odds="2x")


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_scales_with_its_unit_and_can_be_written_out(name):
    small, large = Strategy.named(name), Strategy.named(name, unit=25)
    cost = solve_strategy(small).loss_per_throw
    assert solve_strategy(large).loss_per_throw == pytest.approx(2.5 * cost)
    for line in (*large.lines, *Strategy.named(name, unit=0.01).lines):
        assert line == Line(*line.steps, **line.options) == eval(repr(line))


def test_presets_that_cannot_be_made():
    with pytest.raises(InputError, match="iron-cross"):
        Strategy.named("iron cross")
    with pytest.raises(InputError, match=r"Martingale.*\$31,250 at most"):
        Strategy.named("martingale", unit=31_251)


@pytest.mark.parametrize(
    ("line", "rules", "message"),
    [
        (Line({"dont-pass": 5}, odds="2x"), "crapless", "crapless table has no Don't pass bet"),
        (Line({"place-2": 5}), "casino", "casino table has no Place 2 bet"),
        (Line({"pass": 5}), "seven-eleven", "casino or crapless"),
        (Line({"come": 5}, most=4), "crapless", "2,500 different states"),
    ],
)
def test_a_line_that_the_table_cannot_take(line, rules, message):
    with pytest.raises(InputError, match=message):
        solve_strategy(Strategy([line]), rules=Rules.named(rules))
