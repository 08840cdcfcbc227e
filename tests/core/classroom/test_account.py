"""No number is lost in silence, in lists whose every cell is known to the test."""

import csv
import io
from random import Random

import pytest

from craps_core.classroom.reading import read_results
from craps_core.errors import InputError
from craps_core.tabular.marks import Marks
from tests.core.classroom.lists import SAMPLES, reading
from tests.core.rolls.files import xlsx

# For each role: some headers, and the ways of writing a cell from the games and wins.
MEANINGS = {
    "games": (["Games", "Spiele", "How many games did you play?"], ["{games}", "{games:,}"]),
    "wins": (["Wins", "Games won", "Siege"], ["{wins}", "{wins:,}", "{wins} of {games}"]),
    "losses": (["Losses", "Lost"], ["{losses}"]),
    "rate": (["Win rate", "Quote"], ["{rate:.4f}", "{rate:.2%}", "{rate:g}"]),
}
EXTRAS = [
    ("Throws", "{other}"),
    ("ID", "{other}"),
    ("Time (s)", "0.{other}"),
    ("Did you like the rules?", "Yes"),
    ("Comment", "took {other} ms"),
    ("Timestamp", "2026-03-12 09:10"),
]
SHAPES = ["games wins", "wins losses", "games rate", "games wins losses rate"]
TITLES = [[], [["Craps, week 12"]], [["Class", "7"]], [["Games each:", "100"], ["Year", "2026"]]]


def generated(seed, headed):
    """The rows, each student's games and wins by row number, and each column's role."""
    random = Random(seed)
    columns = [("name", "Name", "Student {letter}")]
    columns += [(r, *map(random.choice, MEANINGS[r])) for r in random.choice(SHAPES).split()]
    columns += [("ignore", *extra) for extra in random.sample(EXTRAS, random.randrange(4))]
    random.shuffle(columns)
    rows = [*random.choice(TITLES), *[[title for _, title, _ in columns]] * headed]
    truth = {}
    for letter in "ABCDEFG"[: random.randint(2, 7)]:
        games = random.choice([100, 1000, 10_000])
        wins = random.randint(games * 4 // 10, games * 6 // 10)
        values = {"games": games, "wins": wins, "losses": games - wins, "rate": wins / games}
        other = random.randint(20_001, 99_999)
        rows.append([cell.format(letter=letter, other=other, **values) for *_, cell in columns])
        truth[len(rows)] = games, wins
    if random.random() < 0.3:
        rows.append(["Student Z" if role == "name" else "about 50" for role, *_ in columns])
    return rows, truth, [role for role, *_ in columns]


def saved(rows, seed):
    if seed % 10 == 0:
        return xlsx(Class=rows)
    text = io.StringIO()
    csv.writer(text, delimiter=",;\t"[seed % 3]).writerows(rows)
    return text.getvalue()


def results_of(found):
    return [] if isinstance(found.result, InputError) else read_results(found.result, None)[0]


def holds(results, truth):
    return [each.row for each in results] == [*truth] and all(
        each.claim.games == truth[each.row][0] and truth[each.row][1] in each.claim.possible_wins()
        for each in results
    )


def test_a_list_with_a_header_is_read_and_is_sure_unless_it_holds_more():
    for seed in range(150):
        rows, truth, _ = generated(seed, headed=True)
        found = reading(saved(rows, seed))
        extras = {*rows[min(truth) - 2]} & {title for title, _ in EXTRAS} - {"Timestamp"}
        is_plain = not extras and max(truth) == len(rows)
        assert (holds(results_of(found), truth), not found.account.confirm) == (True, is_plain), (
            seed
        )


def test_without_a_header_a_list_is_right_or_not_sure_and_taps_put_it_right():
    sure = 0
    for seed in range(150):
        rows, truth, roles = generated(seed, headed=False)
        found = reading(data := saved(rows, seed))
        if not (found.account.confirm or found.refusal or found.result.lacks_games):
            assert holds(results_of(found), truth), seed
            sure += 1
        marks = Marks(dict(enumerate(roles, 1)), dict.fromkeys(range(1, min(truth)), "ignore"))
        assert holds(results_of(reading(data, marks=marks)), truth), seed
    assert sure > 5


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Losses", "50"),
        ("Win rate", "0.51"),
        ("Guess (%)", "140"),
        ("Guess (%)", "40 or 50"),
    ],
)
def test_a_number_that_its_row_contradicts(header, cell):
    good = {"Losses": "51", "Win rate": "0.49"}.get(header, "45")
    text = f"Name,Games,Wins,{header}\nA,100,49,{good}\nB,100,49,{cell}"
    account = reading(text).account
    assert [line.reason for line in account.skipped] == [
        f"“{cell}” does not match the rest of its row."
    ]
    assert f"“{cell}” in line 3" in account.confirm


PLAIN = "Name,Games,Wins\nAnn,100,49\nBob,100,52\nCy,200,93\n"


@pytest.mark.parametrize(
    "text",
    [
        *(PLAIN.replace(",", separator) for separator in (",", ";", "\t", ", ", " ")),
        *(PLAIN.upper(), PLAIN.replace("\n", "\n,,\n"), "Our results, class 7B\n\n" + PLAIN),
        *(PLAIN + "Total,400,194", PLAIN.partition("\n")[2], PLAIN.replace("Ann", "\x1b[1mAnn")),
        "Timestamp,Your name,How many games did you play?,How many did you win?\n"
        "12/25/2026 9:00:10,Ann,100,49",
    ],
)
def test_a_plain_list_is_sure(text):
    found = reading(text.encode())
    assert (found.account.confirm, results_of(found)[0].claim.games) == (None, 100)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ((SAMPLES / "comment-taken-for-names.csv").read_bytes(), "“What surprised you?”"),
        ((SAMPLES / "house-wins-first.csv").read_bytes(), "column 3 (“House wins”), left out"),
        ((SAMPLES / "last-row-like-a-sum.csv").read_bytes(), "line 4, taken for a student"),
        (PLAIN.replace("Wins", "House wins"), "the title “House wins”"),
        (PLAIN.replace("Wins", "Wins at first"), "the title “Wins at first”"),
        (PLAIN + "Total,400,200", "line 5"),
        (PLAIN + "Di,100,absent", "line 5"),
        (PLAIN + "Di,100,49 # 2 tries", "the comment in line 5"),
        ("Name,Games,Wins,Age\nA,100,49,17\nB,100,52,16", "column 4 (“Age”)"),
        ("Name,Height,Weight\nA,170,60\nB,180,70", "the titles “Height” and “Weight”"),
        ("Ann,172,61\nBob,181,74", "column 2, taken for the games"),
        ("Name,Guess,Games,Wins\nA,25,50,22\nB,20,50,27", "taken for percentages"),
        (xlsx(May=[("Games", "Wins"), (100, 49)], June=[(100, 52)]), "the other sheet “June”"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_anything_else_is_a_proposal(data, cause):
    assert cause in reading(data).account.confirm


def test_whole_guesses_are_percentages():
    found = reading((SAMPLES / "bare-guesses.csv").read_bytes())
    guesses = [100 * each.guesses[0].chance for each in results_of(found)]
    assert (guesses, found.account.confirm) == ([50, 45, 40, 50, 60, 33, 48, 50], None)
