"""Keep this run, and the runs that Roll again leaves behind."""

import pytest

from craps_core import Dice, Rules, simulate
from craps_ui.runtime import results
from tests.ui.app import (
    charts,
    control,
    downloaded,
    edit,
    enter,
    go_to,
    open_page,
    press,
    problems,
    query,
    send,
    set_dice,
    settings_line,
    share_link,
    tables,
    text,
    transmit,
    unfold,
)

LONGEST_ADDRESS = 8_000  # What nginx and most other servers take.
ODD = (
    "games=777&seed=5&rules=custom&first_wins=7&point_loses=2,7&die1=1/3,1,0,1,1,2&die2=1,2,3,4,5,6"
)


def reopened(app, route="home"):
    return open_page(route, share_link(app).partition("?")[2])


def names(app):
    return [cell.split("\n")[0] for cell in next(t for t in tables(app) if "Run" in t)["Run"]][1:]


def lines(app, part):
    data = charts(app)[0].data
    return data[data["part"] == part]


def test_kept_runs_survive_a_reload_and_stand_on_each_page():
    app = send(open_page("home", "games=1000"), ("keep", ""), ("dice", "1 and 6 ×2"), ("keep", ""))
    set_dice(app, "1,1,1,1,2,1")
    loaded = simulate(Dice([2, 1, 1, 1, 1, 2]), games=1000)
    for route in ("home", "compare", "lengths"):
        page = reopened(app, route)
        assert names(page) == ["A: Fair, 1,000 games", "B: 1 and 6 ×2, 1,000 games"]
        assert set(lines(page, "kept")["letter"]) == {"A", "B"}
        file = downloaded(page, "kept-runs")
        assert list(file["Win chance exact"]) == pytest.approx([0.527096, 244 / 495, 2269 / 5168])
        assert list(file["10 or more throws exact"][1:]) == pytest.approx([0.048159, 0.03964], 1e-4)
        simulated = file.loc[2, ["Win chance", "Mean throws", "10 or more throws"]]
        assert list(simulated) == [
            loaded.win.value,
            loaded.mean_throws.value,
            loaded.at_least(10).value,
        ]
    assert lines(app, "kept")["share"].iloc[-1] == loaded.win.value


def test_going_back_restores_every_setting():
    app = open_page("home", f"{ODD}&srr=7")
    before = settings_line(app)
    app = reopened(press(press(app, "keep"), "reset"))
    assert control(app, "keep")["title"] == "Keep this run"
    assert settings_line(press(app, "go_back_kept_a")) == before
    assert control(app, "keep")["title"] == "Kept as A"


def test_going_back_to_fair_dice_on_compare_lends_no_example():
    app = go_to(press(open_page(), "keep"), "compare")
    assert "fair dice" in settings_line(press(app, "go_back_kept_a"))


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ("die1=2,2,2,2,3,2", "5 ×1.5"),
        ("die1=0,1,1,1,1,0&rules=crapless", "1 and 6 ×0, crapless rules"),
        ("die1=1,2,3,4,5,6&seed=9", "1, 2, 3, 4, 5, 6, seed 9"),
        ("srr=7&games=2000000", "Fair, one 7 in 7"),
        (ODD, "Two different dice, 777 games"),
    ],
)
def test_a_name_describes_its_run(settings, name):
    assert names(press(open_page("home", settings), "keep")) == [f"A: {name}"]


def test_a_renamed_run_gets_a_new_row():
    app = enter(press(open_page("home", "games=100"), "keep"), "kept_a", "Monday")
    assert tables(app)[0]["Run"][1].startswith("A: Monday\n")


def test_a_name_stays_text():
    name = "=1+1 <b>*x*</b> ~&a=%20 “é”"
    app = reopened(enter(press(open_page(), "keep"), "kept_a", name))
    assert (names(app), app.warning.len) == ([f"A: {name}"], 0)
    assert downloaded(app, "kept-runs")["Run"][1] == f"A: {name}"
    enter(app, "kept_a", "x" * 31)
    assert "1 to 30 characters" in problems(app)["kept_a_typed"]
    assert names(app) == [f"A: {name}"]


def test_six_are_kept_and_a_late_tap_never_hits_another_run():
    app = open_page("home", "games=10")
    send(app, *[(name, "") for _ in range(7) for name in ("roll_again", "keep", "keep")])
    assert (len(names(app)), problems(app)) == (
        6,
        {"keep": "Up to 6 runs can be kept. Remove one first."},
    )
    remove, seed = edit(app, "remove_kept_b"), query(app)["seed"]
    transmit(app, remove, edit(app, "keep"), remove)
    assert (query(app)["kept_b"].split("~")[1], problems(app)) == (seed, {})


def test_a_broken_kept_run_is_named_and_the_others_open():
    app = open_page("home", "kept_a=5~1~casino&kept_b=5~1~casino~1,1,1,1,1,1~~~Mine")
    assert (names(app), "kept_a" in text(app)) == (["B: Mine"], True)


def test_six_of_the_costliest_fit_in_a_link_and_are_played_once(monkeypatch):
    die = ",".join(f"99999999{face}.{'123456789' * 2}01" for face in range(6))
    totals = "first_wins=2,3,4,5,6&first_loses=8,9,10,11,12&point_loses=2,3,4,5,6,7,8,9,10,11,12"
    app = open_page(
        "home", f"games={10**12}&rules=custom&{totals}&die1={die}&die2={die[1:]}&srr=6.{'1' * 20}"
    )
    for letter in "abcdef":
        enter(send(app, ("roll_again", ""), ("keep", "")), f"kept_{letter}", "🎲" * 30)
    assert (len(names(app)), app.warning.len) == (6, 0)
    assert len(share_link(app)) < LONGEST_ADDRESS

    played = []
    monkeypatch.setattr(
        results, "played", lambda run, real=results.played: played.append(run) or real(run)
    )
    enter(app, "games", 100)
    assert {run.games for run in played} == {100}


def test_roll_again_leaves_the_last_four_runs_while_only_luck_differs():
    app, seeds = open_page("home", "games=100&seed=1"), []
    for _ in range(6):
        seeds.append(int(query(app)["seed"]))
        press(app, "roll_again")
    ends = lines(app, "earlier").groupby("line")["share"].last()
    assert list(ends) == [
        simulate(Dice(), Rules.named("casino"), 100, s).win.value for s in seeds[2:]
    ]
    assert "faint line" in text(app)
    assert lines(go_to(app, "lengths"), "earlier")["line"].str[0].nunique() == 4
    assert lines(enter(unfold(app), "rules", "crapless"), "earlier").empty
    assert "faint line" not in text(app)
