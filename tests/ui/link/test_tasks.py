"""A link for a class, from the teacher's Share to the student's Reset and the teacher's list."""

from fractions import Fraction
from urllib.parse import parse_qsl, quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from craps_core import Dice, simulate
from craps_ui.link import Link, query_text, read_query
from craps_ui.link import parameters as p
from craps_ui.link.parameters.student import Seen
from craps_ui.link.tasks import starting_values
from craps_ui.views.check.linked_results import FAIR_RUN, linked_result
from tests.ui.app import (
    control,
    controls,
    enter,
    go_to,
    open_page,
    press,
    query,
    run,
    send,
    share_link,
    text,
    unfold,
)
from tests.ui.link.longest import LONGEST_ADDRESS, longest_query

FAIR = "1,1,1,1,1,1"
TEACHERS_OWN = (
    f"my_games=100&my_wins=7&whose=class&guess_win=45&kept_a=9~1~casino~{FAIR}~~~Mine&s1=field+5"
    "&exercise=exam~4&earlier_guess_win=3&task=run&was_games=7"
)


def handed_out(route, settings):
    return control(open_page(route, settings), "class_link")["url"].partition("?")[2]


def reloaded(app):
    path, _, settings = control(app, "receipt")["address"].partition("?")
    return open_page(path or "home", settings)


@pytest.mark.parametrize(
    ("route", "rest"),
    [("home", "task=run"), ("check", "task=run"), ("accuracy", "task=run~accuracy&error=5")],
)
def test_it_holds_the_run_and_the_pages_settings_and_nothing_else(route, rest):
    given = handed_out(route, f"games=500&error=5&{TEACHERS_OWN}")
    expected = f"v=1&games=500&seed=random&rules=casino&die1={FAIR}&{rest}"
    assert dict(parse_qsl(given)) == dict(parse_qsl(expected))


def test_by_default_every_student_is_pooled_wherever_the_link_was_copied():
    given = handed_out("home", "games=500")
    students = [go_to(open_page("home", given), route) for route in ("lengths", "learn")]
    listed = "\n".join(map(share_link, [open_page("home", given), *students]))
    teacher = enter(open_page("check", "whose=class"), "class_text", listed)
    assert "Games pooled: 1,500" in text(teacher)
    assert "Played again" not in text(teacher)


@pytest.mark.parametrize("is_released", [False, True])
def test_reset_restores_settings_that_the_task_left_at_their_defaults(is_released):
    given = "error=5&seed=random&task=this" if is_released else handed_out("accuracy", "error=5")
    app = unfold(open_page("accuracy", given))
    task = query(app)
    send(app, ("error", 2), ("confidence", 99), ("measure", "tail"), ("rules", "crapless"))
    app = unfold(reloaded(app))
    assert query(app).items() >= {"confidence": "99", "was_error": "5"}.items()
    assert query(press(app, "reset")) == task


def test_reset_leaves_a_students_work_on_another_page():
    app = open_page("home", "games=500&seed=3&task=run&s1=field+5&my_wins=7&error=3&was_games=20")
    kept = {"games": "20", "seed": "3", "s1": "field 5", "my_wins": "7", "error": "3"}
    assert query(press(app, "reset")).items() >= kept.items()


def test_a_students_link_of_release_1_2_returns_to_its_task():
    task = quote("v=1&games=500&seed=77&die1=1,2,3,4,5,6&s1=field+5")
    app = open_page("home", f"games=20&seed=5&rules=crapless&die1={FAIR}&error=3&task={task}")
    after = read_query(query_text(query(press(app, "reset"))))
    assert after.settings == read_query("games=500&seed=77&die1=1,2,3,4,5,6").settings
    assert (after.query["s1"], after.query.get("error")) == ("field 5", None)


CHOICES = {
    "games": ("100000", "5"),
    "rules": ("casino", "custom"),
    "first_wins": ("7,11", "none"),
    "die2": (FAIR, "1,2,3,4,5,6"),
    "srr": ("none", "7"),
    "error": ("1", "0.5"),
    "s4": ("none", "pass 10"),
}
SETTINGS = st.fixed_dictionaries({}, optional={k: st.sampled_from(v) for k, v in CHOICES.items()})


@given(SETTINGS, SETTINGS)
def test_an_address_holds_each_value_once_and_gives_the_task_back(teachers, students):
    set_, own = (read_query(query_text(each)) for each in (teachers, students))
    opened = read_query(query_text(teachers | {"task": "run~accuracy~strategies"}))
    link = Link({**own.values, p.TASK: opened[p.TASK]})
    changed = {name for name in CHOICES if set_[p.BY_NAME[name]] != own[p.BY_NAME[name]]}
    assert {name[4:] for name in link.query if name.startswith("was_")} == changed
    again = read_query(query_text(link.query))
    assert all(value == set_[each] for each, value in starting_values(again).items())


