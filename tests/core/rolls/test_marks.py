"""The roles that the user gives to columns and rows, and the table that shows them."""

import random
from functools import reduce

import pytest

from craps_core.errors import InputError
from craps_core.rolls import TEMPLATE, Marks, attempt_rolls, read_rolls
from tests.core.rolls.classes import class_file
from tests.core.rolls.files import faces, lines, thrown
from tests.core.rolls.layouts import layout

PAIRS = thrown(24)
FIRST, SECOND = map(faces, zip(*PAIRS, strict=True))
BOTH = faces(sum(PAIRS, ()))
TABLE = "n,red,blue,sum\n" + lines("{n},{a},{b},{t}", PAIRS)
ROWS = "".join(
    f"{name},{','.join(map(str, die))}\n" for name, *die in zip("XY", *PAIRS, strict=True)
)
USES = ["die-1", "die-2", "total", "rolls", "outcome", "count"]
# One die alone is plain rolls, and rolls from 2 to 12 are totals.
ALSO_SHOWN_AS = {"die-1": "rolls", "die-2": "rolls", "rolls": "total"}


def tapped(*choices):
    return reduce(Marks.after, choices, Marks())


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        (TABLE, ["column 3 rolls"], (SECOND,)),
        (TABLE, ["column 3 die-1", "column 2 die-2"], (SECOND, FIRST)),
        (TABLE, ["column 2 rolls", "column 3 rolls"], (BOTH,)),
        (TABLE, ["column 3 rolls", "column 3 auto"], (FIRST, SECOND)),
        (TABLE, ["column 4 total"], ()),
        (TABLE, ["column 3 rolls", "row 2 ignore"], (faces(b for _, b in PAIRS[1:]),)),
        ("1,2\n" + lines("{a},{b}", PAIRS), ["row 1 header"], (FIRST, SECOND)),
        (ROWS, ["row 1 die-1", "row 2 die-2"], (FIRST, SECOND)),
        (lines("{n},{a}", PAIRS[:6]), ["column 2 count"], (tuple(a for a, _ in PAIRS[:6]),)),
        ("Name,Rolls\nAnn,6262455124\nBob,1665526426", ["column 2 rolls"], ((2, 5, 0, 3, 4, 6),)),
    ],
)
def test_a_tap_or_two_gives_the_reading(text, choices, expected):
    assert read_rolls(text, marks=tapped(*choices)).face_counts == expected


def test_a_column_beside_lists_is_counted_once():
    text = "Name,Rolls,Last\n" + lines('S{n},"1, 5, 2, {a}",{b}', PAIRS)
    for said in ({"marks": tapped("column 3 rolls")}, {"columns": [3]}):
        assert read_rolls(text, **said).face_counts == (SECOND,)


def test_the_table_shows_the_role_of_each_cell_that_was_used():
    table = attempt_rolls("Dice\n\n" + TABLE.replace("\n2,", "\n2,7"), marks=tapped()).table
    assert table.columns == ("ignore", "die-1", "die-2", "total")
    assert [(row.line, row.role, row.uses) for row in table.rows[:4]] == [
        (1, "ignore", ("",)),
        (3, "header", ("header",) * 4),
        (4, "data", ("", "die-1", "die-2", "total")),
        (5, "ignore", ("",) * 4),
    ]


@pytest.mark.parametrize("make", [layout, class_file])
def test_a_choice_is_never_overruled(make):
    used = 0
    for seed in range(40):
        rng, (text, _) = random.Random(seed), make(seed)
        shown = attempt_rolls(text).table
        column, line = rng.randint(1, len(shown.columns)), rng.choice(shown.rows).line
        role = rng.choice([*USES, "ignore"])
        read = attempt_rolls(text, marks=Marks({column: role}, {line: "ignore"}))
        result, table = read.result, read.table
        assert table.columns[column - 1] == role
        if not isinstance(result, InputError):
            uses = {use for row in table.rows for use in row.uses[column - 1 : column]}
            assert uses <= {"", "header", role, ALSO_SHOWN_AS.get(role)}, seed
            assert not any(use for row in table.rows if row.line == line for use in row.uses)
            used += bool(uses - {"", "header"})
    assert used > 4


@pytest.mark.parametrize("row", ["Ann,{a},{b}", ",{a},{b}", "Group {n},{a},{b}", "Ann,{a},"])
def test_the_template_reads_back_without_a_question(row):
    for size in (*range(1, 14), 40):
        pairs = thrown(size, seed=size)
        log = read_rolls(TEMPLATE + lines(row, pairs))
        dice = tuple(map(faces, zip(*pairs, strict=True)))[: 1 + ("{b}" in row)]
        assert (log.face_counts, log.confirm, log.skipped) == (dice, None, ()), size
