import pytest

from craps_core import Dice, simulate
from tests.pages.app import TYPED_FOLD, figure, open_page, query, run, text, unfold


def type_in(app, key, value):
    widget = unfold(app).text_input(key).set_value(value)
    app.session_state[TYPED_FOLD] = True
    return run(widget)


def test_home_shows_the_run_beside_the_exact_value():
    app, expected = open_page(), simulate()
    assert f"won {expected.wins:,} and lost {expected.losses:,}" in text(app)
    assert f"{expected.total_throws:,} throws" in text(app)
    assert (figure(app, "Exact win chance"), "244/495" in text(app)) == ("49.29%", True)


def test_sliders_change_the_run_and_the_link():
    app = run(open_page().slider("die1_face1").set_value(2.0))
    run(app.slider("die1_face6").set_value(2.0))
    run(app.select_slider("games").set_value(10_000))
    assert (query(app)["die1"], query(app)["games"]) == ("2,1,1,1,1,2", "10000")
    wins, exact = simulate(Dice([2, 1, 1, 1, 1, 2]), games=10_000).wins, 2269 / 5168
    assert figure(app, "Relative error") == f"{abs(wins / 10_000 - exact) / exact:.2%}"
    assert "25.0%" in app.slider("die1_face6").label


def test_moving_one_slider_keeps_the_other_values_exact():
    app = open_page("home", "games=12345&die1=1/3,0.12345678901234567891,1,1,1,1")
    run(app.slider("die1_face3").set_value(0.3))
    assert query(app)["die1"] == "1/3,0.12345678901234567891,0.3,1,1,1"
    assert app.select_slider("games").value == 12345


def test_presets_rules_roll_again_and_reset():
    app = run(open_page().pills("preset").set_value("Wolf's pair"))
    assert figure(app, "Exact win chance") == "48.99%"
    run(app.pills("preset").set_value("Fair"))
    run(app.segmented_control("rules").set_value("seven-eleven"))
    assert (figure(app, "Exact win chance"), "die2" in query(app)) == ("46.59%", False)
    assert query(run(app.button("roll_again").click()))["seed"] != "1"
    assert run(app.button("reset").click()).caption[0].value == open_page().caption[0].value


def test_a_different_second_die():
    app = run(unfold(open_page()).toggle("two_dice").set_value(True))
    assert figure(type_in(app, "die2_typed", "2 1 1 1 1 2"), "Exact win chance") == "47.20%"


@pytest.mark.parametrize(
    ("key", "entry", "message"),
    [
        ("die1_typed", "1,1,1,1,1", "has 5"),
        ("die1_typed", "1,1,-1,1,1,1", "face 3"),
        ("die1_typed", "1e999999999,1,1,1,1,1", "face 1"),
        ("games_typed", "0", "from 1 to 1,000,000,000,000"),
        ("seed_typed", "inf", "The seed"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_lost(key, entry, message):
    app = type_in(open_page("home", "games=500&rules=crapless"), key, entry)
    assert message in app.error[0].value
    assert unfold(app).text_input(key).value == entry
    assert app.caption[0].value == "500 games · fair dice · crapless rules · seed 1"


def test_sliding_through_all_zeros():
    app = run(open_page("home", "die1=1,0,0,0,0,0").slider("die1_face1").set_value(0.0))
    assert "All six weights are 0" in app.error[0].value
    run(app.slider("die1_face2").set_value(1.0))
    assert (query(app)["die1"], len(app.error)) == ("0,1,0,0,0,0", 0)


def test_contradictory_rules_can_be_put_right():
    app = run(open_page("home", "rules=custom").multiselect("first_loses").select(11))
    assert "11 cannot both win and lose" in app.error[0].value
    run(app.multiselect("first_wins").unselect(11))
    assert (query(app)["first_wins"], query(app)["first_loses"]) == ("7", "2,3,11,12")


def test_a_win_chance_of_zero_is_explained():
    assert "nothing can be divided by 0" in text(open_page("home", "die1=1,0,0,0,0,0"))


def test_compare_starts_from_one_and_six():
    app = open_page("compare")
    assert "1 and 6 twice as likely" in app.info[0].value
    rows = app.table[0].value.set_index("Figure")
    assert rows.loc["Win chance, exact"].tolist() == ["49.29%", "43.90%"]
    assert rows.loc["10 or more throws, exact", "Loaded"] == "3.96%"
    assert rows.loc["Total throws, simulated", "Fair"] == f"{simulate(stream=1).total_throws:,}"
    assert "more than luck explains" in text(app)
    assert "first-throw win rises by 2.78" in text(app)
    run(app.slider("die1_face2").set_value(3.0))
    assert (query(app)["die1"], len(app.info)) == ("2,3,1,1,1,2", 0)


def test_compare_admits_when_it_cannot_tell():
    assert "cannot be told from luck" in text(open_page("compare", "games=100&die1=1,2,1,1,2,1"))


def test_lengths_and_the_threshold():
    app = open_page("lengths")
    assert "About 1 game in 21 takes 10 or more" in text(app)
    assert figure(app, "10 or more throws") == f"{simulate().at_least(10).value:.2%}"
    run(app.select_slider("tail").set_value(21))
    run(app.toggle("scale").set_value(True))
    assert "against an exact 0.144%" in text(app)
    assert (query(app)["tail"], query(app)["scale"]) == ("21", "log")
    assert unfold(app).table[0].value["Throw"].iloc[-1] == "27+"


def test_the_shooters_hand():
    said = text(open_page("lengths", "hand=154"))
    assert "3.38 throws and a hand 8.53" in said
    assert "1 hand in 5.59 billion" in said
    assert "a hand never ends" in text(open_page("lengths", "die1=1,1,1,0,0,0"))