def test_a_bad_value_in_the_task_is_named():
    link = read_query("games=5&seed=9&task=run&was_games=many&was_seed=2")
    assert "In the task that Reset returns to: The link's “games”" in str(*link.warnings)
    assert (link[p.GAMES], link[p.TASK][p.SEED]) == (5, 2)


def test_no_legal_link_is_longer_than_the_documented_server_takes():
    link = read_query(longest_query())
    assert not link.warnings
    assert 40_000 < len(query_text(link.query)) < LONGEST_ADDRESS - 2_000


def in_the_exam(settings, guess=None):
    app = open_page("home", settings)
    go_to(enter(app, "guess_win", guess) if guess else app, "learn")
    app.session_state["fold_estimate_win_chance"] = True
    link = control(run(app), "try_exam")
    return app, enter(open_page("home", link["query"]), "guess_win", 60)


@pytest.mark.parametrize("settings", ["", "games=500&rules=crapless&seed=random&task=run"])
def test_reset_in_an_exercise_returns_to_the_exercise_until_it_is_left(settings):
    before, app = in_the_exam(settings)
    begun = query(app)
    assert (begun["games"], begun["rules"]) == ("10000", "casino")
    send(app, ("games", 20), ("roll_again", ""))
    assert query(press(reloaded(app), "reset")) == begun
    assert query(press(app, "leave_exercise")) == query(before)
    assert "leave_exercise" not in controls(app)


def test_an_exercises_guess_leaves_the_guess_for_the_class():
    _, app = in_the_exam("die1=1,2,3,4,5,6&seed=random&predict=1&task=run", guess=45)
    assert "You guessed 60%" in text(app)
    (guess,) = linked_result(share_link(app)).guesses
    assert (guess.chance, guess.dice) == (Fraction(45, 100), Dice([1, 2, 3, 4, 5, 6]))
    assert "You guessed 45%" in text(press(app, "leave_exercise"))


def test_with_no_other_guess_the_exercises_is_handed_in():
    (guess,) = linked_result(share_link(in_the_exam("die1=1,2,3,4,5,6")[1])).guesses
    assert (guess.chance, guess.dice) == (Fraction(60, 100), Dice())


def test_a_students_address_says_what_the_student_saw_but_not_before_the_guess():
    app = open_page("home", "games=500&seed=8&predict=1&task=run")
    assert "saw" not in query(app)
    for games in (500, 20):
        send(app, ("guess_win", 50) if games == 500 else ("games", games))
        assert query(app)["saw"].startswith(f"{simulate(games=games, seed=8).wins}~")
    assert "saw" not in query(enter(unfold(go_to(app, "check")), "rules", "crapless"))


def test_what_was_seen_in_another_release_stands_and_the_page_says_so():
    settings = "games=500&seed=8&task=run"
    seen = f"{settings}&saw=111~{Seen.of(111, read_query(settings).settings).check}"
    app, wins = open_page("home", seen), simulate(games=500, seed=8).wins
    (warning,) = run(app).warning
    assert "its run won 111 of 500 games" in warning.value
    assert f"and wins {wins}" in warning.value
    result = linked_result(share_link(app))
    assert (result.claim.rate * 500, result.note) == (111, "")


def test_the_check_of_what_was_seen_never_changes():
    """Users store it. This is the CRC-32 of “111~500~8~casino~1,1,1,1,1,1~~”."""
    assert Seen.of(111, read_query("games=500&seed=8").settings).check == "6108a7da"


@pytest.mark.parametrize("change", [("games=500", "games=600"), ("saw=", "saw=1"), ("saw=", "x=")])
def test_a_link_that_does_not_say_what_was_seen_is_played_again_and_the_page_says_so(change):
    student = open_page("home", "games=5000&seed=8&die1=1,2,3,4,5,6&task=run")
    link = share_link(student).replace(*change)
    result = linked_result(link)
    games = result.claim.games
    assert result.claim.rate * games == simulate(result.dice, games=games, seed=8).wins
    teacher = enter(open_page("check", "whose=class"), "class_text", link)
    assert "if an earlier release made it, the wins may have been others" in text(teacher)


@pytest.mark.parametrize("die", [FAIR, "1,2,3,4,5,6"])
def test_after_fair_vs_loaded_the_run_that_was_set_is_handed_in(die):
    app, dice = open_page("home", f"games=500&seed=8&die1={die}&task=run"), Dice(die.split(","))
    for route in ("compare", "lengths"):
        result = linked_result(share_link(go_to(app, route)))
        assert (result.dice, result.note) == (dice, FAIR_RUN * dice.is_fair)
        assert result.claim.rate * 500 == simulate(dice, games=500, seed=8).wins
