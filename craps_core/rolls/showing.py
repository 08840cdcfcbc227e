"""The top of the user's table, with the role in which each cell was used."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from craps_core.rolls.account import Draft
from craps_core.rolls.layout import Part
from craps_core.rolls.limits import MAX_COUNTED_LINES
from craps_core.rolls.log import DATA, USES
from craps_core.rolls.table import DataTable
from craps_core.rolls.values import Codes, count
from craps_core.tabular.marks import (
    AUTO,
    HEADER,
    IGNORE,
    SHOWN_COLUMNS,
    SHOWN_ROWS,
    MarkedRow,
    MarkedTable,
    Marks,
)
from craps_core.tabular.sheet import Row, Sheet

LONGEST_CELL = 60


def roles_of(draft: Draft) -> Marks:
    """The roles that a reading gave, to its columns or else to its lines."""
    if not (draft.by_rows or draft.source.across):
        return Marks(columns={n: USES[use] for n, use in enumerate(draft.uses.max(0), 1) if use})
    lines, uses = draft.table.lines[: 2 * MAX_COUNTED_LINES].tolist(), draft.uses.max(1)
    return Marks(rows={n: USES[use] for n, use in zip(lines, uses, strict=False) if use})


def marked_table(
    sheet: Sheet, table: DataTable | None, draft: Draft | None, marks: Marks
) -> MarkedTable:
    """`sheet` is as the user wrote it. There is no `draft` yet beside a question or a refusal."""
    rows = list(islice(filter(_is_filled, sheet.rows()), SHOWN_ROWS))
    width = min(SHOWN_COLUMNS, max((len(cells) for _, cells in rows), default=0))
    roles = roles_of(draft) if draft else Marks()
    by_line, by_number = {**roles.rows, **marks.rows}, {**roles.columns, **marks.columns}
    shown = tuple(_row(row, width, table, draft, by_line.get(row[0], "")) for row in rows)
    columns = tuple(
        by_number.get(n) or (_unnamed_column(shown, n) if draft else AUTO)
        for n in range(1, width + 1)
    )
    return MarkedTable(columns, shown, _lines_after(table, rows[-1][0]) if table and rows else 0)


def _lines_after(table: DataTable, line: int) -> int:
    """A line can take several rows. They are in order, so `np.unique` would only cost memory."""
    return count(np.diff(table.lines[table.lines > line], prepend=np.int32(line)) > 0)


def _is_filled(row: Row) -> bool:
    return any(map(str.strip, row[1]))


def _row(
    row: Row, width: int, table: DataTable | None, draft: Draft | None, role: str
) -> MarkedRow:
    line, cells = row[0], tuple(cell.strip(' "')[:LONGEST_CELL] for cell in row[1][:width])
    if table is None or role == IGNORE:
        return MarkedRow(line, role or DATA, cells, ("",) * len(cells))
    at = np.flatnonzero(table.lines == line)
    found = _uses(table, draft, at, role) + [""] * width
    if not any(found) and (role == HEADER or _holds_titles(table, at)):
        role, found = role or HEADER, [HEADER] * width
    return _marked(line, role, cells, found)


def _marked(line: int, role: str, cells: tuple[str, ...], found: list[str]) -> MarkedRow:
    uses = tuple(use * bool(cell) for use, cell in zip(found, cells, strict=False))
    return MarkedRow(line, role or (DATA if any(uses) else IGNORE), cells, uses)


def _uses(table: DataTable, draft: Draft | None, rows: Codes, role: str) -> list[str]:
    if draft and draft.table is table:
        return [USES[use] for use in draft.uses[rows, :SHOWN_COLUMNS].max(0, initial=0)]
    # Nothing has been read yet, or each digit was read by itself.
    return [role or DATA if Part.BODY in table.parts[rows] else ""] * SHOWN_COLUMNS


def _holds_titles(table: DataTable, rows: Codes) -> bool:
    texts = " ".join(table.cells[rows[table.parts[rows] == Part.HEADING]].texts).split()
    return bool(texts) and texts == " ".join(table.titles.values()).split()


def _unnamed_column(rows: Sequence[MarkedRow], number: int) -> str:
    uses = {use for row in rows for use in row.uses[number - 1 : number]} - {"", HEADER}
    return DATA if uses else IGNORE
