import re
from fractions import Fraction as F
from statistics import NormalDist

import numpy as np
import pytest
from scipy import stats

from craps_core import simulate
from craps_core.inference.accuracy import repeat
from tests.core.reference import CASINO, FAIR
from tests.ui.app import charts, downloaded, figure, note, open_page, press, query, text, unfold

approx = pytest.approx
WIN = F(244, 495)
NEVER_WINS = "die1=1,0,0,0,0,0"


@pytest.mark.parametrize(
    ("settings", "says", "never"),
    [
        (
            "games=10000&repeats=100",
            [
                "With fair dice, a run of 10,000 games gives a win rate within 1% of the exact "
                "49.29% (48.80% to 49.79%) 67.8% of the time. To do so 95% of the time takes "
                "39,517 games. Being within 1 percentage point either way is another aim, which "
                "takes 9,602 games.",
                "1.959964² × 0.492929 × 0.507071 / 0.00492929² gives 39,517 games",
                "Exact: 7.7",
                "Player ahead by luck",
                "Exact: 0.5 percentage points",
                "The 95% range of each run",
                "To detect the house edge: 39,247 games",
                "Telling 49.29% from 50.00%",
                "To tell these dice from fair, in one run: Never",
            ],
            ["rough guide", "fits poorly", "Dots fall", "None can miss", "above the limit"],
        ),
        (
            "error_kind=absolute&die1=1,2,3,4,5,6&repeats=10",
            [
                "rate within 1 percentage point either way (58.00% to 60.00%) practically always",
                "To detect the player's edge",
                "59.00% from 49.29%",
            ],
            ["ahead by luck"],
        ),
        (
            "error_kind=absolute&error=0.1&repeats=1",
            ["960,173 games", "(49.19% to 49.39%)", "None in one run"],
            [],
        ),
        (
            "error=0.00001&die1=1.0001,1,1,1,1,1&repeats=10",
            ["above the limit", "Telling 49.292% from 49.293%"],
            ["meets the target with"],
        ),
        (
            "die1=2,1,1,1,1,2&repeats=10",
            [
                "With dice weighted 2, 1, 1, 1, 1, 2, a run of 100,000 games",
                "in one run: 673 games",
                "in two runs: 1,345 games each",
            ],
            [],
        ),
        (
            "error=50&games=10&repeats=10",
            ["only a rough guide", "fits poorly"],
            [],
        ),
        (
            f"{NEVER_WINS}&repeats=10",
            [
                "does not exist",
                "None can miss",
                "nothing divides by 0",
                "Rough, with so few games",
            ],
            ["the target", "buys one more digit"],
        ),
        (
            "die1=0,0,1,0,0,0&repeats=10",
            ["a single game gives the exact value", "That gives 0", "Your own run, on target"],
            [],
        ),
        (
            "measure=tail&tail=40&games=1000000000&repeats=10",
            [
                "share of games with 40 or more throws within 1%",
                "Dots fall below",
            ],
            ["Player ahead"],
        ),
    ],
)
def test_what_accuracy_says(settings, says, never):
    said = text(unfold(open_page("accuracy", settings)))
    assert [words for words in says if words not in said] == []
    assert [words for words in never if words in said] == []


def test_the_run_meets_or_misses_the_target():
    off = float(abs(F(simulate(games=1000).wins, 1000) / WIN - 1)) * 100
    for error, verdict in ((off + 0.001, "on"), (off - 0.001, "off")):
        said = text(open_page("accuracy", f"games=1000&error={error:.4f}"))
        assert f"Your own run, {verdict} target" in said


def test_every_repeat_is_counted():
    app = open_page("accuracy", "games=10000&repeats=1000")
    repeats = repeat(FAIR, CASINO, 10_000, 1, 1000)
    misses = sum(not each.covers(WIN) for each in repeats.intervals(0.95))
    met = sum(4880 <= hits <= 4978 for hits in repeats.hits)
    assert f"{misses} of 1,000 ranges missed the exact value" in text(app)
    assert 30 < misses < 70
    assert figure(app, f"{met} of 1,000 met the target") == f"{met / 1000:.1%}"
    assert (
        figure(app, "Player ahead by luck") == f"{sum(h > 5000 for h in repeats.hits) / 1000:.1%}"
    )
    assert re.search(r"exact chance of a miss is (4\.9|5\.0|5\.1)%", text(app))
    assert float(figure(app, "Spread of the runs")) == approx(np.std(repeats.hits) / 100, abs=1e-3)
    assert "range of each of the first 100 runs" in text(app)
    runs = stats.binom(10_000, float(WIN))
    assert f"Exact: {runs.cdf(4978) - runs.cdf(4879):.2%}" in text(app)
    first, known = downloaded(unfold(app), "repeats").iloc[0], repeats.intervals(0.95)[0]
    assert list(first[["Simulated", "From", "To", "Exact"]]) == pytest.approx(
        [known.value, known.low, known.high, float(WIN)]
    )


def test_the_run_is_judged_on_the_figure_that_was_chosen():
    share = simulate(games=1000).at_least(10).value
    app = open_page("accuracy", "games=1000&measure=tail&error=50")
    assert figure(app, "Your own run, on target") == f"{share:.1%}"
    assert "Exact: 4.82%" in note(app, "Your own run, on target")


def test_the_games_needed_can_be_run():
    app = press(open_page("accuracy"), "run_needed")
    assert query(app)["games"] == "39517"
    assert charts(app)[0].data["size"][0].startswith("1,000 runs of\n39,517 games")
    assert re.search(r"a run of 39,517 games gives .* 95.0% of the time\. To do so", text(app))


def test_a_result_is_checked_here_only_for_a_link_that_carries_one():
    assert "Check my result" in text(open_page("accuracy", "my_wins=4810"))
    assert "Check my result" not in text(open_page("accuracy"))


def parts(settings):
    return dict(list(charts(open_page("accuracy", settings))[0].data.groupby("part")))


def test_the_page_leads_with_the_repeats_under_their_normal_curve():
    drawn, shares = parts("games=2000"), repeat(FAIR, CASINO, 2000, 1, 1000).shares
    bars, curve, met, exact = (drawn[name] for name in ("bar", "curve", "met", "exact"))
    edges, win = sorted({*bars["start"], *bars["end"]}), float(WIN)
    assert list(bars["runs"]) == [runs for runs in np.histogram(shares, edges)[0] if runs]
    bell = NormalDist(win, (win * (1 - win) / 2000) ** 0.5)
    heights = [1000 * (edges[1] - edges[0]) * bell.pdf(at) for at in curve["start"]]
    assert list(curve["runs"]) == approx(heights)
    assert list(drawn["target"].iloc[0][["start", "end"]]) == approx([0.99 * win, 1.01 * win])
    assert met["start"].min() == approx(975.5 / 2000)
    assert exact["first"].item() <= edges[0] < edges[-1] <= exact["last"].item()


@pytest.mark.parametrize("games", [100, 2000, 100_000])
def test_the_bars_on_target_are_as_high_as_the_runs_that_met_it(games):
    hits = repeat(FAIR, CASINO, games, 1, 1000).hits
    met = sum(abs(F(each, games) / WIN - 1) <= F(1, 100) for each in hits)
    assert parts(f"games={games}")["met"]["runs"].sum() == met


def test_no_bar_counts_as_on_target_if_no_run_can_be():
    assert "met" not in parts("games=10")


def test_the_scale_holds_still_while_the_runs_close_in():
    frames = [parts(f"games={games}")["exact"]["first"].item() for games in (10**5, 10**9)]
    assert frames[0] == frames[1]
