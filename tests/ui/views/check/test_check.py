from urllib.parse import urlencode

import pytest

from craps_ui.charts.base import BLUE
from tests.ui.app import (
    answer,
    charts,
    control,
    downloaded,
    enter,
    figure,
    note,
    open_page,
    press,
    problems,
    query,
    send,
    tables,
    text,
    tiles,
    unfold,
)

FITS, UNUSUAL, NEVER = "could well give this", "unusual, but possible", "would almost never give"
FEW_DIGITS, NO_SUCH = "too few digits to judge", "No whole number of wins"
ABBASI = "rules=seven-eleven&die1=2,1,1,1,1,2"


def verdicts(app):
    return [each for each in (FITS, UNUSUAL, NEVER, FEW_DIGITS, NO_SUCH) if each in text(app)]


def reopened(app):
    return open_page("check", urlencode(query(app)))


@pytest.mark.parametrize("settings", ["", "given=rate", "my_wins=many"])
def test_no_verdict_without_input(settings):
    app = open_page("check", settings)
    assert (verdicts(app), tiles(app), control(app, "my_games")["value"]) == ([], [], "")


def test_half_a_result_gets_no_verdict_even_in_its_link():
    app = enter(open_page("check"), "my_games", "9000")
    assert verdicts(app) == verdicts(reopened(app)) == []


def test_the_defaults_get_a_verdict_when_they_are_typed():
    app = send(open_page("check"), ("my_games", "10,000"), ("my_wins", "Wins: 4950"))
    assert (query(app)["my_games"], query(app)["my_wins"]) == ("10000", "4950")
    assert verdicts(app) == verdicts(reopened(app)) == [FITS]
    assert verdicts(enter(app, "given", "rate")) == []
    assert verdicts(enter(app, "given", "wins")) == [FITS]
    assert verdicts(enter(app, "my_wins", " ")) == verdicts(reopened(app)) == []


@pytest.mark.parametrize("route", ["check", "accuracy"])
@pytest.mark.parametrize(
    ("settings", "verdict"),
    [("my_wins=4810", UNUSUAL), ("my_games=9000", NEVER), ("given=rate&my_rate=0.4931", FITS)],
)
def test_links_of_version_1_fill_in_their_defaults(route, settings, verdict):
    assert verdicts(open_page(route, settings)) == [verdict]


@pytest.mark.parametrize(
    ("settings", "verdict", "words"),
    [
        ("my_wins=4831", FITS, "A correct program could well give this result. In 10,000 games"),
        ("my_wins=4830", UNUSUAL, "will have 4,831 to 5,027 wins"),
        ("my_wins=9900", NEVER, "No common mistake fits. Check that the dice and rules"),
        ("given=rate&my_rate=0.2222", NEVER, "Only first-throw wins are counted"),
        ("given=rate&my_rate=0", NEVER, "Whole-number division"),
        ("given=rate&my_rate=0.49", FITS, "allowing for its rounding"),
        ("given=rate&my_games=10&my_rate=0.4929", NO_SUCH, "4 wins would be 0.4 and 5 wins"),
        ("given=rate&my_games=1000&my_rate=0.9724&program=1", NO_SUCH, "Wins divided by losses"),
        ("given=rate&my_games=1000000&my_rate=0.5", FEW_DIGITS, "from 450,000 to 550,000 wins"),
        ("my_wins=4659", NEVER, "Fair dice and seven-eleven rules would fit"),
        ("die1=1,0,0,0,0,0&my_wins=0", FITS, "have 0 wins"),
        ("die1=1,0,0,0,0,0&my_wins=1", NEVER, "nothing divides by 0"),
        ("die1=1,0,0,0,0,0&my_wins=1", NEVER, "luck gives at least 1 win in no run at all."),
        ("my_wins=4659", NEVER, "luck gives at most 4,659 wins less than 1 time in a million."),
        ("my_games=1&my_wins=1", FITS, "luck gives 1 win about 49 times in 100, and"),
        ("my_wins=4545", NEVER, "Too few games to name one cause. With only 10,000 games"),
        ("my_games=1e8&my_wins=45454545", NEVER, "No number of games tells apart those"),
        ("srr=7&my_wins=5087", FITS, "controlled to one 7 in 7 throws"),
    ],
)
def test_what_the_page_says(settings, verdict, words):
    app = open_page("check", settings)
    assert verdicts(app) == [verdict]
    assert words in text(app)


