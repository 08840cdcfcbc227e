import pytest

from craps_core.errors import InputError
from craps_core.tabular import workbook
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.opening import read_rows
from tests.core.rolls.files import edited, ods, xlsx

ODS_CELL = '<table:table-cell office:value-type="float" office:value="3"'


def far_cell():
    cell = '<row r="1048576"><c r="XFD1048576"><v>3</v></c></row></sheetData>'
    return edited(xlsx(Log=[(3, 4)]), "</sheetData>", cell)


def padded():
    return edited(xlsx(Log=[(3, 4)]), "</sheetData>", " " * 11 * MAX_BYTES + "</sheetData>")


def long_text_many_times():
    return xlsx(Log=[("note " * 6000,)] * 200)


def repeated_cell():
    return edited(ods(Log=[(3,)]), ODS_CELL, f'{ODS_CELL} table:number-columns-repeated="9999999"')


def repeated_row(rows=((3, 4),), times=999_999_999):
    repeated = f'<table:table-row table:number-rows-repeated="{times}">'
    return edited(ods(Log=rows), "<table:table-row>", repeated)


def repeated_text():
    return repeated_row([("note " * 2000,)], times=100_000)


def repeated_space():
    return edited(ods(Log=[("a",)]), "a</text:p>", '<text:s text:c="999999999"/></text:p>')


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (far_cell, "2,000,000 cells"),
        (padded, "unpacks to more than 50 MB"),
        (long_text_many_times, "5 MB"),
        (repeated_cell, "2,000,000 cells"),
        (repeated_row, "2,000,000 cells"),
        (repeated_text, "5 MB"),
        (repeated_space, "5 MB"),
    ],
)
def test_a_small_workbook_that_would_grow_huge_never_reaches_calamine(make, cause, monkeypatch):
    monkeypatch.setattr(workbook.CalamineWorkbook, "from_filelike", None)
    with pytest.raises(InputError, match=cause):
        read_rows(make())


def test_repeated_rows_within_the_limits_are_read():
    assert [cells for _, cells in read_rows(repeated_row(times=500))] == [["3", "4"]] * 500
