"""What both pages say of a mean with the wrong sign, and of a bankroll that cannot begin."""

import pytest

from tests.ui.app import charts, downloaded, open_page, text
from tests.ui.views.strategies.test_strategies import strategies, table_with

DEEP = "bankroll=80000&table_max=80000&stake=1&goal=none&odds=10x"
DOUBLINGS = "+then+".join(f"pass+{2**losses}" for losses in range(12))
DEEP_STRATEGY = f"s1={DOUBLINGS}+odds+10x+win+restart+loss+next&buy_in=80000&win_goal=none"
GAIN = "shows a mean gain here, where the exact expectation is a loss. That is luck: "
LOSS = "shows a mean loss here, where the exact expectation is a gain. That is luck: "
RARE = "its mean hangs on rare, very large results"


def test_a_system_that_gains_under_a_negative_edge_is_called_lucky():
    lucky = []
    for seed in range(1, 7):
        app = open_page("bets", f"{DEEP}&seed={seed}")
        means = downloaded(app, "systems").set_index("Figure").loc["Mean final bankroll"]
        for system in ("Flat", "Martingale", "Paroli"):
            assert (f"{system} {GAIN}" in text(app)) == (means[system] > 80_000)
        lucky.append(f"Martingale {GAIN}{RARE}" in text(app))
    assert set(lucky) == {True, False}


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
        wrong.append(sign * downloaded(app, "strategies").iloc[-1, 1] > 0)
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
