import pytest

from tests.pages.app import figure, open_page, query, run, text


def test_the_games_needed_can_be_run():
    app = open_page("accuracy")
    assert "It takes 39,517 games" in text(app)
    assert query(run(app.button("run_needed").click()))["games"] == "39517"
    assert "Repeat the run of 39,517 games" in text(app)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("error_kind=absolute&error=0.1", "960,173 games"),
        ("error=0.00001", "above the limit"),
        ("error=50", "only a rough guide"),
        ("die1=1,0,0,0,0,0", "does not exist"),
        ("measure=tail", "chance of 10 or more throws within 1%"),
        ("games=10000", "Exact: 7.7"),
        ("", "To tell these dice from fair: Never"),
        ("", "A correct program could well give"),
        ("my_wins=4810", "unusual, but possible"),
        ("given=rate&my_rate=0.2222", "Only first-throw wins are counted"),
        ("my_wins=7000", "No common slip fits"),
        ("my_wins=10001", "more wins (10,001) than games (10,000)"),
    ],
)
def test_what_the_accuracy_page_says(settings, expected):
    assert expected in text(open_page("accuracy", settings))


def test_a_rate_that_is_no_number():
    app = run(open_page("accuracy", "given=rate").text_input("my_rate_typed").set_value("half"))
    assert "The rate must be a number" in app.error[0].value
    assert app.text_input("my_rate_typed").value == "half"


def test_playing_by_hand():
    app = run(open_page("learn", "die1=0,0,1,0,0,0").button("throw_once").click())
    assert "3 + 3 = 6: that is now your point" in text(app)
    assert (figure(app, "Point"), figure(app, "Win chance from here")) == ("6", "100%")
    assert "the point again, you win" in text(run(app.button("finish_game").click()))
    assert figure(run(app.button("play_100").click()), "Won – lost") == "101 – 0"
    assert figure(run(app.button("start_again").click()), "Won – lost") == "0 – 0"


def test_the_rules_come_from_the_rule_set():
    said = text(open_page("learn", "rules=seven-eleven"))
    assert "No first throw loses at once" in said
    assert "unless 7 or 11 comes first" in said


def test_abbasis_figures():
    app = open_page("learn")
    assert "17.8 standard errors" in text(app)
    assert "339,928" in text(app)
    apart = [float(cell.split()[0]) for cell in app.table[0].value["Standard errors off"]]
    assert (len(apart), 1 < max(apart) < 1.05) == (6, True)
