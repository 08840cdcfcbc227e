import re
from itertools import combinations
from urllib.parse import parse_qs

import pytest

from craps_core import Rules, simulate
from craps_ui.views.learn import by_hand
from craps_ui.views.learn.drawings import rules_diagram
from tests.ui.app import (
    control,
    downloaded,
    figure,
    open_page,
    press,
    query,
    tables,
    text,
    unfold,
)


def test_playing_by_hand():
    app = press(open_page("learn", "die1=0,0,1,0,0,0&seed=5"), "throw_once")
    assert "3 + 3 = 6: that is now your point" in text(app)
    assert (figure(app, "Point"), figure(app, "Win chance from here")) == ("6", "100%")
    assert "the point again, you win" in text(press(app, "finish_game"))
    assert figure(press(app, "play_100"), "Won – lost") == "101 – 0"
    assert "100% won" in text(app)
    assert "1 throw so far in this game" in text(press(app, "throw_once"))
    assert figure(press(app, "start_again"), "Won – lost") == "0 – 0"
    assert query(app)["seed"] == "5"


def test_losing_by_hand():
    app = press(open_page("learn", "die1=1,0,0,0,0,0"), "throw_once")
    assert "1 + 1 = 2: you lose at once" in text(app)
    assert figure(app, "Won – lost") == "0 – 1"


def test_each_visitor_and_each_start_has_fresh_throws():
    first, second = open_page("learn"), open_page("learn")
    seeds = [app.session_state[by_hand._BOARD].seed for app in (first, second)]
    seeds.append(press(first, "start_again").session_state[by_hand._BOARD].seed)
    assert len(set(seeds)) == 3


def test_a_long_games_history_starts_with_its_point():
    app = open_page("learn")
    table = app.session_state[by_hand._BOARD]
    for faces in [(3, 4), (4, 6), *[(2, 3)] * 15]:
        table = table.after(faces)
    app.session_state[by_hand._BOARD] = table
    said = text(app.run())
    assert "4 + 6 = 10: that is now your point.  \nThen 4 throws that settled nothing." in said
    assert said.count("2 + 3 = 5: not 10, throw again") == 11
    assert "16 throws so far in this game" in said
    assert figure(app, "Win chance from here") == "33.33%"
    app.session_state[by_hand._BOARD] = table.after((5, 5)).after((4, 4)).after((6, 1))
    assert "6 + 1 = 7: it came before 8, you lose" in text(app.run())
    assert (figure(app, "Won – lost"), "67% won" in text(app)) == ("2 – 1", True)


def test_the_rules_come_from_the_rule_set():
    said = text(open_page("learn", "rules=seven-eleven"))
    assert "A first throw of 7 or 11 wins at once. No first throw loses at once" in said
    assert "unless 7 or 11 comes first" in said


def words_in(diagram):
    return re.findall(r">([^<]+)</text>", diagram)


def test_the_diagram():
    words = words_in(rules_diagram(Rules({7, 11}, {2, 3, 4, 5, 12}, {6})))
    assert words[:5] == ["First throw", "7 or 11", "Win", "2–5, 12", "Lose"]
    assert words[8:12] == ["the point", "Win", "6", "Lose"]


@pytest.mark.parametrize("count", range(1, 12))
def test_the_diagram_names_every_total_in_two_lines(count):
    for totals in combinations(range(2, 13), count):
        words = words_in(rules_diagram(Rules(totals, (), ())))
        lines = words[1 : words.index("Win")]
        spans = re.findall(r"(\d+)(?:–(\d+))?", " ".join(lines))
        named = [n for first, last in spans for n in range(int(first), int(last or first) + 1)]
        assert (named, len(lines) <= 2) == (list(totals), True)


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
    win = rows.iloc[0]
    assert win["Settings"].endswith("seven-eleven rules · seed 1")
    error = (win["Exact"] * (1 - win["Exact"]) / 100_000) ** 0.5
    assert win["Standard errors off, ours"] == pytest.approx(
        abs(win["Simulated"] - win["Exact"]) / error
    )
    assert list(tables(app)[0])[-2:] == ["Standard errors off, his", "Standard errors off, ours"]


def test_the_exercises_open_with_a_seed_of_ones_own():
    app = unfold(open_page("learn", "srr=7&rules=crapless"))
    queries = [
        parse_qs(control(app, f"go_{to}")["query"]) for to in ("home", "accuracy", "compare")
    ]
    assert [each["games"] for each in queries] == [["10000"], ["5000000"], ["100000"]]
    assert [each["rules"] for each in queries] == [["casino"], ["casino"], ["seven-eleven"]]
    assert not any(each["seed"] == ["1"] or "srr" in each for each in queries)
