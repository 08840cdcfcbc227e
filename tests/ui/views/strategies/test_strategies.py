"""The figures, sentences and limits of /strategies."""

from urllib.parse import quote_plus

import numpy as np
import pytest

from craps_core import Strategy, simulate_strategy
from craps_ui.charts.base import TEAL
from craps_ui.link import read_query
from craps_ui.runtime import slow_work
from craps_ui.views.strategies import results
from craps_ui.views.strategies.lineup import lineup
from tests.ui.app import (
    charts,
    control,
    downloaded,
    open_page,
    run,
    send,
    settings_line,
    tables,
    text,
    unfold,
)

ALONE = "s2=none&s3=none&s_evenings=200"


def strategies(settings=""):
    return open_page("strategies", settings)


def table_with(app, column, first=None):
    found = (t for t in tables(app) if column in t and first in (None, t.iloc[0, 0]))
    table = next(found)
    return table.set_index(table.columns[0])


def open_fold(app, start):
    (key,) = (key for key in app.session_state if key.startswith(f"fold_{start}"))
    app.session_state[key] = True
    return run(app)


def assert_pictured(picture, title, net):
    """The picture's bars of this title hold these net results in dollars, and mark their mean."""
    own = picture[picture["title"] == title]
    bars, mean = own.iloc[:-1], own.iloc[-1]
    for bar in bars.itertuples():
        held = net[(bar.least <= net) & (net <= bar.most)]
        assert bar.share == held.size / net.size <= picture["top"][0]
        assert set(held > 0) == {bar.colour == TEAL} == {bar.end > 0}
        assert bar.net <= bar.least <= bar.most <= bar.end
    beyond = np.sum((net < picture["left"][0]) | (net > picture["right"][0]))
    assert bars["share"].sum() == pytest.approx(1 - beyond / net.size)
    assert f"{beyond} off the chart" in mean["beyond"] if beyond else not mean["beyond"]
    assert mean["net"] == pytest.approx(net.mean())


def test_it_opens_on_three_strategies_and_their_hourly_cost():
    app = strategies()
    assert settings_line(app) == "fair dice · casino rules · seed 1"
    assert (
        "With fair dice, in an average hour of 100 throws, Pass line loses $4.19, Three-point "
        "Molly loses $10.11 and Iron Cross loses $35.19."
    ) in text(app)
    molly = "$10 on Pass, with 2x odds. $10 on Come, with 2x odds, until 2 are on numbers."
    assert f"Three-point Molly. {molly} Up to $90 on the table." in text(app)
    (picture,) = charts(app)
    assert list(picture.data["title"].unique()) == ["Pass line", "Three-point Molly", "Iron Cross"]
    assert table_with(app, "Figure")["Pass line"].iloc[0].startswith("exact $3.57 if never stopped")
    assert "$5 on Field, only while a point is on." in text(app)
    assert (control(app, "shooters")["kind"], len(app.warning)) == ("slider", 0)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("die1=2,1,1,1,1,2", "Pass line loses $40.75, Three-point Molly loses $218.94 and"),
        (
            "srr=7",
            "Pass line wins $4.80, Three-point Molly wins $104.55 and Iron Cross wins $43.51",
        ),
        ("unit=20&pace=150", "hour of 150 throws, Pass line loses $12.57,"),
        ("rules=crapless", "Pass line loses $12.93"),
        ("s1=pass+5+then+pass+10+then+pass+15+then+pass+20+win+back+loss+next", "1 loses $5.31"),
        ("s2=pass", "Pass line (2) loses $4.19"),
        ("s1=none&s2=none&s3=none", "There is no strategy to play yet"),
    ],
)
def test_the_answer_follows_the_settings(settings, said):
    assert said in text(strategies(f"s_evenings=10&{settings}"))


def test_other_rules_play_at_the_casino_table_and_say_so():
    app = strategies("rules=seven-eleven&s_evenings=10")
    assert settings_line(app) == "fair dice · casino rules · seed 1"
    assert "so these use casino rules" in text(app)
    assert "Pass line loses $4.19" in text(app)