def test_the_figures():
    app = open_page("check", "my_wins=4810")
    assert (figure(app, "Your win rate"), note(app, "Your win rate")) == ("48.10%", "Exact: 49.29%")
    assert figure(app, "Your relative error") == "2.42%"
    assert note(app, "Your relative error") == "|(0.481000 − 0.492929) / 0.492929|"


def test_a_correct_result_under_other_settings():
    app = open_page("check", f"{ABBASI}&my_wins=4929")
    assert "with dice weighted 2, 1, 1, 1, 1, 2 and seven-eleven rules, luck" in text(app)
    assert "Fair dice and casino rules would fit this result." in text(app)
    assert verdicts(press(app, "use_fitting_game")) == [FITS]
    assert (query(app)["rules"], query(app)["die1"]) == ("casino", "1,1,1,1,1,1")


def test_a_pasted_line_gets_its_best_mistake_first():
    app = send(
        open_page("check", "given=rate"), ("my_games", "1e4"), ("my_rate", "Win rate: 0.4545")
    )
    assert query(app)["my_rate"] == "0.4545"
    mistakes = tables(app)[0]
    assert mistakes["Mistake"][0] == "One draw from 2 to 12 in place of two dice"
    assert len(mistakes) == 5
    assert downloaded(app, "fitting-slips")["Settles on"][0] == pytest.approx(5 / 11)


def test_no_verdict_stays_under_a_refused_entry():
    app = enter(open_page("check", "given=rate&my_rate=0.4931"), "my_rate", "half")
    assert "The rate must be a number" in problems(app)["my_rate_typed"]
    assert (control(app, "my_rate")["entered"], verdicts(app), tiles(app)) == ("half", [], [])
    assert verdicts(enter(app, "my_rate", "0.4931")) == [FITS]


def test_more_wins_than_games():
    app = open_page("check", "my_wins=10001")
    assert "more wins (10,001) than games (10,000)" in text(app)
    assert verdicts(app) == []


def test_all_mistakes_are_listed():
    app = unfold(open_page("check"))
    assert "Losses are counted as wins,0.5071" in text(app)
    assert "The program never finishes" in text(app)


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ("my_games=1e7&my_wins=4583000", ["One draw from 1 to 12 in place of two dice"]),
        (
            "my_games=1e6&my_wins=888700",
            ["A point is never lost", "7 does not lose after the point"],
        ),
        ("my_games=10000&my_wins=10000", ["Every game is counted as a win"]),
    ],
)
def test_the_cause_is_named_and_drawn(settings, names):
    app = open_page("check", settings)
    assert list(tables(app)[0]["Mistake"]) == names
    marks = charts(app)[0].data.query("part == 'mark'")
    assert list(marks["name"]) == ["Luck alone", "Best fit", marks["name"].iloc[2]]
    correct, cause, yours = marks["rate"]
    assert (correct, cause) == (244 / 495, pytest.approx(yours, abs=0.001))


@pytest.mark.parametrize(
    ("wins", "promise", "verdict"), [(5027, "would fit", FITS), (5028, "still be unusual", UNUSUAL)]
)
def test_other_settings_give_the_verdict_that_was_promised(wins, promise, verdict):
    app = open_page("check", f"rules=seven-eleven&my_wins={wins}")
    (said,) = (line for line in text(app).splitlines() if line.startswith("Fair dice and casino"))
    assert promise in said
    assert verdicts(press(app, "use_fitting_game")) == [verdict]


