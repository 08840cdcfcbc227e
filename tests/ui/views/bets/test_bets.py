import numpy as np
import pytest

from craps_core import Dice, house_edge
from craps_core.betting.bet import Family
from craps_core.betting.catalogue import BETS
from craps_core.betting.evenings import simulate_evenings
from craps_core.betting.plan import Plan
from craps_ui.charts.base import TEAL
from tests.core.reference import FLATS
from tests.ui.app import (
    charts,
    control,
    downloaded,
    enter,
    open_page,
    problems,
    query,
    tables,
    text,
    unfold,
)

LOADED = "die1=2,1,1,1,1,2"
DEFAULT_PLAN = Plan(200_00, 10_00, 500_00, 100, goal=400_00)
RICH_MARTINGALE = "bankroll=100000&stake=1&table_max=100000&goal=none&system=martingale"
ROUNDING, SHORT, RARE = "rounded down to the cent", "too little money", "One long run of losses"


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        (
            "",
            ["pass line loses $1.41.", f"{len(BETS)} bets at a casino table, none favours"],
            [ROUNDING, SHORT, RARE, "★", "your rules", "never resolve", "played at the casino"],
        ),
        (LOADED, ["loses $12.19", "favour the player"], []),
        ("srr=7", ["pass line gains $1.75", ",−1.75%\n"], []),
        ("die1=1,0,0,0,0,0&die2=1,0,0,0,0,1", ["pass line breaks even"], []),
        ("die1=1,0,0,0,0,0", ["Place 6 and Hard 8 can never resolve"], []),
        (
            "rules=crapless",
            ["loses $5.38.", "at a crapless table", ",5.38%\n"],
            ["$1.41", "your rules"],
        ),
        ("rules=crapless&bet=dont-pass", ["played at the casino table", ",1.36%\n"], []),
        (
            "rules=seven-eleven",
            ["loses $6.83 under your rules", "rest of this page is the casino", ",1.41%\n"],
            [],
        ),
        ("stake=20&table_max=15", ["above the table maximum ($15)"], ["Goes broke"]),
        (
            "bankroll=10&stake=1&goal=20&rounds=1000&evenings=100",
            [",57.02%\n", "no limit on games, Flat's exact chance of reaching $20 is 42.98%"],
            [],
        ),
        ("bankroll=60&stake=1&goal=100&odds=2x", ["and no odds", "$100 is 28.00%"], []),
        ("stake=1&goal=1000000", ["is less than one in a trillion"], []),
        (
            "odds=2x",
            [",0.61%\n", "Flat, Martingale and Paroli sometimes"],
            [ROUNDING],
        ),
        (
            "stake=0.01&odds=1x&goal=none&table_max=0.08",
            ["On a stake of $0.01 that turns the edge of 0.85% into 5.03%"],
            [SHORT, "no limit on games", "Reaches the goal"],
        ),
        (
            f"{RICH_MARTINGALE}&{LOADED}&rules=crapless&odds=10x&evenings=200",
            ["(no range: rare"],
            [RARE],
        ),
        (f"{RICH_MARTINGALE}&evenings=100", [RARE, "(no range: rare"], []),
    ],
)
def test_what_the_page_says(settings, said, unsaid):
    words = text(open_page("bets", settings))
    assert [each for each in said if each not in words] == []
    assert [each for each in unsaid if each in words] == []


def test_the_ranked_chart_and_its_file_agree():
    app = unfold(open_page("bets", LOADED))
    drawn, rows = charts(app)[0], downloaded(app, "bets")
    assert list(drawn.data["bet"]) == [title.removeprefix("★ ") for title in rows["Bet"]]
    assert list(drawn.data["yours"]) == pytest.approx(sorted(rows["Loss per $100"]))
    first = drawn.data.iloc[0][["bet", "yours", "fair", "outcome", "least", "most"]].tolist()
    assert first == ["Field", -12.5, pytest.approx(100 / 18), "gains $12.50", -20, 60]
    assert "★ Field,−$12.50,$5.56" in text(app)
    assert "★ favours" in text(app)
    # An unsorted axis would keep the order of the dice before.
    assert {layer["encoding"]["y"]["sort"]["op"] for layer in _layers(drawn.spec, "y")} == {"min"}
    assert charts(open_page("bets"))[0].data["fair"].isna().all()


def assert_pictured(picture, title, net):
    """The picture's bars of this title hold these net results in dollars, and mark their mean."""
    own = picture[picture["title"] == title]
    bars = own[own["part"] == "bar"]
    for bar in bars.itertuples():
        held = net[(bar.least <= net) & (net <= bar.most)]
        assert bar.share == held.size / net.size
        assert set(held > 0) == {bar.colour == TEAL} == {bar.net >= 0}
    assert bars["share"].sum() == pytest.approx(1)
    assert own[own["part"] == "mean"]["net"].item() == pytest.approx(net.mean())


