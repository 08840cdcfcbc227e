"""Both sides of every verdict on the first three pages, and their edges."""

from fractions import Fraction as F

import pytest

from craps_core import Dice, Rules, simulate, solve
from tests.ui.app import downloaded, figure, open_page, text, unfold

WIN = F(244, 495)
SKEWED = "die1=1000,30,3,1,1,1&games=100"
NEVER_WINS = "die1=1,0,0,0,0,0"
NO_RANGE = "No honest range: rare events carry this figure"


def check(route, settings, says, never=()):
    said = text(unfold(open_page(route, settings)))
    assert [words for words in says if words not in said] == []
    assert [words for words in never if words in said] == []


@pytest.mark.parametrize(
    ("settings", "says", "never"),
    [
        (
            "games=1000",
            [
                "With fair dice, about 1 game in 21 takes 10 or more",
                "The house (the casino) is ahead: the player wins 49.29% of games.",
                "How much rarer",
                "Long games go worse for the player",
                "is 39.39% in games of 10 or more throws, and 49.79% in shorter",
                "(the seven-out). A game averages 3.38 throws and a hand 8.53",
                "Shading marks 20 or more throws",
                "Most common length: 1\nExact: 1",
            ],
            [NO_RANGE],
        ),
        (
            "games=1000&scale=log&tail=2&hand=154",
            ["about 67 games in 100 take 2 or more", "About 1 hand in 5.59 billion lasts 154"],
            ["Switch on the log", "Shading marks 154"],
        ),
        (
            "games=1000&hand=3&rules=seven-eleven",
            ["About 83 hands in 100 last 3 throws"],
            ["seven-out"],
        ),
        (f"{SKEWED}&tail=75", [NO_RANGE], ["2.00 to 2.00", "marks 75"]),
        ("games=1000&die1=1,1,1,0,0,0", ["Long games go better", "a hand never ends"], []),
        (
            f"games=1000&{NEVER_WINS}",
            [
                "0, no game takes 10",
                "no game takes 10 or more throws.",
                "Every result was the same",
            ],
            [],
        ),
        (
            "games=1000&rules=custom&first_loses=none&point_loses=none",
            ["Length makes no visible difference"],
            [],
        ),
    ],
)
def test_what_lengths_says(settings, says, never):
    check("lengths", settings, says, never)


def test_the_figures_of_lengths():
    app, run = (
        open_page("lengths", "games=500&die1=1,1,1,0,0,0"),
        simulate(Dice([1, 1, 1, 0, 0, 0]), games=500),
    )
    assert figure(app, "Mean throws") == f"{run.mean_throws.value:.2f}"
    assert figure(app, "10 or more throws") == f"{run.at_least(10).value:.1%}"
    assert figure(app, "Median throws") == str(run.median_throws)
    assert figure(unfold(app), "Most common length") == str(run.mode_throws)
    assert figure(app, "Longest game") == str(run.longest)
    by_throw = downloaded(unfold(app), "lengths").iloc[0]
    assert (by_throw["Won"], by_throw["Lost"]) == run.lengths[0]
    won, lost = run.lengths[0]
    shares = downloaded(app, "share-won").iloc[0]
    assert list(shares[["Won", "Lost", "Simulated win", "Exact win"]]) == [won, lost, 0, 0]
    assert (by_throw["Won, exact average"], round(by_throw["Lost, exact average"])) == (0, 167)


@pytest.mark.parametrize(
    ("route", "setting", "words"),
    [("lengths", "hand=20", "The shooter keeps"), ("accuracy", "power=80", "called its power")],
)
def test_a_fold_starts_open_when_the_link_sets_it(route, setting, words):
    assert [words in text(open_page(route, each)) for each in ("", setting)] == [False, True]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("", "is more than luck explains"),
        ("games=100&die1=1,2,1,1,2,1", "cannot be told from luck"),
    ],
)
def test_compares_verdict(settings, words):
    assert words in text(open_page("compare", settings))


def test_compares_table_holds_each_dices_own_figures():
    rows = downloaded(open_page("compare", "games=1000"), "fair-vs-loaded").set_index("Figure")
    fair, loaded = simulate(games=1000), simulate(Dice([2, 1, 1, 1, 1, 2]), games=1000)
    for name, known in {
        "Win chance, simulated": [fair.win.value, loaded.win.value],
        "Win chance, exact": [244 / 495, 2269 / 5168],
        "Mean throws, exact": [557 / 165, 2899 / 969],
        "Total throws, simulated": [fair.total_throws, loaded.total_throws],
        "10 or more throws, exact": [0.048159, 0.039640],
    }.items():
        assert list(rows.loc[name, ["Fair", "Loaded"]]) == pytest.approx(known, abs=1e-6)


@pytest.mark.parametrize("route", ["home", "compare"])
def test_no_range_for_a_mean_that_rare_games_carry(route):
    app = unfold(open_page(route, SKEWED))
    assert "no range: rare events carry it" in text(app)
    if route == "home":
        rows = downloaded(app, "figures").set_index("Figure")
        assert rows.loc["Total throws", ["Simulated low", "Simulated high"]].isna().all()


def test_the_first_pages_tables_and_files():
    app, run = unfold(open_page("home", "games=1500")), simulate(games=1500)
    rows = downloaded(app, "figures").set_index("Figure")
    assert list(rows.loc[["Wins", "Losses"], "Simulated"]) == [run.wins, run.losses]
    assert rows.loc["Wins", "Exact"] == pytest.approx(1500 * 244 / 495)
    assert rows.loc["Total throws", "Simulated low"] == pytest.approx(run.mean_throws.low * 1500)
    four = downloaded(app, "first-throws").set_index("First throw").loc[4]
    won, lost = run.by_point[4]
    assert list(four[["Won", "Lost", "Simulated win", "Exact win"]]) == pytest.approx(
        [won, lost, won / (won + lost), 1 / 3]
    )
    throws, first = downloaded(app, "throws"), simulate(games=1000)
    assert (len(throws), (throws["Outcome"] == "won").sum()) == (first.total_throws, first.wins)
    assert (throws["Die 1"] + throws["Die 2"] == throws["Total"]).all()
    assert (throws["Point"].isna() == (throws["Throw"] == 1)).all()


def test_the_sum_for_fair_casino_dice():
    said = text(unfold(open_page("home", "games=10")))
    for row in ("2 (loses),1/36,0%,0%", "4 (point),3/36,3/9,1/36 = 2.78%", "6/36,100%,1/6"):
        assert row in said
    assert "The exact win chance is 244/495 = 49.29%." in said


def test_the_sum_follows_the_dice_and_rules():
    app = unfold(open_page("home", "games=10&rules=seven-eleven&die1=3246,3449,2897,0,0,17"))
    *rows, total = downloaded(app, "win-sum").to_dict("records")
    win = float(solve(Dice([3246, 3449, 2897, 0, 0, 17]), Rules.named("seven-eleven")).win)
    assert [row["First throw"] for row in rows[-3:]] == ["8 (point)", "9 (point)", "12 (point)"]
    assert sum(row["Chance"] * row["Then wins"] for row in rows) == pytest.approx(win)
    assert total["Chance × then wins"] == pytest.approx(win)
    assert "games" not in rows[0]["Settings"]
