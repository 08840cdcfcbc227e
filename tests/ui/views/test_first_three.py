import pytest

from craps_core import Dice, simulate
from tests.ui.app import (
    answer,
    charts,
    control,
    controls,
    downloaded,
    enter,
    figure,
    go_to,
    note,
    open_page,
    press,
    problems,
    query,
    send,
    set_dice,
    settings_line,
    tables,
    text,
    unfold,
)

FAIR = "1,1,1,1,1,1"


def choose_preset(app, name):
    return enter(app, "dice", name)


def test_home_shows_the_run_beside_the_exact_value():
    app, expected = open_page(), simulate()
    assert f"Won {expected.wins:,} · Lost {expected.losses:,}" in text(app)
    assert figure(app, "Total throws") == f"{expected.total_throws:,}"
    assert figure(app, "Won in this run") == f"{expected.wins / 100_000:.2%}"
    assert note(app, "Relative error") == "Against the exact 244/495 = 0.492929"
    assert text(app).count("49.29%") == 1
    assert "Exact: 49.292929%" in note(enter(app, "games", 10**12), "Won in this run")


def test_the_same_settings_give_the_same_digits_on_every_page():
    home = open_page("home", "seed=8&games=5000")
    won, mean = figure(home, "Won in this run"), figure(home, "Mean throws")
    assert figure(go_to(home, "lengths"), "Mean throws") == mean
    assert figure(go_to(home, "compare"), "Won with fair dice") == won
    loaded = figure(home, "Won with loaded dice")
    assert figure(go_to(home, "home"), "Won in this run") == loaded


def test_the_three_pages_have_one_panel_and_it_is_never_folded():
    for route in ("home", "compare", "lengths"):
        drawn = controls(open_page(route))
        assert {"games", "dice", "roll_again", "keep", "reset", "playback"} <= set(drawn)
        assert drawn["games"]["live"] is drawn["dice"]["live"] is True


def test_controls_change_the_run_and_the_link():
    app = enter(set_dice(open_page(), "2,1,1,1,1,2"), "games", 10_000)
    assert (query(app)["die1"], query(app)["games"]) == ("2,1,1,1,1,2", "10000")
    wins, exact = simulate(Dice([2, 1, 1, 1, 1, 2]), games=10_000).wins, 2269 / 5168
    assert figure(app, "Relative error") == f"{abs(wins / 10_000 - exact) / exact:.2%}"


def test_a_value_between_stops_is_kept_exactly():
    app = enter(unfold(open_page("home", "games=12345&die1=1/3,1,1,1,1,1")), "rules", "crapless")
    assert (query(app)["die1"], control(app, "games")["value"]) == ("1/3,1,1,1,1,1", "12345")
    assert ["12345", "12,345"] in control(app, "games")["options"]


@pytest.mark.parametrize(
    ("preset", "win"), [("Wolf's pair", "48.99%"), ("2 and 5 ×2", "49.55%"), ("Tops", "100%")]
)
def test_presets(preset, win):
    assert f"wins {win} of games" in answer(choose_preset(open_page(), preset))


def test_rules_roll_again_and_reset():
    app = enter(unfold(open_page()), "rules", "seven-eleven")
    assert "wins 46.59% of games" in answer(app)
    assert query(press(app, "roll_again"))["seed"] != "1"
    assert settings_line(press(app, "reset")) == settings_line(open_page())


def test_a_different_second_die_and_dice_control():
    app = set_dice(open_page(), FAIR, "2 1 1 1 1 2")
    assert "wins 47.20% of games" in answer(app)
    assert "641/1260" in note(set_dice(app, FAIR, srr="7"), "Relative error")
    assert (query(app)["srr"], "fair dice" in settings_line(app)) == ("7", False)
    assert "srr" not in query(choose_preset(app, "Fair"))