def _layers(spec, channel):
    return [each for each in (spec, *spec["layer"]) if channel in each.get("encoding", {})]


@pytest.mark.parametrize("system", ["flat", "martingale", "paroli"])
def test_each_system_shows_its_own_evenings(system):
    app = unfold(open_page("bets", f"{LOADED}&system={system}&seed=3"))
    played = simulate_evenings(FLATS, DEFAULT_PLAN, seed=3)[system]
    final = played.final / 100
    shares = {"Goes broke": final < 10, "Reaches the goal": final >= 400, "Ends ahead": final > 200}
    side_by_side = downloaded(app, "systems").set_index("Figure")[system.capitalize()]
    for label, chosen in shares.items():
        assert side_by_side[label] == pytest.approx(chosen.mean())
    assert side_by_side["Mean final bankroll"] == pytest.approx(final.mean())
    assert side_by_side.iloc[0] == pytest.approx(-played.net.sum() / played.staked.sum())

    _, picture, fan = charts(app)
    assert fan.data.iloc[0].tolist() == [0] + [200] * 8
    ranks = [100, 500, 1000, 1500, 1900]
    assert fan.data.iloc[-1].tolist() == [100, *np.sort(final)[ranks], *final[:3]]
    assert_pictured(picture.data, system.capitalize(), final - 200)


def test_a_link_that_names_a_system_opens_its_fan_which_need_not_start_at_zero():
    _, _, fan = charts(open_page("bets", "bankroll=5000&stake=1&goal=none&system=paroli"))
    assert {each["encoding"]["y"]["scale"]["zero"] for each in _layers(fan.spec, "y")} == {False}


def test_luck_is_blamed_only_where_nothing_else_explains_a_miss():
    app = open_page("bets", "seed=2")  # One of the seeds with a miss.
    rows = downloaded(app, "systems")
    misses = ~rows["Exact, flat"].between(rows["Flat low"], rows["Flat high"])
    assert misses.any()
    assert ["by luck" in cell for cell in tables(app)[-1]["Flat"]] == list(misses)
    app = open_page("bets", "stake=0.01&odds=1x&goal=none&table_max=0.08")
    row = downloaded(app, "systems").iloc[0]
    assert row["Martingale high"] < row["Exact, flat"]
    assert "by luck" not in tables(app)[-1]["Martingale"][0]
    app = open_page("bets", f"{LOADED}&bankroll=10&odds=100x&goal=20&evenings=10000")
    row = downloaded(app, "systems").iloc[0]
    assert row["Flat high"] < row["Exact, flat"]
    assert ("by luck" in text(app), SHORT in text(app)) == (False, True)


def test_all_bets_are_listed_with_twins_on_one_row():
    app = unfold(open_page("bets"))
    rows = {row[0]: row[1:] for each in tables(app)[1:-1] for row in each.values.tolist()}
    assert len(tables(app)[1:-1]) == len(Family)
    assert len(rows) < len(BETS) / 2
    assert sum(title.count(" or ") + title.count(", ") + 1 for title in rows) == len(BETS) + 1
    assert (rows["Pass or come + 3-4-5x odds"]) == ["$0.37", "$491.56"]
    assert rows["Pass or come + 3x odds"][0] == "$0.47"
    assert [rows[name][0] for name in ("Fire", "Buy 4 or 10")] == ["$20.76", "$1.67"]
    enter(app, "commission", "up-front")
    assert "Buy 4 or 10,$4.76" in text(app)


def test_twins_part_when_the_dice_favour_one():
    app = unfold(open_page("bets", "die1=1,2,3,4,5,6"))
    rows = downloaded(app, "bets-on-a-number").set_index("Bet")
    edge = house_edge("place-6", Dice([1, 2, 3, 4, 5, 6]))
    assert rows.loc["Place 6", "Loss per $100"] == pytest.approx(100 * edge)
    assert rows.loc["★ Place 8", "With fair dice"] == pytest.approx(100 / 66)


def test_the_evening_is_kept_in_the_link():
    app = enter(unfold(open_page("bets")), "system", "martingale")
    enter(app, "stake", "$2.50")
    assert (query(app)["stake"], query(app)["system"]) == ("2.5", "martingale")


def test_refusals_stand_by_the_boxes_and_lose_nothing():
    app = enter(open_page("bets"), "stake", "ten")
    assert "whole cents" in problems(app)["stake_typed"]
    enter(app, "stake", "300")
    assert "stake (\\$300) is above the bankroll (\\$200)" in app.error[0].value
    assert control(app, "stake")["value"] == "300"
