"""What /rolls says about rolls. Entering and reading them is in test_roll_input.py."""

import re
from itertools import product

import numpy as np
import pytest
from scipy import stats

from craps_core import Dice, Rules, solve
from tests.ui.app import (
    charts,
    control,
    controls,
    downloaded,
    enter,
    figure,
    go_to,
    note,
    open_page,
    paragraphs,
    press,
    query,
    send,
    settings_line,
    text,
    tiles,
    unfold,
)

WAYS = np.array([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])
ALL_PAIRS = list(product(range(1, 7), repeat=2))
# Even faces, and 300 sevens in 2,100 rolls.
FEW_SEVENS = [pair for pair in ALL_PAIRS for _ in range(50 if sum(pair) == 7 else 60)]


def paste(rolls, settings=""):
    return enter(open_page("rolls", settings), "roll_text", rolls)


def written(pairs):
    return "\n".join(f"{a}-{b}" for a, b in pairs)


def count_sevens(sevens, throws):
    app = enter(enter(open_page("rolls"), "roll_way", "tally"), "tally_kind", "sevens")
    return send(app, ("tally_sevens", sevens), ("tally_throws", throws))


def verdict(app):
    return paragraphs(app, "answer", "markdown")[0].replace("*", "")


def test_it_starts_empty_and_the_example_is_marked():
    app = open_page("rolls")
    assert verdict(app).startswith("Enter rolls")
    [fair] = charts(app)
    assert (control(app, "roll_text")["value"], set(fair.data["rolls"])) == ("", {-1})
    assert fair.data["exact"].tolist() == pytest.approx([*[1 / 6] * 6, *WAYS / 36])
    enter(app, "roll_way", "example")
    assert verdict(app).startswith("A made-up example. There are signs of bias in die 2")
    assert "240 rolls" in verdict(app)


def test_a_tally_is_tested_and_can_be_used():
    app = paste("23, 12, 18, 23, 6, 18")
    assert verdict(app).startswith("There are signs of bias in the die")
    assert tiles(app) == [("The die", "Sign of bias", "Fair dice stray this far 2.2% of the time")]
    win = float(solve(Dice([23, 12, 18, 23, 6, 18])).win)
    assert f"Two dice like this one would win {win:.1%} of games" in text(app)
    assert "against 49.29% for fair dice" in text(app)
    assert not app.success
    assert query(press(app, "use_dice"))["die1"] == "23,12,18,23,6,18"
    assert app.success
    assert "dice weighted 23, 12, 18, 23, 6, 18" in text(go_to(app, "home"))
    assert control(go_to(app, "rolls"), "roll_text")["value"] == "23, 12, 18, 23, 6, 18"


@pytest.mark.parametrize(
    ("tally", "ending"),
    [
        ("40 40 40 40 40 40", r"240 rolls could miss a face .* often as 25\.\d% .* of 16\.7%\."),
        ("1000000000 " * 6, r"as often as 16\.6684% of the time, in place of 16\.6667%\."),
    ],
)
def test_even_counts_show_no_bias_and_say_what_could_hide(tally, ending):
    app = enter(open_page("rolls"), "roll_way", "tally")
    send(app, *((f"tally_die1_{face}", n) for face, n in enumerate(tally.split(), 1)))
    assert verdict(app).startswith("No sign of bias")
    assert re.search(f"{ending}$", verdict(app))
    assert figure(app, "The die") == "No sign"


def test_a_small_p_value_without_a_sign_gets_its_reason_in_the_verdict():
    first = np.repeat(range(1, 7), [23, 12, 18, 23, 6, 18])
    second = np.resize(range(1, 7), 100)
    said = verdict(paste(written(zip(first, second, strict=True))))
    assert said.startswith("No sign of bias in 100 rolls")
    assert "as far as die 1 did only 2.2% of the time. But 4 tests give luck 4 tries" in said
    assert "needs less than 1.25%" in said


def test_the_chart_and_the_table_hold_their_own_counts():
    pairs = ALL_PAIRS * 2 + [(1, 6)] * 20 + [(2, 6)] * 8
    app = unfold(paste(written(pairs)))
    faces = np.array(pairs).T
    counts = [np.bincount(die)[1:] for die in faces] + [np.bincount(faces.sum(axis=0))[2:]]
    fair = [[1 / 6] * 6] * 2 + [WAYS / 36]
    groups = dict(list(charts(app)[0].data.groupby("group", sort=False)))
    assert list(groups) == ["Die 1", "Die 2", "The totals"]
    for bars, seen, exact, lowest in zip(groups.values(), counts, fair, (1, 1, 2), strict=True):
        assert bars["label"].tolist() == [str(lowest + n) for n in range(len(seen))]
        assert bars["value"].tolist() == pytest.approx(seen / 100)
        assert bars["exact"].tolist() == pytest.approx(exact)
        ends = [stats.binomtest(n, 100).proportion_ci(method="wilson").high for n in seen]
        assert bars["high"].tolist() == pytest.approx(ends)
        is_biased = stats.chisquare(seen, np.multiply(exact, 100)).pvalue < 0.05 / 4
        assert set(bars["is_suspect"]) == {is_biased}
    assert note(app, "The sevens").startswith("32 thrown, 16.7 expected")
    table = downloaded(app, "rolls")
    assert table["Rolls"].tolist() == [*np.concatenate(counts), 32]
    assert table["Observed"].tolist() == pytest.approx(table["Rolls"] / 100)
    assert table["Fair dice, exact"].tolist() == pytest.approx([*np.concatenate(fair), 1 / 6])
    assert "by luck" not in text(app)


