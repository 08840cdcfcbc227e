import io
from fractions import Fraction as F

import pandas as pd
import pytest

from craps_core import simulate
from craps_core.estimates import Estimate, mean, proportion
from craps_ui.downloads import csv_bytes
from craps_ui.formats import NUMBER, Figure, percent, plain, rough
from craps_ui.sections.run_tables import game_records


@pytest.mark.parametrize(
    ("games", "shown"), [(10, "40%"), (100_000, "49.29%"), (10**12, "49.292929%")]
)
def test_digits_follow_the_interval(games, shown):
    assert Figure(proportion(games * 244 // 495, games), None).value == shown


@pytest.mark.parametrize(
    ("share", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        (1e-6, "0.00010%"),
        (1 - F(1, 10**6), "99.99990%"),
        (F(3, 10**400), "3.0 × 10⁻³⁹⁸%"),
    ],
)
def test_a_small_chance_is_never_rounded_away(share, shown):
    assert percent(share) == shown


RARE = ("No honest range: rare events carry this figure", "no range: rare events carry it")
PLAIN = ("Likely range 6.5% to 8.8%", "6.5% to 8.8%")
SEEN = Estimate(0.076, 0.065, 0.088)


@pytest.mark.parametrize(
    ("figure", "words"),
    [
        (Figure(SEEN, 0.07), PLAIN),
        (Figure(SEEN, None), PLAIN),
        (Figure(SEEN, 0.06, exact_is_own=False), PLAIN),
        (
            Figure(SEEN, 0.06),
            (
                "Likely range 6.5% to 8.8%. It misses the exact value by luck, as 1 in 20 do",
                "6.5% to 8.8%, misses by luck",
            ),
        ),
        (Figure(SEEN.trusted_if(True), 0.07), PLAIN),
        (Figure(SEEN.trusted_if(False), 0.06), RARE),
        (Figure(Estimate(2, 2, 2), 6, NUMBER), RARE),
        (Figure(proportion(10, 10), 1 + 1e-15), ("Likely range 72% to 100%", "72% to 100%")),
        (
            Figure(mean(4, 16, 1), 3, NUMBER),
            ("No likely range from a single result", "no range from one result"),
        ),
    ],
)
def test_what_is_said_about_a_range(figure, words):
    assert (figure.range_note, figure.range_brief) == words


def test_large_numbers_in_words():
    assert [rough(n) for n in (2.5, 20.8, 10**6, 5_590_264_072)] == [
        "2.5",
        "21",
        "1 million",
        "5.59 billion",
    ]


def test_users_text_is_not_markdown():
    assert plain("$1 <b> “`*x*`”") == r"\$1 \<b\> `'*x*'`"


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"])
def test_users_text_is_not_a_formula(formula):
    frame = pd.read_csv(io.BytesIO(csv_bytes([{"Text": formula, "Loss": -1.5}], {})))
    assert frame.to_dict("records") == [{"Text": f"'{formula}", "Loss": -1.5}]


def test_the_games_file_agrees_with_the_run():
    run = simulate(games=54_321)
    frame = pd.read_csv(io.BytesIO(csv_bytes(game_records(run), {"Link": "here"})))
    assert list(frame) == ["Game", "First throw", "Throws", "Outcome", "Link"]
    assert (len(frame), frame["Throws"].sum()) == (run.games, run.total_throws)
    assert (frame["Outcome"] == "won").sum() == run.wins
    assert (frame["First throw"] == 4).sum() == sum(run.by_point[4])
