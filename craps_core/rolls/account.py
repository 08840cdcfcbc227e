"""Accounts for every number: it was used, or its line or column is named as left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from craps_core.errors import quote
from craps_core.rolls.cells import GAP
from craps_core.rolls.grid import Cells
from craps_core.rolls.layout import Part
from craps_core.rolls.log import RollLog, SkippedLine
from craps_core.rolls.table import DataTable, several
from craps_core.rolls.values import is_value
from craps_core.tabular.sheet import split_lines
from craps_core.tabular.splitting import comments

LONGEST_LINE = 120

Fault = tuple[Cells, str]  # The reason may quote a cell's {text} and {column}.

_PARTS = {
    Part.HEADING: " (a heading)",
    Part.BODY: "",
    Part.NOTE: " (a summary)",
    Part.OTHER_DIE: " (other kinds of die)",
}


def accounted(
    source: DataTable,
    log: RollLog,
    columns: tuple[int, ...],
    used: Sequence[Cells],
    faults: Sequence[Fault] = (),
    doubts: Sequence[str] = (),
    remark: str = "",
) -> RollLog:
    """The log with its description completed, and with all that was not `used` reported."""
    table, grid = source.upright or source, source.cells.grid
    lines, skipped = grid.lines, tuple(_skipped(table, faults))
    is_used = np.zeros(table.cells.at.shape, bool)
    for cells in used:
        is_used.ravel()[cells.at] = True
    unused = (is_value(table.cells.codes) | (table.cells.codes == GAP)) & ~is_used
    # A skipped line in the body has its own report.
    unused[
        (table.parts == Part.BODY) & np.isin(lines, np.array([each.line for each in skipped], int))
    ] = False
    idle = table.filled[~np.isin(table.filled - 1, np.flatnonzero(is_used.any(axis=0)))]
    named = idle[unused.any(axis=0)[idle - 1]].tolist()
    left_out = [table.name([n]) for n in named[:LONGEST_LINE]]
    left_out += [table.name(named[LONGEST_LINE:])] * (len(named) > LONGEST_LINE)
    unused[:, idle - 1] = False
    for part, what in _PARTS.items():
        if found := lines[unused.any(axis=1) & (table.parts == part)].tolist():
            left_out.append(several("line", found) + what)
    if remarks := [*comments(grid.sheet.text)]:
        left_out.append(several("line", remarks) + " (comments)")

    text = log.description.removesuffix(".") + (f" from {source.name(columns)}" if columns else "")
    text += (f" on sheet {quote(grid.sheet.name)}" if grid.sheet.name else "") + f"{remark}."
    columns = () if source.across else columns
    text += f" Ignored {table.name(idle.tolist())}." if columns and len(idle) else ""
    if others := lines[table.parts == Part.OTHER_DIE].tolist():
        text += " Kept only the six-sided dice."
        doubts = [f"Rolls of other kinds of die were left out ({several('line', others)})."]
    log = replace(log, columns=columns, description=text, confirm=" ".join(doubts) or None)
    return replace(log, skipped=skipped, left_out=tuple(left_out))


def _skipped(table: DataTable, faults: Sequence[Fault]) -> Iterator[SkippedLine]:
    """A report for each line at fault, on its first fault. A repeated header needs none."""
    grid = table.cells.grid
    at = np.concatenate([[], *(cells.at for cells, _ in faults)]).astype(int)
    reasons = np.repeat(np.arange(len(faults)), [len(cells) for cells, _ in faults]).astype(int)
    lines, first, times = np.unique(Cells(grid, at).lines, return_index=True, return_counts=True)
    originals = enumerate(split_lines(grid.sheet.text), 1)
    rows = grid.text_numbers.reshape(-1, grid.width)
    header = [title.lower() for title in table.titles.values()]

    @cache  # Equal reasons share one string.
    def why(reason: int, text: str, column: int, more: bool) -> str:
        others = " Other values on this line were left out too." * more
        return faults[reason][1].format(text=quote(text), column=column + 1) + others

    found = (lines, at[first], reasons[first], times > 1)
    for line, cell, reason, more in zip(*(each.data for each in found), strict=True):
        row, column = divmod(cell, grid.width)
        texts = [grid.texts[n].strip() for n in rows[row].tolist()]
        filled = list(filter(None, texts))
        if [text.lower() for text in filled] != header:
            text = next((text for n, text in originals if n == line), ", ".join(filled))
            text = text[:LONGEST_LINE] + "…" * (len(text) > LONGEST_LINE)
            yield SkippedLine(line, text, why(reason, texts[column], column, more))
