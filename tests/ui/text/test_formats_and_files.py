import io
import re
from fractions import Fraction as F

import pandas as pd
import pytest

from craps_core import Dice, simulate
from craps_core.estimates import Estimate, difference, mean, proportion
from craps_ui.shared.run_tables import game_records
from craps_ui.shell.downloads import csv_bytes
from craps_ui.text.formats import (
    NUMBER,
    Measurement,
    money,
    number,
    one_in,
    percent,
    percents_apart,
    plain,
    rough,
    scientific,
)
from craps_ui.text.words import dice_in_words, gap_in_words


@pytest.mark.parametrize(
    ("games", "shown"), [(10, "40%"), (100_000, "49.29%"), (10**12, "49.292929%")]
)
def test_digits_follow_the_interval(games, shown):
    assert Measurement(proportion(games * 244 // 495, games), None).value == shown


@pytest.mark.parametrize(
    ("share", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        (5e-324, "almost 0%"),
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
        (Measurement(SEEN, 0.07), PLAIN),
        (Measurement(SEEN, None), PLAIN),
        (Measurement(SEEN, 0.06, exact_is_own=False), PLAIN),
        (
            Measurement(SEEN, 0.06),
            (
                "Likely range 6.5% to 8.8%. It misses the exact value by luck, as 1 in 20 do",
                "6.5% to 8.8%, misses by luck",
            ),
        ),
        (Measurement(SEEN.trusted_if(True), 0.07), PLAIN),
        (Measurement(SEEN.trusted_if(False), 0.06), RARE),
        (Measurement(Estimate(2, 2, 2), 6, NUMBER), RARE),
        (Measurement(Estimate(2, 2, 2), 2), ("Every result was the same", "the same every time")),
        (Measurement(proportion(10, 10), 1 + 1e-15), ("Likely range 72% to 100%", "72% to 100%")),
        (
            Measurement(mean(4, 16, 1), 3, NUMBER),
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


def test_rounding_up_carries_into_the_next_power():
    assert (scientific(996 * 10**60), scientific(F(-999, 10**9))) == ("1.0 × 10⁶³", "−1.0 × 10⁻⁶")
    assert (rough(10**9 - 1), rough(10**15 - 1)) == ("1 billion", "1.0 × 10¹⁵")


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (F(0), "no hand lasts"),
        (F(1, 21), "about 1 hand in 21 lasts"),
        (F(1, 2), "about 1 hand in 2 lasts"),
        (F(2, 3), "about 67 hands in 100 last"),
        (F(99, 100), "about 99 hands in 100 last"),
        (F(999, 1000), "nearly every hand lasts"),
        (F(1), "every hand lasts"),
    ],
)
def test_a_chance_in_words(chance, words):
    assert one_in(chance, "hand", "last") == words


def test_two_chances_get_the_digits_that_tell_them_apart():
    assert percents_apart(0.492929, 0.492931) == ("49.2929%", "49.2931%")
    assert percents_apart(F(1, 2), F(1, 2) + F(1, 10**20)) is None


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        (Dice([2] * 6, [3] * 6), "fair dice"),
        (Dice(throws_per_seven=7), "dice controlled to one 7 in 7 throws"),
        (Dice(throws_per_seven=6), "dice controlled to one 7 in 6 throws"),
        (
            Dice([2, 1, 1, 1, 1, 2], throws_per_seven="6.5"),
            "dice weighted 2, 1, 1, 1, 1, 2, controlled to one 7 in 6.5 throws",
        ),
    ],
)
def test_dice_in_words(dice, words):
    assert dice_in_words(dice) == words


def test_every_half_rounds_away_from_zero():
    for wins in range(5, 100_000, 370):
        up = f"{(wins + 5) // 1000}.{(wins + 5) // 10 % 100:02}%"
        if wins > 10:
            assert percent(wins / 100_000) == percent(F(wins, 100_000)) == up
    assert [number(n, 0) for n in (0.5, 1.5, 2.5, -2.5, -0.4)] == ["1", "2", "3", "−3", "0"]
    assert [number(n) for n in (1.005, 1234.565, 1.00499999)] == ["1.01", "1,234.57", "1.00"]
    assert (money(0.5), money(250, 0), scientific(125 * 10**20)) == ("$0.01", "$3", "1.3 × 10²²")
    assert one_in(F(125, 200), "game") == "about 63 games in 100"
    for wins in range(44_005, 49_000, 10):
        gap = difference(proportion(wins, 100_000), proportion(49_160, 100_000))
        assert percent(gap.value) == percent(F(wins - 49_160, 100_000))


@pytest.mark.parametrize(
    ("low", "exact", "words"),
    [
        (-0.1, 0.1, "cannot be told"),
        (0.05, 0.1, "more than luck"),
        (0.05, 0, "but is luck"),
        (0.05, -0.01, "the other way"),
    ],
)
def test_what_a_gap_shows(low, exact, words):
    assert words in gap_in_words(Measurement(Estimate(0.1, low, 0.3), exact))


def test_users_text_is_not_markdown():
    assert plain("$1 <b> “`*x*`”") == r"\$1 \<b\> `'*x*'`"


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "9;=1+1;x"])
def test_users_text_is_not_a_formula(formula):
    frame = pd.read_csv(io.BytesIO(csv_bytes([{"Text": formula, "Loss": -1.5}], {})))
    written, loss = frame.iloc[0]
    assert (written.replace("'", ""), loss) == (formula, -1.5)
    cells = [written, *re.split("[;\t]", written)]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


def test_the_games_file_agrees_with_the_run():
    run = simulate(games=54_321)
    frame = pd.read_csv(io.BytesIO(csv_bytes(game_records(run), {"Link": "here"})))
    assert list(frame) == ["Game", "First throw", "Throws", "Outcome", "Link"]
    assert (len(frame), frame["Throws"].sum()) == (run.games, run.total_throws)
    assert (frame["Outcome"] == "won").sum() == run.wins
    assert (frame["First throw"] == 4).sum() == sum(run.by_point[4])
