import datetime
import io

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference

from craps_core.errors import InputError
from craps_core.rolls import AmbiguousRolls, Outline, outline, read_rolls
from tests.core.rolls.files import edited, ods, saved, thrown, xlsx

PAIRS = thrown(30)
TOTALS = tuple(a + b for a, b in PAIRS)
ROWS = [("red", "blue"), *PAIRS]

each_format = pytest.mark.parametrize("write", [xlsx, ods])


@each_format
def test_lines_and_columns_are_those_the_spreadsheet_shows(write):
    day = datetime.date(2024, 3, 1)
    rows = [(), (None, "Dice"), (), (None, "day", "red", "blue")]
    rows += [(None, day, float(a), str(b)) for a, b in PAIRS] + [(None, day, 3, 44)]
    log = read_rolls(write(Monday=rows), "misnamed.csv")
    assert (log.totals, log.columns, log.preview[0]["Line"]) == (TOTALS, (3, 4), 5)
    assert [(skipped.line, skipped.text) for skipped in log.skipped] == [(35, "2024-03-01, 3, 44")]
    assert "sheet “Monday”" in log.description


@each_format
def test_a_tally_with_shares_and_a_total(write):
    counts = (20, 30, 25, 15, 22, 13)
    rows = [(face, count, count / 125 + 1) for face, count in enumerate(counts, 1)]
    assert read_rolls(write(Tally=[*rows, ("all", 125)])).face_counts == (counts,)


@each_format
def test_pairs_that_became_dates(write):
    with pytest.raises(InputError, match="into dates"):
        read_rolls(write(Log=[(datetime.date(2024, a, b),) for a, b in PAIRS]))


@each_format
def test_empty_sheets_and_notes_need_no_question(write):
    data = write(Notes=[("Rolled on a tray",)], Blank=[], Log=ROWS)
    assert read_rolls(data).totals == TOTALS
    assert outline(data) == Outline(sheets=("Notes", "Log"), columns=("red", "blue"))


@each_format
def test_several_sheets_of_rolls_are_a_question(write):
    data = write(Monday=ROWS, Tuesday=[("total",), (7,), (9,), (11,)])
    with pytest.raises(AmbiguousRolls, match="“Monday” or “Tuesday”") as asked:
        read_rolls(data)
    assert asked.value.argument == "sheet"
    assert read_rolls(data, sheet=asked.value.choices["Tuesday"]).totals == (7, 9, 11)
    assert outline(data).columns == ("red", "blue")
    assert outline(data, sheet="Tuesday").columns == ("total",)
    with pytest.raises(InputError, match="no sheet “Friday”"):
        read_rolls(data, sheet="Friday")


def test_hidden_sheets_and_far_away_formatting_are_ignored():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(Log=ROWS, Old=ROWS[:9])))
    book["Old"].sheet_state = "hidden"
    book["Log"]["XFD1048576"].number_format = "0.00"
    assert read_rolls(saved(book)).totals == TOTALS


def test_the_empty_repeats_that_libreoffice_writes():
    cells = '<table:table-cell table:number-columns-repeated="16382"/></table:table-row>'
    rows = f'<table:table-row table:number-rows-repeated="1048545">{cells}</table:table>'
    data = edited(edited(ods(Log=ROWS), "</table:table-row>", cells), "</table:table>", rows)
    assert read_rolls(data).totals == TOTALS


@each_format
def test_empty_and_damaged_workbooks(write):
    with pytest.raises(InputError, match="is empty"):
        read_rolls(write(Blank=[]))
    data = write(Log=ROWS)
    for damaged in (data[: len(data) // 2], edited(data, "blue</", "blue<")):
        with pytest.raises(InputError, match="not a readable XLSX or ODS"):
            read_rolls(damaged)


def test_a_summary_sheet_does_not_stand_in_for_unreadable_rolls():
    with pytest.raises(AmbiguousRolls, match="Which sheet"):
        read_rolls(xlsx(Log=thrown(30, sides=20), Summary=[("total",), (7,), (9,), (11,)]))


def test_a_chart_beside_the_rolls_changes_nothing():
    book, chart = openpyxl.load_workbook(io.BytesIO(xlsx(Log=ROWS))), BarChart()
    chart.add_data(Reference(book["Log"], min_col=1, min_row=1, max_row=31))
    book["Log"].add_chart(chart, "E2")
    assert read_rolls(saved(book)).totals == TOTALS
