"""The top of the user's table, with the role in which each cell was used."""

from itertools import islice

import numpy as np

from craps_core.tabular.grid import count
from craps_core.tabular.ledger import Ledger
from craps_core.tabular.marks import (
    AUTO,
    DATA,
    HEADER,
    IGNORE,
    SHOWN_COLUMNS,
    MarkedRow,
    MarkedTable,
    Marks,
)
from craps_core.tabular.sheet import Row, Sheet

LONGEST_CELL = 60


def marked_table(
    sheet: Sheet, ledger: Ledger | None, marks: Marks, most_rows: int, *, is_read: bool
) -> MarkedTable:
    """`sheet` is as the user wrote it. Beside a question or a refusal, nothing `is_read` yet."""
    filled = ((line, cells[:SHOWN_COLUMNS]) for line, cells in sheet.rows() if any(cells))
    rows = list(islice((row for row in filled if "".join(row[1]).strip()), most_rows))
    roles = (ledger.roles if ledger else Marks()) | marks
    shown = tuple(_row(row, ledger, roles.rows.get(row[0], "")) for row in rows)
    used = {n for row in shown for n, use in enumerate(row.uses, 1) if use not in ("", HEADER)}
    columns = tuple(
        roles.columns.get(n) or (AUTO if not is_read else DATA if n in used else IGNORE)
        for n in range(1, max((len(cells) for _, cells in rows), default=0) + 1)
    )
    if not (ledger and rows):
        return MarkedTable(columns, shown)
    # A line can take several rows. They are in order, so `np.unique` would only cost memory.
    lines, last = ledger.cells.grid.lines, np.int32(rows[-1][0])
    return MarkedTable(columns, shown, count(np.diff(lines[lines > last], prepend=last) > 0))


def _row(row: Row, ledger: Ledger | None, role: str) -> MarkedRow:
    line, cells = row[0], tuple(cell.strip(' "')[:LONGEST_CELL] for cell in row[1])
    if ledger is None or role == IGNORE:
        return MarkedRow(line, role or DATA, cells, ("",) * len(cells))
    at = np.flatnonzero(ledger.cells.grid.lines == line)
    found = [ledger.names[use] for use in ledger.uses[at, :SHOWN_COLUMNS].max(0, initial=0)]
    if not any(found) and (role == HEADER or ledger.header[at].any()):
        role, found = role or HEADER, [HEADER] * len(cells)
    uses = tuple(
        use * bool(cell) for use, cell in zip(found + [""] * len(cells), cells, strict=False)
    )
    return MarkedRow(line, role or (DATA if any(uses) else IGNORE), cells, uses)