@pytest.mark.parametrize(
    ("box", "line", "entered"),
    [
        ("games", "Won 2468 out of 5000", "5000 2468"),
        ("wins", "Won 2468 out of 5000", "5000 2468"),
        ("rate", "Won 2468 out of 5000", "5000 2468"),
        ("wins", "2468/5000", "5000 2468"),
        ("wins", "Wins: 2,468, losses: 2,532", "5000 2468"),
        ("wins", "Won 2468 of 5000 games (49.36%)", "5000 2468"),
        ("wins", "Win rate 0.4936 after 5000 games", "5000 0.4936"),
        ("rate", "Wins: 49", "100 49"),
        ("rate", "Win percentage: 49", "100 49%"),
        ("wins", "49,3 %", "100 49,3%"),
        ("games", "Count of winning games: 57", "100 57"),
        ("rate", "After 1000 games the win rate is 0.47", "1000 0.47"),
    ],
)
def test_a_printed_line_fills_the_boxes(box, line, entered):
    app = open_page("check", f"my_games=100&given={'rate' if box == 'rate' else 'wins'}")
    sent = query(enter(app, f"my_{box}", line))
    given = sent.get("given", "wins")
    assert f"{sent['my_games']} {sent[f'my_{given}']}" == entered
    assert given == ("rate" if {*entered} & {*".%"} else "wins")


def test_38_wins_in_100_real_games():
    app = open_page("check", "my_games=100&my_wins=38")
    assert answer(app) == (
        "This is unusual, but possible. In 100 games with fair dice and casino rules, luck gives "
        "at most 38 wins about 1 time in 66, and a result this far out on either side about 1 "
        "time in 33."
    )
    points = charts(app)[0].data
    bars = points.query("part == 'bar'")
    shaded = bars.query(f"colour == '{BLUE}'")
    assert shaded["high"].max() == 0.385
    assert shaded["height"].sum() / bars["height"].sum() == pytest.approx(0.015107, abs=1e-4)
    assert "Your result\nThis or lower: 1.5% of runs" in list(points["name"])
    assert (tables(app), "mistake" in text(app)) == ([], False)
    assert len(tables(press(app, "ask_mistakes"))[0]) == 5
    assert "Too few games to name one cause" in text(reopened(app))
    assert tables(enter(app, "program", "0")) == []


def test_with_no_result_the_likely_range_is_shaded():
    app = open_page("check")
    points = charts(app)[0].data
    shaded = points[points["shade"] == points["shade"].max()]
    assert (shaded["rate"].min(), shaded["high"].max()) == (0.48305, 0.50275)
    assert "4,831 to 5,027 wins. That likely range is shaded." in text(app)
    assert list(points["name"].dropna()) == ["Luck alone"]


def test_the_page_says_how_a_line_was_read_while_the_boxes_hold_it():
    app = enter(open_page("check"), "my_wins", "The house won 101430 of 200000 games")
    said = "as 98,570 wins for the player in 200,000 games, since the house won 101,430."
    assert (said in text(app), verdicts(app)) == (True, [FITS])
    assert said not in text(enter(app, "my_wins", "98000"))


def test_a_line_that_is_not_all_understood_waits_for_one_tap():
    app = open_page("check", "my_games=100&my_wins=49")
    enter(app, "my_wins", "Hits: 470 of 1000")
    assert "Is this 470 wins for the player in 1,000 games?" in text(app)
    assert "Hits was not understood" in text(app)
    assert (verdicts(app), tiles(app), query(app)["my_wins"]) == ([], [], "49")
    send(app, ("confirm_line", ""), ("confirm_line", ""))
    assert (query(app)["my_games"], query(app)["my_wins"], verdicts(app)) == ("1000", "470", [FITS])


def test_typing_a_number_turns_a_proposal_down():
    app = enter(open_page("check", "my_games=100&my_wins=49"), "my_wins", "Hits: 470 of 1000")
    send(app, ("my_wins", "50"), ("confirm_line", ""))
    assert (query(app)["my_games"], query(app)["my_wins"], verdicts(app)) == ("100", "50", [FITS])


@pytest.mark.parametrize("entry", ["-5", "2468.5", "many", "10.000", "1e99"])
def test_a_bad_count_is_refused_as_one(entry):
    app = enter(open_page("check"), "my_wins", entry)
    assert "The number of wins must be a whole number" in problems(app)["my_wins_typed"]
