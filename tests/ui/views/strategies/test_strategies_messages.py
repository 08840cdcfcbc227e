"""What the page says of evenings that could mislead, and of a bankroll that cannot begin."""

import pytest

from tests.ui.app import charts, controls, downloaded, open_page, text
from tests.ui.views.strategies.test_strategies import assert_pictured, strategies, table_with

DEEP = "bankroll=80000&table_max=80000&stake=1&goal=none&seed=2"
DOUBLINGS = "+then+".join(f"pass+{2**losses}" for losses in range(12))
DEEP_STRATEGY = f"s1={DOUBLINGS}+odds+10x+win+restart+loss+next&buy_in=80000&win_goal=none"
GAIN = "shows a mean gain here, where the exact expectation is a loss. That is luck: "
LOSS = "shows a mean loss here, where the exact expectation is a gain. That is luck: "
RARE = "its mean hangs on rare, very large results"


def test_evenings_beyond_the_axis_are_counted_and_named():
    app = open_page("bets", DEEP)
    nets = downloaded(app, "strategy_evenings").groupby("Strategy")["Net"]
    picture = charts(app)[0].data
    for title, net in nets:
        assert_pictured(picture, title, net.to_numpy())
    lost = -nets.get_group("Capped Martingale").sort_values()
    beyond, worst = lost[lost > -picture["left"][0]], f"${lost.iloc[0]:,.0f}"
    assert lost.iloc[0] > -10 * picture["left"][0]
    assert f"◀ {len(beyond)} off the chart, to −{worst}" in set(picture["beyond"])
    said = text(app).partition(f"Off the chart, {len(beyond)} evenings of Capped Martingale lost ")
    assert worst in said[2].partition(".")[0]
    assert table_with(app, "Figure")["Capped Martingale"]["Worst evening"] == f"−{worst}"


@pytest.mark.parametrize(
    ("stops", "cause"),
    [("buy_in=200", "That can be luck, or come"), ("buy_in=none&win_goal=none", "That is luck.")],
)
def test_means_in_the_wrong_order_are_explained_and_marked_as_noise(stops, cause):
    swapped = []
    for seed in range(3, 8):
        app = strategies(f"s3=none&clock=hours&s_evenings=100&seed={seed}&{stops}")
        mean = downloaded(app, "strategies").iloc[0]
        swapped.append(mean["Three-point Molly"] < mean["Pass line"])
        said = "Molly did better than Pass line on average. The exact figures say the opposite."
        assert (f"{said} {cause}" in text(app), "did better" in text(app)) == (swapped[-1],) * 2
        assert table_with(app, "Figure")["Three-point Molly"].iloc[0].endswith(", mostly noise")
    assert set(swapped) == {True, False}


def test_the_table_and_the_chart_agree_on_a_mean_without_a_range():
    app = open_page("bets", DEEP)
    means = table_with(app, "Figure").loc["Mean loss"]
    drawn = charts(app)[0].data.dropna(subset="is_noise").set_index("title")["is_noise"]
    assert "no range" in means["Capped Martingale"]
    assert {title: "mostly noise" in means[title] for title in drawn.index} == drawn.to_dict()
    assert drawn["Capped Martingale"]


def test_the_unit_is_offered_only_where_it_scales_something():
    assert "unit_typed" in controls(strategies("s1=pass+1&s2=press&s3=none"))
    assert "unit_typed" not in controls(open_page("bets", "stake=1"))


def test_a_clear_mean_is_not_called_noise():
    app = strategies("s1=any-7+10&s2=none&s3=none&s_evenings=200")
    assert "noise" not in table_with(app, "Figure")["Strategy 1"]["Mean loss"]


@pytest.mark.parametrize(
    ("settings", "sign", "said"),
    [
        (DEEP_STRATEGY, -1, f"Strategy 1 {GAIN}{RARE}"),
        ("s1=pass-odds", -1, f"Pass with odds {GAIN}one evening typically ends $"),
        ("s1=pass&srr=6.6", 1, f"Pass line {LOSS}one evening typically ends $"),
        # These dice favour the field, and not the 6.
        ("s1=field+1,place-6+6&die1=1.3,1,1,1,1,1.3&shooters=1", -1, "also come from stopping"),
    ],
    ids=["rare losses", "scatter", "a positive edge", "mixed edges"],
)
def test_a_strategy_whose_mean_has_the_wrong_sign_says_why(settings, sign, said):
    wrong = []
    for seed in range(1, 9):
        app = strategies(f"s2=none&s3=none&s_evenings=40&seed={seed}&{settings}")
        wrong.append(sign * downloaded(app, "strategies").iloc[0, 1] > 0)
        assert (said in text(app), "shows a mean" in text(app)) == (wrong[-1], wrong[-1])
    assert set(wrong) == {True, False}


def test_a_bankroll_below_the_first_bets_is_named_and_the_others_play():
    app = strategies("buy_in=38&s_evenings=10")
    assert "A bankroll of $38 does not cover the first bets of Iron Cross ($39)." in text(app)
    assert list(table_with(app, "Figure")) == ["Pass line", "Three-point Molly"]
    assert "does not cover" not in text(strategies("buy_in=39&s_evenings=10"))


def test_a_bankroll_that_covers_nothing_leaves_the_exact_costs():
    app = strategies("buy_in=5")
    assert "of Pass line ($10), Three-point Molly ($10) and Iron Cross ($39)." in text(app)
    assert ("Pass line loses $4.19" in text(app), charts(app)) == (True, [])