@pytest.mark.parametrize(
    ("key", "entry", "message"),
    [
        ("die1_typed", "1,1,1,1,1", "has 5"),
        ("die1_typed", "1,1,-1,1,1,1", "face 3"),
        ("die1_typed", "1e999999999,1,1,1,1,1", "face 1"),
        ("die1_typed", "0,0,0,0,0,0", "All six weights are 0"),
        ("srr_typed", "0.5", "from 1 to"),
        ("games_typed", "0", "from 1 to 1,000,000,000,000"),
        ("seed_typed", "inf", "The seed"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_lost(key, entry, message):
    app = enter(unfold(open_page("home", "games=500")), key, entry)
    enter(app, "rules", "crapless")
    assert message in problems(app)[key]
    assert control(app, key)["entered"] == entry
    assert settings_line(app) == "500 games · fair dice · crapless rules · seed 1"


def test_a_refusal_ends_when_the_setting_changes_another_way():
    app = enter(unfold(open_page()), "games_typed", "0")
    assert (problems(enter(app, "games", 50)), control(app, "games_typed")["value"]) == ({}, "50")


def test_a_bad_entry_right_after_a_good_one_is_still_explained():
    app = send(unfold(open_page()), ("seed", "5"), ("seed", "five"))
    assert (query(app)["seed"], list(problems(app))) == ("5", ["seed_typed"])


def test_an_edit_that_is_sent_again_is_applied_once():
    app = press(open_page(), "roll_again")
    seed = query(app)["seed"]
    app.session_state["edit_log"] = dict(app.session_state["edit_log"])
    assert query(app.run())["seed"] == seed


def test_custom_rules_start_from_those_in_force_and_never_contradict():
    app = send(unfold(open_page()), ("rules", "seven-eleven"), ("rules", "custom"))
    assert "wins 46.59% of games" in answer(app)
    send(app, ("first_loses", "+2"), ("first_loses", "+11"))
    assert (query(app)["first_wins"], query(app)["first_loses"]) == ("7", "2,11")
    assert "first_wins" not in query(enter(app, "rules", "casino"))


def test_a_win_chance_of_zero_is_explained():
    assert "nothing can be divided by 0" in text(open_page("home", "die1=1,0,0,0,0,0"))


def test_compare_starts_from_one_and_six_and_names_them_everywhere():
    app = open_page("compare", f"die1={FAIR}")
    assert "dice weighted 2, 1, 1, 1, 1, 2" in settings_line(app)
    assert downloaded(app, "fair-vs-loaded")["Settings"][0] == settings_line(app)
    assert query(app)["die1"] == ",".join(*control(app, "dice")["dice"]) == "2,1,1,1,1,2"


def test_fair_dice_that_were_chosen_on_another_page_are_loaded_again():
    app = choose_preset(open_page("compare"), "Fair")
    choose_preset(go_to(app, "home"), "Fair")
    assert query(go_to(app, "compare"))["die1"] == "2,1,1,1,1,2"


def test_the_weight_curve_follows_dice_control():
    curve = charts(open_page("compare", "srr=7&faces=2,5"))[-1].data.query("part == 'curve'")
    assert curve.set_index("at").loc[1, "value"] == pytest.approx(641 / 1260)


def test_lengths_and_the_threshold():
    app = open_page("lengths")
    assert "With fair dice, about 1 game in 21 takes 10 or more" in text(app)
    assert figure(app, "10 or more throws") == f"{simulate().at_least(10).value:.2%}"
    send(app, ("tail", 21), ("scale", "log"))
    assert "Exact: 0.144%" in note(app, "21 or more throws")
    assert (query(app)["tail"], query(app)["scale"]) == ("21", "log")
    assert [t["Throw"].iloc[-1] for t in tables(unfold(app)) if "Throw" in t] == ["27+"]


def test_the_shooters_hand():
    said = text(open_page("lengths", "hand=154"))
    assert "3.38 throws and a hand 8.53" in said
    assert "end within 6 throws, the median" in said
    assert "1 hand in 5.59 billion" in said
    assert "a hand never ends" in text(unfold(open_page("lengths", "die1=1,1,1,0,0,0")))
