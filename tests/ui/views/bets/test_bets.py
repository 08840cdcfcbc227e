import pytest

from craps_core import Dice, house_edge
from craps_core.betting.bet import Family
from craps_core.betting.catalogue import BETS
from tests.ui.app import (
    charts,
    downloaded,
    enter,
    open_page,
    tables,
    text,
    unfold,
)

LOADED = "die1=2,1,1,1,1,2"
SAME, OWN = "Odds do not change the result in dollars", "odds have an edge of their own"


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        (
            "",
            [
                "With fair dice, every $100 on the pass line loses $1.41 on average.",
                f"{len(BETS)} bets at a casino table, none favours",
                f"{SAME}. A $100 pass bet loses $1.41 with or without them: 3-4-5x odds stake "
                "another $278",
            ],
            ["★", "your rules", "never resolve", OWN],
        ),
        # With its odds, $10 on the pass line loses 170.2311 / 40.7468 times as much.
        (LOADED, ["favour the player", OWN, "loses $12.19 alone", "whole loses $50.93"], [SAME]),
        ("srr=7", ["pass line gains $1.75"], [SAME]),
        ("die1=1,0,0,0,0,0&die2=1,0,0,0,0,1", ["pass line breaks even"], [SAME, OWN]),
        ("die1=1,0,0,0,0,0", ["Place 6 and Hard 8 can never resolve"], []),
        ("rules=crapless", ["loses $5.38 on", "at a crapless table"], ["$1.41", "your rules"]),
        ("rules=seven-eleven", ["$6.83 on average under your rules", "page is the casino"], []),
    ],
)
def test_what_the_page_says(settings, said, unsaid):
    words = text(open_page("bets", settings))
    assert [each for each in said if each not in words] == []
    assert [each for each in unsaid if each in words] == []


def test_the_ranked_chart_and_its_file_agree():
    app = unfold(open_page("bets", LOADED))
    drawn, rows = charts(app)[0], downloaded(app, "bets")
    titles = [title.removeprefix("★ ") for title in rows["Bet"]]
    assert set(drawn.data["bet"]) ^ set(titles) == {"$30 Pass + $70 odds", "Pass + 3-4-5x odds"}
    assert list(drawn.data["yours"]) == pytest.approx(sorted(rows["Loss per $100"]))
    first = drawn.data.iloc[0][["bet", "yours", "fair", "outcome", "least", "most"]].tolist()
    assert first == ["Field", -12.5, pytest.approx(100 / 18), "gains $12.50", -20, 60]
    assert "★ Field,−$12.50,$5.56" in text(app)
    assert "★ favours" in text(app)
    # An unsorted axis would keep the order of the dice before.
    assert {layer["encoding"]["y"]["sort"]["op"] for layer in _layers(drawn.spec, "y")} == {"min"}
    fair = charts(open_page("bets"))[0].data
    assert (fair["fair"].isna().all(), fair["bet"][0]) == (True, "$26 Pass + $74 odds")


def _layers(spec, channel):
    return [each for each in (spec, *spec["layer"]) if channel in each.get("encoding", {})]


def test_all_bets_are_listed_with_twins_on_one_row():
    app = unfold(open_page("bets"))
    rows = {row[0]: row[1:] for each in tables(app)[1:] for row in each.values.tolist()}
    assert len(tables(app)[1:]) == len(Family)
    assert len(rows) < len(BETS) / 2
    assert sum(title.count(" or ") + title.count(", ") + 1 for title in rows) == len(BETS) + 1
    assert (rows["Pass or come + 3-4-5x odds"]) == ["$0.37", "$1.41", "$491.56"]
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
