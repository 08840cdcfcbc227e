"""Fair vs loaded: its test, its table, and the dice with which one arrives and leaves."""

from fractions import Fraction as F

import pytest

from craps_core import Dice, simulate
from tests.ui.app import (
    answer,
    charts,
    downloaded,
    enter,
    figure,
    go_to,
    open_page,
    query,
    share_link,
    tables,
    text,
    unfold,
)

FLATS, FAIR_DIE, FLAT_DIE = Dice([2, 1, 1, 1, 1, 2]), "1,1,1,1,1,1", "2,1,1,1,1,2"
LENT = f"die1={FLAT_DIE}&loaded=lent"


def first_seed(holds):
    return next(seed for seed in range(2, 1000) if holds(seed))


def test_arriving_with_fair_dice_loads_them_for_every_page():
    app = go_to(open_page(), "compare")
    assert (query(app)["die1"], "loaded" in query(app)) == (FLAT_DIE, False)
    assert "wins 43.90% of games, against 49.29% with fair dice." in answer(app)
    for route in ("accuracy", "home"):
        assert answer(go_to(app, route)).startswith("With dice weighted 2, 1, 1, 1, 1, 2, ")


def test_a_link_with_lent_dice_opens_what_it_opened():
    assert query(open_page("home", LENT))["die1"] == FAIR_DIE
    app = open_page("compare", LENT)
    assert "43.90%" in answer(app)
    assert query(go_to(app, "home"))["die1"] == FLAT_DIE


def test_fair_against_fair_is_two_runs():
    chosen = enter(open_page("compare"), "dice", "Fair")
    wins = [f"{simulate(stream=stream).wins:,}" for stream in (0, 1)]
    assert wins[0] != wins[1]
    for app in (chosen, open_page("compare", share_link(chosen).partition("?")[2])):
        assert answer(app).startswith("With fair dice")
        assert list(tables(app)[0].iloc[0, [1, 3]]) == wins
        assert "cannot be told from luck" in text(app)
        assert "Loaded" not in tables(app)[0]


def test_a_false_alarm_is_called_luck():
    def is_far_apart(seed):
        first, second = (simulate(games=100, seed=seed, stream=n).wins for n in (0, 1))
        return abs(first - second) >= 15  # 2.1 standard errors.

    app = open_page("compare", f"games=100&loaded=fair&seed={first_seed(is_far_apart)}")
    assert "looks real, but is luck: the exact chances are equal" in text(app)


def test_a_gap_that_is_too_small_to_see_comes_with_the_games_that_would_show_it():
    said = text(open_page("compare", "games=10"))
    assert "cannot be told from luck. The chances do differ: runs of 1,345 games each" in said


def test_the_table_is_the_whole_homework():
    app, runs = open_page("compare"), (simulate(), simulate(FLATS))
    rows = tables(app)[0].set_index("100,000 games each")
    assert list(rows) == ["Fair", "Fair, exact", "Loaded", "Loaded, exact"]
    exact = rows.drop("likely range").iloc[:, [1, 3]]
    assert {name: list(cells) for name, cells in exact.iterrows()} == {
        "Wins": ["49,293", "43,905"],
        "Share won": ["49.29%", "43.90%"],
        "Total throws": ["337,576", "299,174"],
        "Mean throws": ["3.376", "2.992"],
        "10 or more throws": ["4.82%", "3.96%"],
    }
    played = rows[["Fair", "Loaded"]]
    assert list(played.loc["Wins"]) == [f"{run.wins:,}" for run in runs]
    assert list(played.loc["Total throws"]) == [f"{run.total_throws:,}" for run in runs]
    assert played.loc["Share won", "Loaded"] == figure(app, "Won with loaded dice")
    file = downloaded(app, "fair-vs-loaded").set_index("Figure")
    assert list(file.loc["Wins, simulated", ["Fair", "Loaded"]]) == [run.wins for run in runs]


def test_the_reason_is_in_sight_and_the_points_are_folded():
    app = open_page("compare")
    assert "Why the loaded dice win less often" in text(app)
    steps = charts(app)[1].data
    assert list(steps["figure"]) == ["49.29%", "+1.65", "−3.10", "−3.94", "43.90%"]
    assert list(steps["start"][1:4]) == list(steps["end"][:3])
    assert list(steps["end"][3:]) == [2269 / 5168] * 2
    assert steps["note"][3] == "made before 7: 40.6% → 33.6%"
    points = downloaded(unfold(app), "points").set_index("Point").iloc[:, :4]
    assert list(points.loc["4"]) == pytest.approx([F(3, 36), F(3, 9), F(5, 64), F(5, 17)])
    assert list(points.loc["Any"]) == pytest.approx([F(2, 3), F(67, 165), F(9, 16), F(977, 2907)])


@pytest.mark.parametrize(
    ("weights", "words"),
    [([1] * 6, "won more than it lost"), ([1, 1, 1, 1, 2, 1], "lost more than it won")],
)
def test_a_run_that_goes_against_the_answer_is_called_luck(weights, words):
    def opened(wins_wanted):
        seed = first_seed(
            lambda seed: simulate(Dice(weights), games=9, seed=seed).wins == wins_wanted
        )
        return answer(open_page("home", f"games=9&seed={seed}&die1={','.join(map(str, weights))}"))

    upset, usual = (5, 4) if words.startswith("won") else (4, 5)
    assert opened(upset).endswith(f"By luck, this run {words}.")
    assert "luck" not in opened(usual)


def test_so_is_a_race_that_the_worse_dice_win():
    def is_upset(seed):
        return simulate(games=9, seed=seed).wins < simulate(FLATS, games=9, seed=seed).wins < 5

    app = open_page("compare", f"games=9&seed={first_seed(is_upset)}")
    assert answer(app).endswith("By luck, the loaded run beat the fair run.")
