"""Building a strategy on /strategies."""

import pytest

from tests.ui.app import (
    control,
    controls,
    enter,
    press,
    problems,
    query,
    send,
    share_link,
    text,
)
from tests.ui.views.strategies.test_strategies import strategies, table_with


def editing(settings, slot=1):
    return press(strategies(f"s_evenings=10&{settings}"), f"s{slot}_edit")


def test_an_edited_preset_becomes_its_lines_at_the_unit():
    app = editing("s1=iron-cross&unit=20")
    assert query(app)["s1"] == "iron-cross"
    enter(app, "s1_1_1_1_amount", "25")
    assert query(app)["s1"] == "place-5 25 place-6 24 place-8 24,field 10 when point"
    assert control(app, "s1")["value"] == "own"


def test_a_regression_is_built_from_plain_controls():
    app = enter(strategies("s_evenings=10"), "s2", "own")
    send(app, ("s2_1_1_1_bet", "place-6"), ("s2_1_1_1_amount", "30"))
    send(app, ("s2_1_1_add_bet", ""), ("s2_1_add_step", ""))
    send(app, ("s2_1_2_1_amount", "12"), ("s2_1_2_2_amount", "$12"))
    assert query(app)["s2"] == "place-6 30 place-8 30 then place-6 12 place-8 12"
    assert "Strategy 2 loses $12.22" in text(app)
    options = {"when": "point", "skip": "point", "win": "stay", "loss": "next", "end": "down"}
    send(app, *((f"s2_1_{word}", value) for word, value in options.items()))
    assert query(app)["s2"].endswith("12 when point skip point win stay loss next end down")


def test_edits_made_before_a_redraw_reach_the_line_that_the_visitor_saw():
    app = editing("s1=pass+1,field+2+horn+3+world+4,come+5")
    send(
        app,
        *[("s1_1_remove", ""), ("s1_1_remove", ""), ("s1_1_1_1_amount", "99")],
        *[("s1_2_1_1_remove", ""), ("s1_2_1_3_amount", "40"), ("s1_3_most", "2")],
        *[("s1_add_line", ""), ("s1_done", "")],
    )
    assert query(app)["s1"] == "horn 3 world 40,come 5 most 2,field 10"


def test_a_contradiction_in_the_editor_is_kept_until_it_is_mended():
    app = enter(editing("s1=pass-odds"), "s1_1_1_1_bet", "field")
    assert "Line 1 is left out. Odds go behind" in control(app, "s1_1_line")["warning"]
    assert query(enter(app, "s1_1_odds", "none"))["s1"] == "field 10"
    line = control(app, "s1_1_line")
    assert line["note"] == "$10 on Field. In an average hour it loses $55.56."
    assert not line["warning"]


def test_a_broken_line_and_a_bad_stake_can_be_retyped():
    app = editing("s1=fild+5,come+5")
    send(app, ("s1_1_text", "field 5"), ("s1_2_1_1_amount", "ten"))
    assert query(app)["s1"] == "field 5,come 5"
    box = control(app, "s1_2_1_1_amount")
    assert (box["entered"], box["problem"].startswith("The stake must be")) == ("ten", True)


def test_the_editor_refuses_a_ninth_line_and_too_many_steps_or_bets():
    app = editing("s1=field+1")
    send(app, *[("s1_add_line", "")] * 8)
    assert "12 bets at most" in text(send(app, *[("s1_1_1_add_bet", "")] * 12))
    assert "28 steps at most" in text(send(app, *[("s1_2_add_step", "")] * 28))
    lines = query(app)["s1"].split(",")
    assert (len(lines), len(lines[0].split()), lines[1].count("field")) == (8, 24, 28)
    assert problems(press(app, "s1_2_12_1_remove")) == {}


