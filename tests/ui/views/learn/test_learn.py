import json
import re
from itertools import combinations
from urllib.parse import parse_qs
from xml.etree import ElementTree

import pytest

from craps_core import simulate
from craps_ui.views.learn.flowchart import LONGEST_LIST, totals_label
from tests.ui.app import (
    charts,
    control,
    downloaded,
    edit,
    markup,
    open_page,
    reply,
    run,
    tables,
    text,
    tiles,
    transmit,
    unfold,
)

EXERCISES = ("estimate_win_chance", "find_games_enough", "compare_fair_loaded")


def flowchart(settings, point=""):
    """The words of each box, as they are shown once this point is set."""
    bodies = markup(open_page("learn", settings))
    chart = ElementTree.fromstring(next(body for body in bodies if "flowchart" in body))
    for words in chart.iterfind(".//*[@data-point]"):
        if words.get("data-point") != point:
            words.text = ""
    return ["".join(box.itertext()).strip() for box in chart.iter() if box.tag in ("p", "li")]


def with_tasks_open():
    app = open_page("learn", "srr=7&rules=crapless&guess_win=50")
    for name in EXERCISES:
        app.session_state[f"fold_{name}"] = True
    return run(app)


def test_the_flowchart_gives_the_chance_of_each_way():
    assert flowchart("", point="4") == [
        "First throw",
        "7 or 11 Win 22.2%",
        "4, 5, 6, 8, 9 or 10 Your point 66.7%",
        "2, 3 or 12 Lose 11.1%",
        "Throw for 4: you win 33.3% of such games",
        "4 Win 8.3%",
        "anything else Throw again 75.0%",
        "7 Lose 16.7%",
    ]


def test_the_flowchart_follows_the_rules():
    assert flowchart("rules=seven-eleven")[3::4] == ["nothing Lose 0%", "7 or 11 Lose"]
    assert flowchart("rules=custom&point_loses=6,7", point="6")[-1] == "7 Lose 16.7%"
    assert len(flowchart("rules=custom&first_wins=4,5,6,7,8,9,10,11")) == 4


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("", "settles the game, or sets a point, which then races against 7. Press"),
        ("first_wins=4,5,6,7,8,9,10,11", "The first throw settles every game."),
        ("point_loses=none", "which is then sure to win."),
        ("first_wins=none&first_loses=none", "throw sets a point, which then races against 7. A"),
    ],
)
def test_the_answer_comes_from_the_rules(rules, words):
    assert words in text(open_page("learn", f"rules=custom&{rules}"))


def test_a_label_names_every_total_in_two_lines():
    for count in range(1, 12):
        for totals in combinations(range(2, 13), count):
            label = totals_label(totals)
            spans = re.findall(r"(\d+)(?:–(\d+))?", label)
            named = [n for first, last in spans for n in range(int(first), int(last or first) + 1)]
            assert (named, len(label) <= 2 * LONGEST_LIST) == (list(totals), True)


def test_the_throws_are_those_of_the_first_page():
    def throws(route):
        app = open_page(route, "seed=5&die1=2,1,1,1,1,2")
        script = reply(transmit(app, edit(app, "playback")))
        return [moment for moment in json.loads(script)["tables"][0] if moment[3]]

    here = throws("learn")
    assert (here[-1][0], here) == (12, throws("home")[: len(here)])


def test_no_task_tells_its_answer_and_nor_does_the_page_that_it_opens():
    app = with_tasks_open()
    assert not re.search(r"244|49\.\d|0\.49|39,5|3,95|4[46]\.\d|dice win more", text(app))
    assert tables(app) == []
    for name in ("exam", "challenge", "abbasi"):
        link = control(app, f"try_{name}")
        opened = open_page(link["path"] or "home", link["query"])
        assert (tiles(opened), charts(opened), "Predict first" in text(opened)) == ([], [], True)


def test_the_exercises():
    said, wins = text(unfold(open_page("learn"))), simulate(games=10_000).wins
    assert f"Our run won {wins:,}" in said
    assert f"{abs(wins / 10_000 / (244 / 495) - 1):.3%}" in said
    assert "Yours will differ: 95% of runs win 4,831 to 5,027" in said
    assert "under 1% takes 39,517 games, and under 0.1% takes 3,951,665" in said
    assert "17.8 standard errors" in said
    assert "339,928" in said


def test_abbasis_table():
    app = unfold(open_page("learn"))
    rows = downloaded(app, "abbasi")
    assert 1 < rows["Standard errors off, his"].max() < 1.05
    assert list(rows["Exact"][[0, 3]]) == pytest.approx([26981 / 57915, 47011 / 106260])
    assert list(rows["Published"]) == [0.46472, 3.40657, 0.03566, 0.44257, 3.23375, 0.02905]
    assert all(rows["Exact"][:3].values > rows["Exact"][3:].values)  # As its answer says.
    win = rows.iloc[0]
    assert win["Settings"].endswith("seven-eleven rules · seed 1")
    error = (win["Exact"] * (1 - win["Exact"]) / 100_000) ** 0.5
    assert win["Standard errors off, ours"] == pytest.approx(
        abs(win["Simulated"] - win["Exact"]) / error
    )
    assert list(tables(app)[0])[-2:] == ["His gap", "Our gap"]
    assert "A gap from the exact value is in standard errors" in text(app)


def test_the_exercises_open_with_a_seed_of_ones_own():
    app, names = with_tasks_open(), ("exam", "challenge", "abbasi")
    queries = [parse_qs(control(app, f"try_{name}")["query"]) for name in names]
    assert [each["games"] for each in queries] == [["10000"], ["5000000"], ["100000"]]
    assert [each["rules"] for each in queries] == [["casino"], ["casino"], ["seven-eleven"]]
    assert not any(each["seed"] == ["1"] or "srr" in each for each in queries)


def test_abbasis_long_games_wait_for_their_guess():
    app = unfold(open_page("learn", "predict=1&guess_win=50"))
    assert ("mean throws" in text(app), "3.5" in text(app)) == (True, False)