def test_the_settings_name_only_what_is_used():
    app = unfold(paste(written(ALL_PAIRS), "rules=crapless&die1=2,1,1,1,1,2&games=777&seed=5"))
    assert settings_line(app) == "crapless rules"
    assert downloaded(app, "rolls")["Settings"][0].startswith("Read 36 rolls of two dice")


def test_totals_make_games_but_no_weights():
    app = unfold(paste("7 2 4 11 4 8 7 9 5 9 11 10"))
    assert "6 games: 4 won and 2 lost" in text(app)
    assert "unfinished after 1 throw, with a point of 10" in text(app)
    assert "Totals alone do not determine" in text(app)
    assert "could miss even a shooter who never throws a 7" in verdict(app)
    assert "use_dice" not in controls(app)
    assert [figure(app, name) for name in ("Share won", "Mean throws")] == ["67%", "1.83"]
    assert (figure(app, "Fair dice would win"), figure(app, "Fair dice would take")) == (
        "49.29%",
        "3.38",
    )
    assert note(app, "Mean throws").startswith("No range: too few games")
    lengths = charts(app)[-1].data[:3]
    assert (6 * lengths[["won", "lost"]].values).round().tolist() == [[2, 1], [0, 1], [2, 0]]
    assert lengths["exact"][0] == pytest.approx(1 / 3)


def test_the_rules_in_force_decide_the_games_and_the_win_chance():
    pairs = np.random.default_rng(1).permutation(ALL_PAIRS * 30)
    rules = "rules=custom&first_wins=2,12&first_loses=5&point_loses=6,8"
    app, exact = unfold(paste(written(pairs), rules)), solve(rules=Rules({2, 12}, {5}, {6, 8}))
    win = re.search(
        r"as counted would win (.*?)% of games \(likely range (.*?)% to (.*?)%", text(app)
    )
    value, low, high = map(float, win.groups())
    assert low < value == round(100 * float(exact.win), 1) < high < low + 5
    assert figure(app, "Fair dice would take") == f"{float(exact.mean_throws):.2f}"
    assert note(app, "Mean throws").startswith("Likely range")
    assert "4 games: 1 won and 3 lost" in text(enter(app, "roll_text", "7 11 6 5 12 9 7 8"))


def test_even_faces_with_few_sevens_are_caught_and_carried_into_dice_control():
    app = paste(written(FEW_SEVENS))
    assert verdict(app).startswith("There are signs of bias in the sevens:")
    assert note(app, "The sevens").endswith("this far 0.3% of the time")
    assert "Dice weighted as counted, with one 7 in 7 throws, would win 50.9%" in text(app)
    link = query(press(app, "use_dice"))
    assert (link["die1"], link["srr"]) == ("350,350,350,350,350,350", "7")
    assert "needs about 2,649, as it gets several tests. This log has 2,100." in text(unfold(app))
    assert "srr" not in query(press(enter(app, "roll_text", written(ALL_PAIRS)), "use_dice"))


def test_bare_counts_of_sevens():
    app = count_sevens(74, 500)
    assert verdict(app).startswith("No sign of bias in 500 rolls")
    assert "could miss a 7 that comes up as seldom as 12.1% of the time" in verdict(app)
    assert note(app, "The sevens").endswith("this far 28.0% of the time")
    assert charts(app)[0].data[["label", "value"]].values.tolist() == [["7", 74 / 500]]
    win = float(solve(Dice(throws_per_seven="6.7568")).win)
    assert f"fair dice and one 7 in 6.7568 throws would win {win:.1%}" in text(app)
    assert query(press(app, "use_sevens"))["srr"] == "6.7568"


@pytest.mark.parametrize(
    ("sevens", "throws", "expected"),
    [
        (0, 100, "too few sevens to give a rate"),
        (9, 9, "a 7 on every throw would win 100%"),
        (10, 9, "cannot be 10 sevens in 9 throws"),
    ],
)
def test_counts_of_sevens_at_the_edges(sevens, throws, expected):
    assert expected in text(count_sevens(sevens, throws))


def test_the_throws_that_a_claim_needs():
    app = unfold(open_page("rolls"))
    assert "Telling 1 in 7 from 1 in 6 takes about 1,854 throws" in text(app)
    assert "1 in 6.5 from 1 in 6 takes about 6,506" in text(enter(app, "sevens_claim", "6.5"))
    assert "nothing to show" in text(enter(app, "sevens_claim", "6"))
