"""No number is lost in silence, in lists whose every cell is known to the test."""

import csv
import io
from dataclasses import replace
from random import Random

import pytest

from craps_core.classroom.account import MISMATCH, UNUSED_COLUMN, unused_cells
from craps_core.classroom.class_list import open_list
from craps_core.classroom.reading import read_results
from craps_core.inference.result_check import Claim
from craps_core.tabular.marks import Marks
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


def reading(students):
    results, bad = read_results(students, open_link=None)
    return results, {(c.row, c.column): c.reason for c in unused_cells(students, results, bad)}


def holds(results, truth):
    return [each.row for each in results] == [*truth] and all(
        each.claim.games == truth[each.row][0] and truth[each.row][1] in each.claim.possible_wins()
        for each in results
    )


@pytest.mark.parametrize("seeds", [range(start, start + 100) for start in (0, 100)], ids=str)
def test_a_list_with_a_header_is_read_and_all_other_numbers_are_reported(seeds):
    for seed in seeds:
        rows, truth, roles = generated(seed, headed=True)
        results, unused = reading(open_list(saved(rows, seed)))
        others = {
            (row, column)
            for row, cells in enumerate(rows, 1)
            for column, cell in enumerate(cells, 1)
            if any(map(str.isdigit, cell)) and "09:10" not in cell
            if row not in truth or roles[column - 1] == "ignore"
        }
        assert (holds(results, truth), set(unused)) == (True, others), seed


def test_without_a_header_a_number_is_in_its_result_or_reported_and_taps_put_it_right():
    for seed in range(150):
        rows, truth, roles = generated(seed, headed=False)
        students = open_list(saved(rows, seed))
        results, unused = reading(students)
        by_row = {each.row: each for each in results}
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells, 1):
                if cell.isdigit() and (row, column) not in unused:
                    games, wins = by_row[row].claim.games, by_row[row].claim.possible_wins()
                    assert int(cell) in (games, *wins) or cell in by_row[row].name, seed
        titles = dict.fromkeys(range(1, min(truth)), "ignore")
        marks = Marks(dict(enumerate(roles, 1)), titles)
        assert holds(reading(replace(students, marks=marks))[0], truth), seed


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
    assert reading(open_list(text))[1] == {(3, 4): MISMATCH}


def test_a_reading_that_drops_part_of_a_cell_fails_the_check():
    students = open_list("Name,Result\nA,49 of 100 # 2 tries")
    (result,), _ = read_results(students, open_link=None)
    assert [cell.reason for cell in unused_cells(students, [result], [])] == ["It is a comment."]
    wrong = replace(result, claim=Claim.from_wins(200, 49))
    assert next(unused_cells(students, [wrong], [])).reason == MISMATCH


def test_a_third_column_of_counts_is_reported():
    assert reading(open_list("Name,Games,Wins,Age\nA,100,49,17"))[1] == {(2, 4): UNUSED_COLUMN}
