"""Reads the sheets of XLSX and ODS workbooks."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from craps_core.errors import InputError
from craps_core.tabular.concealed import Concealed, Concealments, Place
from craps_core.tabular.limits import MAX_SHEETS
from craps_core.tabular.numbers import GROUPED
from craps_core.tabular.sheet import Hidden, Row, Sheet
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
    concealed = Concealments()
    with _damage_reported(), CalamineWorkbook.from_filelike(measured_copy(data, concealed)) as book:
        hidden = [s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible]
        return [_sheet(each, concealed.of(each.name), tuple(hidden)) for each in _sheets(book)]


def _sheet(sheet: CalamineSheet, concealed: Concealed, hidden_sheets: tuple[str, ...]) -> Sheet:
    rows = partial(_rows, sheet, concealed.links)
    lines, columns = set(), set[int]()
    if concealed.rows or concealed.columns:
        height, width = (n + 2 for n in sheet.end or (0, 0))
        by_line, by_column = _mask(concealed.rows, height), _mask(concealed.columns, width)
        for line, cells in rows():
            lines.update([line] * by_line[line])
            columns.update(n for n, cell in enumerate(cells, 1) if cell and by_column[n])
    return Sheet(
        rows, sheet.name, hidden=Hidden(frozenset(lines), frozenset(columns), hidden_sheets)
    )


def _mask(ranges: list[range], size: int) -> bytes:
    steps = np.zeros(size + 1, np.int32)
    for each in ranges:
        steps[min(max(each.start, 0), size)] += 1
        steps[min(max(each.stop, 0), size)] -= 1
    return (steps.cumsum() > 0).tobytes()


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


def _rows(sheet: CalamineSheet, links: dict[Place, str]) -> Iterator[Row]:
    # Calamine keeps the empty rows above the data, but not the empty columns to its left.
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    with _damage_reported():
        for line, values in enumerate(sheet.iter_rows(), 1):
            cells = margin + list(map(_text, values))
            if links:
                cells = [links.get((line, n), cell) for n, cell in enumerate(cells, 1)]
            if any(cells):
                yield line, cells


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = str(int(value)) if value.is_integer() else f"{value:.12g}"
    return text + "0" if GROUPED.fullmatch(text) else text  # Or 1.234 could pass for 1,234.
