import json

import pytest

from craps_core.errors import InputError
from craps_core.tabular.corrections import Corrections
from craps_core.tabular.marks import Marks

FULL = Corrections("May", "cp1252", "totals", (3, 2), Marks({2: "total"}, {3: "ignore"}), "abc")


@pytest.mark.parametrize("said", [Corrections(), FULL])
def test_corrections_come_back_from_json(said):
    back = Corrections.from_json(json.loads(json.dumps(said.as_json())))
    assert (back, back.agreed) == (said, said.agreed)


@pytest.mark.parametrize("stored", [{}, [], FULL.as_json() | {"marks": {"columns": 3}}])
def test_damaged_corrections_are_refused(stored):
    with pytest.raises(InputError, match="could not be restored"):
        Corrections.from_json(stored)


@pytest.mark.parametrize(
    ("new", "rows"),
    [("z\na\nb\nc\nd", [4]), ("a\nb\nC\nd", [3]), ("b\nc\nd", [2]), ("a\nb\nd", [])],
)
def test_a_role_follows_its_row_through_an_edit(new, rows):
    assert [*FULL.after_edit("a\nb\nc\nd", new).marks.rows] == rows


def test_another_sheet_forgets_the_rows_and_columns():
    assert FULL.answered("sheet", "June") == Corrections("June", reading="totals")