def test_strategies_are_added_and_removed():
    app = press(strategies("s_evenings=10&s1=place-6-8"), "add_strategy")
    assert query(app)["s4"] == "pass-odds"
    send(app, ("s2", "none"), ("s3", "fire"))
    assert list(table_with(app, "Figure")) == ["Place 6 and 8", "Fire bet", "Pass with odds"]


def test_a_preset_chosen_by_a_slip_does_not_lose_ones_own_lines():
    app = strategies("s1=field+7,pass+3&s_evenings=10")
    send(app, ("s1", "martingale"), ("s1", "pass"))
    assert query(app).get("s1", "pass") == "pass"
    assert "field" not in share_link(app)
    assert ["own", "Your own"] in control(app, "s1")["options"]
    assert ["own", "Build your own"] in control(app, "s2")["options"]
    assert query(enter(app, "s1", "own"))["s1"] == "field 7,pass 3"


def test_a_step_back_and_triple_odds_are_offered_and_described():
    app = editing("s1=dont-pass+5+then+dont-pass+10")
    assert ["3x", "3x"] in control(app, "s1_1_odds")["options"]
    assert ["back", "Step back"] in control(app, "s1_1_win")["options"]
    send(app, ("s1_1_odds", "3x"), ("s1_1_win", "back"), ("s1_1_loss", "next"))
    assert query(app)["s1"] == "dont-pass 5 then dont-pass 10 odds 3x win back loss next"
    assert "laying odds to win 3x. A win moves back a step, and a loss moves on" in text(app)


def test_done_waits_until_a_refused_stake_is_mended():
    app = send(editing("s1=field+5"), ("s1_1_1_1_amount", "ten"), ("s1_done", ""))
    assert problems(app)["s1_1_1_1_amount_typed"].startswith("The stake must be")
    assert "Put it right" in control(app, "s1_editor")["warning"]
    send(app, ("s1_1_1_1_amount", "10"), ("s1_done", ""))
    assert (query(app)["s1"], "s1_editor" in controls(app)) == ("field 10", False)


@pytest.mark.parametrize("leaving", [("s2_edit", ""), ("s2", "own")])
def test_a_refused_stake_lets_another_editor_open_and_waits_in_its_own(leaving):
    app = send(editing("s1=field+5"), ("s1_1_1_1_amount", "ten"), leaving)
    assert ("s2_editor" in controls(app), problems(app)) == (True, {})
    assert "Strategy 1: An entry in its editor was refused" in text(app)
    assert control(press(app, "s1_edit"), "s1_1_1_1_amount")["entered"] == "ten"


@pytest.mark.parametrize("chosen", ["martingale", "none"])
def test_a_refused_stake_does_not_reappear_in_a_preset(chosen):
    app = enter(enter(editing(""), "s1_1_1_1_amount", "ten"), "s1", chosen)
    assert (problems(app), "refused" in text(app)) == ({}, False)


@pytest.mark.parametrize(
    ("before", "bet", "after"),
    [
        ("pass 5 then pass 10", "dont-pass", "dont-pass 5 then dont-pass 10"),
        ("field 5 then field 10", "pass", "pass 5 then pass 10"),
        ("pass 5 then dont-pass 10", "field", "field 5 then field 10"),
        ("place-6 6 then place-6 12", "place-8", "place-6 6 then place-8 12"),
    ],
)
def test_a_series_on_a_line_bet_changes_its_bet_as_a_whole(before, bet, after):
    app = enter(editing(f"s1={before}"), "s1_1_2_1_bet", bet)
    assert (query(app)["s1"], control(app, "s1_1_line")["warning"]) == (after, "")


def test_a_refusal_goes_with_its_bet():
    app = editing("s1=place-6+6+place-8+6")
    send(app, ("s1_1_1_2_amount", "ten"), ("s1_1_1_2_remove", ""), ("s1_1_1_add_bet", ""))
    assert (control(app, "s1_1_1_2_amount")["value"], problems(app)) == ("6", {})
    assert "s1_editor" not in controls(press(app, "s1_done"))
