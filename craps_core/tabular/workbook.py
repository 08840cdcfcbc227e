"""Reads the sheets of XLSX and ODS workbooks."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from craps_core.errors import InputError
from craps_core.tabular.limits import MAX_SHEETS
from craps_core.tabular.numbers import GROUPED
from craps_core.tabular.sheet import Row, Sheet
from craps_core.tabular.unpacking import ADVICE, check_cells, measured_copy

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def workbook_sheets(data: bytes) -> list[Sheet]:
    """Every sheet that is visible and not empty."""
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            "This is an old XLS file, or a workbook with a password. "
            "Save it as XLSX, ODS or CSV, without a password."
        )
    with _damage_reported(), CalamineWorkbook.from_filelike(measured_copy(data)) as workbook:
        return [Sheet(partial(_rows, sheet), sheet.name) for sheet in _sheets(workbook)]


def _sheets(workbook: CalamineWorkbook) -> Iterator[CalamineSheet]:
    if len(workbook.sheet_names) > MAX_SHEETS:
        raise InputError(f"The workbook has more than {MAX_SHEETS} sheets. {ADVICE}")
    cells = 0
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            cells += sheet.height * sheet.width  # Many names can share one measured part.
            check_cells(cells)
            if sheet.start is not None:
                yield sheet


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # A panic in calamine is not an Exception.
        raise InputError(
            "This is not a readable XLSX or ODS workbook: it may be damaged, cut short or "
            "another kind of file. Save it again, or save it as CSV."
        ) from error


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    # Calamine keeps the empty rows above the data, but not the empty columns to its left.
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    with _damage_reported():
        for line, values in enumerate(sheet.iter_rows(), 1):
            if any(cells := list(map(_text, values))):
                yield line, margin + cells


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = str(int(value)) if value.is_integer() else f"{value:.12g}"
    return text + "0" if GROUPED.fullmatch(text) else text  # Or 1.234 could pass for 1,234.
