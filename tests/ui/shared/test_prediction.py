"""A class's link, and Predict first."""

import re

import pytest

from craps_core import Dice, Rules, simulate
from craps_ui.link.routes import MENU
from tests.ui.app import (
    answer,
    charts,
    control,
    controls,
    enter,
    go_to,
    open_page,
    paragraphs,
    press,
    problems,
    query,
    send,
    settings_line,
    share_link,
    tables,
    text,
    tiles,
    unfold,
)

FAIR = "1,1,1,1,1,1"
KEPT = f"kept_a=100000~1~casino~{FAIR}~~~Fair"


def test_a_link_for_a_class():
    app = unfold(open_page("home", "games=500&guess_win=45"))
    send(app, ("class_predict", 1))
    given = control(app, "class_link")["url"].partition("?")[2]
    assert given == f"v=1&games=500&seed=random&rules=casino&die1={FAIR}&predict=1&task=run"
    assert "predict" not in share_link(app)
    students = [enter(open_page("home", given), "guess_win", 50) for _ in range(3)]
    seeds = [int(query(student)["seed"]) for student in students]
    assert len(set(seeds)) == 3
    wins = simulate(Dice(), Rules.named("casino"), 500, seeds[0]).wins
    assert f"Won {wins} ·" in text(open_page("home", share_link(students[0]).partition("?")[2]))


def test_an_own_seed_enters_the_address_at_once():
    app = open_page("lengths", "seed=random")
    assert settings_line(app).endswith(f"seed {int(query(app)['seed'])}")


@pytest.mark.parametrize(
    ("route", "guess", "entry", "verdict"),
    [
        ("home", "guess_win", "45", "45%, 4.29 percentage points below the exact 49.29%"),
        ("home", "guess_win", "49,29 %", "49.29%, right on the exact 49.29%"),
        ("compare", "guess_loaded", "50%", "50%, 6.10 percentage points above the exact 43.90%"),
        ("lengths", "guess_long", "10", "10%, 5.18 percentage points above the exact 4.82%"),
    ],
)
def test_predict_first(route, guess, entry, verdict):
    app = unfold(open_page(route, "predict=1"))
    for hidden in (press(app, "reveal"), enter(app, guess, "150")):
        assert (tiles(hidden), charts(hidden), tables(hidden)) == ([], [], [])
        assert "playback" not in controls(hidden)
        assert "%" not in "".join(paragraphs(app, "markdown", "plain", "answer", "caption"))
    assert "from 0% to 100%" in problems(app)[f"{guess}_typed"]
    assert f"You guessed {verdict}." in text(enter(app, guess, entry))
    assert tiles(app)


def test_no_page_tells_the_win_chance_before_its_guess():
    app = open_page("home", f"predict=1&guess_long=5&{KEPT}")
    for route in MENU:
        unfold(go_to(app, route))
        assert not re.search(r"49\.\d|0\.49|244/|1\.41|Won \d|house", text(app)), route
        assert (route == "lengths") == bool(charts(app))
    assert '"Won"' not in str(charts(go_to(app, "lengths"))[0].spec["layer"]).replace("'", '"')
    assert "49.29%" in text(enter(go_to(app, "bets"), "guess_win", 45)) + text(go_to(app, "home"))


def test_no_page_tells_the_share_of_long_games_before_its_guess():
    app = open_page("home", f"predict=1&guess_win=45&guess_loaded=45&measure=tail&{KEPT}")
    for route in MENU:
        assert not re.search(r"\b4\.8\d%|0\.048|in 21\b", text(unfold(go_to(app, route)))), route


def test_a_question_is_not_asked_once_another_page_has_answered_it():
    after_compare = enter(open_page("compare", "predict=1"), "guess_loaded", 50)
    assert "43.90%" in answer(go_to(after_compare, "home"))
    own = enter(open_page("home", "predict=1&die1=1,1,1,1,2,1"), "guess_win", 50)
    assert "52.71%" in answer(go_to(own, "compare"))
    fair = enter(open_page("home", "predict=1"), "guess_win", 50)
    assert "Predict first" in answer(go_to(fair, "compare"))


def test_a_guess_stays_with_the_dice_of_the_task():
    app = go_to(go_to(open_page("home", "predict=1"), "compare"), "home")
    assert "With fair dice, what share of games does the player win?" in text(app)
    verdict = "45% with fair dice, 4.29 percentage points below the exact 49.29%"
    assert verdict in answer(enter(app, "guess_win", 45))