def test_the_crapless_table_has_its_own_bets_and_prices():
    lines = "pass+10,place-2+14+place-11+16,dont-pass+5"
    app = open_fold(strategies(f"{ALONE}&rules=crapless&s1={lines}"), "which")
    edges = downloaded(app, "strategy_edges").set_index("Bet")["House edge"].to_dict()
    assert edges == pytest.approx({"Pass": 373 / 6930, "Place 2": 1 / 14, "Place 11": 1 / 16})
    assert "Line 3 is left out. A crapless table has no Don't pass bet" in text(app)
    # A crapless game is one throw, and for each point w/36 of a wait of 36/(w + 6) throws.
    throws = 1 + sum(2 * ways / (ways + 6) for ways in range(1, 6))
    lost = downloaded(app, "strategy_costs")["Loss a throw"][0]
    assert lost == pytest.approx(10 * 373 / 6930 / throws)


def test_each_line_has_its_cost():
    app = open_fold(strategies("s1=none&s3=none&pace=50&s_evenings=10"), "which")
    costs = table_with(app, "Loss an hour")
    assert costs.iloc[:, 1:].to_numpy().tolist() == [
        ["$0.0419", "$0.3571", "$2.09"],
        ["$0.0592", "$0.505", "$2.96"],
        ["$0.1011", "$0.8621", "$5.06"],
    ]
    assert costs["Line"].iloc[1].startswith("$10 on Come")


def test_the_evenings_are_the_engines_in_every_table_chart_and_file():
    app = unfold(strategies("s_evenings=600&seed=5&shooters=8&buy_in=150&win_goal=60&s_shown=3"))
    iron, plan = Strategy.named("iron-cross"), {"evenings": 600, "shooters": 8, "seed": 5}
    played = simulate_strategy(iron, bankroll=150, goal=210, **plan)
    net = played.net / 100
    figures = downloaded(app, "strategies").set_index("Figure")
    shares = [(net > 0).mean(), played.at_goal.mean(), played.ran_short.mean()]
    left = 150 + net[played.ran_short].mean()
    assert figures["Iron Cross"].tolist() == pytest.approx([-net.mean(), *shares, left, net.min()])
    exact = figures.loc["Mean loss", "Iron Cross exact if never stopped"]
    assert exact == pytest.approx(8 * 0.351885 * 1671 / 196, rel=1e-5)
    assert "600 simulated evenings of 8 shooters, starting with $150, stopping when $60" in text(
        app
    )
    assert table_with(app, "Figure")["Iron Cross"]["Ends ahead"].startswith(f"{shares[0]:.1%}")

    spread = downloaded(app, "strategy_spread")["Iron Cross"].tolist()
    assert spread == pytest.approx([*np.sort(net)[[30, 150, 300, 450, 570]], net.std(ddof=1)])
    picture, fan = (chart.data for chart in charts(app))
    assert (fan["p50"].iloc[0], fan["p50"].iloc[-1]) == (150, 150 + np.sort(net)[300])
    assert_pictured(picture, "Iron Cross", net)

    file = downloaded(app, "strategy_evenings")
    assert list(file)[:5] == ["Strategy", "Evening", "Throws", "Net", "Ended"]
    own = file[file["Strategy"] == "Iron Cross"]
    assert (len(file), own["Net"].tolist()) == (1800, net.tolist())
    assert (own["Ended"] == "broke").tolist() == played.ran_short.tolist()
    assert own["Money left"].tolist() == pytest.approx(150 + net)
    assert (own["Ended"] == "goal").tolist() == played.at_goal.tolist()
    full = file[file["Ended"] == "time"].groupby("Evening")["Throws"]
    assert (full.nunique().max(), full.size().max()) == (1, 3)


def test_hours_with_nothing_to_stop_the_player():
    app = strategies(f"{ALONE}&s1=field+9&clock=hours&hours=3&pace=40&buy_in=none&win_goal=none")
    figures = table_with(app, "Figure")["Strategy 1"]
    assert list(figures.index) == ["Mean loss", "Ends ahead", "Worst evening"]
    assert figures["Mean loss"].startswith("exact $60\nsimulated $")
    assert "evenings of 3 hours (120 throws). Every" in text(app)


def test_flat_bets_counted_in_games_have_exact_chances():
    app = strategies(f"{ALONE}&s1=pass+1&s4=paroli&clock=games&s_games=1000&buy_in=10&win_goal=10")
    short = table_with(app, "Figure").loc["Cannot cover the next bets"]
    assert short["Strategy 1"].startswith("exact 57.02%\nsimulated ")
    assert "exact" not in short["Paroli"]
    assert "chance that Strategy 1 reaches $20 before the money runs short is 42.98%." in text(app)
    assert "200 simulated evenings of 1,000 games" in text(app)


