"""One evening, or the visitor's own rolls, followed throw by throw on /strategies."""

import pytest

from tests.ui.app import control, downloaded, enter, go_to, open_page, press, text
from tests.ui.views.strategies.test_strategies import ALONE, open_fold, strategies, table_with


def test_a_followed_evening_is_the_one_that_was_simulated():
    app = strategies("s_evenings=50&s_shown=2&s_follow=49&shooters=40&buy_in=5000&win_goal=none")
    press(open_fold(app, "follow_one"), "next_evening")
    evening = downloaded(app, "strategy_evenings").iloc[99]
    last = int(control(app, "s_evening_from")["options"][-1][0])
    throws = downloaded(enter(app, "s_evening_from", last), "strategy_evening")
    assert throws["Throw"].iloc[0] == last + 1 > 200
    assert throws[["Throw", "Net"]].iloc[-1].tolist() == [evening["Throws"], evening["Net"]]
    side = "ahead" if evening["Net"] > 0 else "behind"
    assert (
        f"On evening 50, Three-point Molly played to the end and left ${abs(evening['Net']):,.0f} "
        f"{side} after {evening['Throws']} throws."
    ) in text(app)
    assert "On evening 1," in text(press(app, "next_evening"))


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("die1=1,0,0,0,0,0&buy_in=30", "went broke and left $30 behind after 3 throws"),
        ("die1=1,0,0,0,0,0&buy_in=35", "could not cover the next bets with $5 and left $30 behind"),
        ("die1=0,0,1,0,0,0&win_goal=20", "stopped at the goal and left $20 ahead after 4 throws"),
        ("s_follow=201", "There is no evening 201"),
    ],
)
def test_how_a_followed_evening_ends(settings, said):
    assert said in text(open_fold(strategies(f"{ALONE}&clock=hours&{settings}"), "follow_one"))


def with_rolls(rolls, settings):
    app = enter(open_page("rolls", f"{ALONE}&{settings}"), "roll_text", rolls)
    return open_fold(go_to(app, "strategies"), "follow_your")


def test_entered_rolls_are_followed_bet_by_bet():
    app = with_rolls("5-6 2-2 3-3 1-3 4-4 3-4", "s1=pass+10+odds+2x,place-6+12")
    assert "On your 6 throws, with no bankroll or goal, Strategy 1 ends $32 ahead." in text(app)
    throws = table_with(app, "Paid")
    assert throws["Point"].tolist() == ["none", "4 set", "4", "4 made", "8 set", "8, seven-out"]
    assert throws["Net"].tolist() == ["+$10", "+$10", "+$24", "+$74", "+$74", "+$32"]
    assert throws["Bets up"].iloc[1:3].tolist() == [
        "$10 Pass; $12 Place 6 (off)",
        "$10 Pass on 4 + $20 odds; $12 Place 6",
    ]
    assert throws["Paid"].iloc[[1, 2, 5]].tolist() == [
        "nothing",
        "Place 6 wins $14",
        "Pass on 8 loses $30; Place 6 loses $12",
    ]


def test_come_odds_are_shown_off_on_the_come_out():
    throws = table_with(with_rolls("2-2 4-4 1-3 3-4", "s1=come+10+odds+2x"), "Paid")
    last = ["$10 Come on 8 + $20 odds (off)", "Come on 8 loses $10"]
    assert throws[["Bets up", "Paid"]].iloc[-1].tolist() == last


def test_totals_cannot_settle_a_hardway_and_long_logs_are_cut():
    totals = [8, 7, 11, 10, 10, 9, 12, 4, 7] * 600
    app = with_rolls(" ".join(map(str, totals)), "s1=hard-8+1&s4=field+1")
    assert "Strategy 1 cannot be followed: hardway and hop bets need both faces" in text(app)
    assert "On the first 5,000 of your 5,400 throws" in text(app)
    assert "Strategy 4 ends $2,221 ahead" in text(app)  # 555 rounds of $4, and $1 more.


def test_without_rolls_it_says_where_to_enter_them():
    app = open_fold(strategies(ALONE), "follow_your")
    assert control(app, "go_rolls")["path"] == "rolls"