def test_an_all_bet_is_simulated_in_games_without_an_exact_mean():
    app = strategies(f"{ALONE}&s1=all+1&clock=games&s_games=10")
    assert "exact" not in table_with(app, "Figure")["Strategy 1"]["Mean loss"]


def test_the_table_maximum_cuts_stakes_and_not_odds():
    # Every throw is a 2, so each game loses its stake: 10, 20 and then 25 three times.
    app = strategies(f"{ALONE}&s1=martingale&die1=1,0,0,0,0,0&clock=games&s_games=5&s_table_max=25")
    assert table_with(app, "Figure")["Martingale"]["Worst evening"] == "−$105"
    app = strategies(f"{ALONE}&s1=pass+50+odds+2x&s4=pass&s_table_max=25")
    assert "The table maximum cuts larger stakes to $25. Up to $75 on the table." in text(app)
    assert "Pass line. $10 on Pass. Up to $10" in text(app)


def test_dice_that_never_seven_out_get_a_sentence_and_can_play_by_the_hour():
    app = strategies(f"{ALONE}&die1=0,0,1,0,0,0")
    assert "never sevens out. Measure the evening in hours instead." in text(app)
    assert table_with(open_fold(app, "which"), "Loss a shooter").iloc[0, 2] == "no seven-out"
    send(app, ("clock", "hours"), ("win_goal", ""))
    loss = table_with(app, "Figure")["Pass line"]["Mean loss"]
    assert loss == "exact −$1,000 if never stopped\nsimulated −$1,000 (the same every time), a gain"


def test_a_ceiling_is_not_called_the_most_on_the_table():
    app = strategies(f"{ALONE}&s1=all+1,fire+2")
    assert "Never over $3 on the table" in text(app)


def test_ranges_that_cannot_be_trusted_are_withheld():
    app = open_fold(strategies("s1=fire&s2=none&s3=none&s_evenings=10"), "fan")
    spread = table_with(app, "Figure", "5th percentile")["Fire bet"]
    assert spread["5th percentile"] == "−$50 (too few evenings for a range)"
    assert spread["Standard deviation"].endswith("(no honest range)")
    assert "no range" in table_with(app, "Figure")["Fire bet"]["Mean loss"]


def test_faulty_lines_are_named_and_the_others_play():
    lines = quote_plus("place-6 12 odds 2x,pass 10,[x](http://a.example) 5,field 1 field 2")
    app = strategies(f"{ALONE}&s1={lines}")
    first, third, fourth = (warning.value for warning in app.warning)
    assert first.startswith("Strategy 1: Line 1 is left out. Odds go behind pass, come and their")
    assert "Line 3 is left out. It reads `[x](http://a.example) 5`." in third
    assert fourth == "Strategy 1: Line 4 is left out. Field stands twice in one step."
    assert "Strategy 1 loses $4.19. Not every line of strategy 1 can be played" in text(app)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("shooters=200&s_evenings=10000", "Choose 1,466 or fewer"),
        ("shooters=100&srr=30", "the most for an evening is 2,400. Choose 66 shooters or fewer"),
        ("clock=hours&hours=24&pace=101", "2,424 throws, and the most for an evening is 2,400"),
    ],
)
def test_too_much_work_is_refused_before_any_is_done(settings, said, monkeypatch):
    monkeypatch.setattr(results, "simulate_strategy", None)
    app = strategies(settings)
    assert said in text(app)
    assert ("in an average hour" in text(app), charts(app)) == (True, [])


def test_the_strategies_share_a_limit_on_states():
    first, second, third, fourth = lineup(
        read_query("s1=all+1,all+1,all+1,field+1&s2=fire+1&s3=all+1,pass+1&s4=pass")
    )
    assert (list(first.lines), list(second.lines)) == ([1, 2, 4], [1])
    assert "more than 2,500 different states" in first.problems[3]
    assert "more than 3,000 different states" in third.problems[1]
    assert "not tried" in fourth.problems[1]


def test_slow_work_draws_its_progress(monkeypatch):
    drawn = []
    monkeypatch.setattr(slow_work, "QUIET_SECONDS", 0)
    monkeypatch.setattr(
        "streamlit.delta_generator.DeltaGenerator.progress",
        lambda _, done, words: drawn.append(done) if words.startswith("Playing") else None,
    )
    strategies("seed=987654&s_evenings=50")
    assert drawn == sorted(drawn)
    assert drawn[0] < 1 / 6 < drawn[-1] == 1
