"""Accounts for every number: it was used, or its line or column is named as left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat

import numpy as np

from craps_core.errors import quote
from craps_core.rolls.cells import GAP, Codes, Mask, is_value
from craps_core.rolls.grid import Grid, Part, several, where
from craps_core.rolls.log import RollLog, SkippedLine
from craps_core.rolls.sheet import split_lines
from craps_core.rolls.splitting import COMMENT

LONGEST_LINE = 120

Fault = tuple[Codes, str]  # Some cells, and a reason in which {} stands for one of them.

_SEVERAL = " Other values on this line were left out too."
_PARTS = {
    Part.HEADING: " (a heading)",
    Part.BODY: "",
    Part.NOTE: " (notes)",
    Part.SUMMARY: " (a summary)",
    Part.OTHER_DIE: " (other kinds of die)",
}


def accounted(
    log: RollLog, grid: Grid, used: Mask, faults: Sequence[Fault], remark: str = ""
) -> RollLog:
    """The log with its description completed, and with all that was not `used` reported."""
    unused = (is_value(grid.code) | (grid.code == GAP)) & ~used
    idle = np.zeros(grid.column.max() + 1, bool)
    idle[grid.column[grid.in_body]] = True
    idle[grid.column[used]] = False
    skipped = tuple(_skipped(grid, faults))
    # A skipped line in the body has its own report.
    unused &= ~(grid.in_body & np.isin(grid.lines, [each.line for each in skipped])[grid.row])
    columns = np.unique(grid.column[unused & idle[grid.column]]).tolist()
    rows = grid.per_row(unused & ~idle[grid.column]) > 0
    left_out = [grid.name([column]) for column in columns[:LONGEST_LINE]]
    left_out += [grid.name(columns[LONGEST_LINE:])] * (len(columns) > LONGEST_LINE)
    for part, what in _PARTS.items():
        if lines := grid.lines[rows & (grid.parts == part)].tolist():
            left_out.append(several("line", lines) + what)
    if comments := _comments_with_numbers(grid.sheet.text):
        left_out.append(several("line", comments) + " (comments)")

    text = log.description.removesuffix(".")
    text += f" from {grid.name(log.columns)}" if log.columns else ""
    text += f" on sheet {quote(grid.sheet.name)}" if grid.sheet.name else ""
    text += f"{remark}."
    text += f" Ignored {grid.name(where(idle).tolist())}." if log.columns and idle.any() else ""
    confirm = log.confirm
    if others := grid.lines[grid.parts == Part.OTHER_DIE].tolist():
        text += " Kept only the six-sided dice."
        confirm = f"Rolls of other kinds of die were left out ({several('line', others)})."
    return replace(
        log, description=text, skipped=skipped, left_out=tuple(left_out), confirm=confirm
    )


def _comments_with_numbers(text: str) -> list[int]:
    lines = enumerate(split_lines(text) if "#" in text or "//" in text else (), 1)
    found = ((number, COMMENT.search(line)) for number, line in lines)
    return [number for number, match in found if match and any(map(str.isdigit, match[0]))]


def _skipped(grid: Grid, faults: Sequence[Fault]) -> Iterator[SkippedLine]:
    """A report for each line at fault. It quotes the last cell, as the first may be a label."""
    column, reason, count = np.zeros((3, grid.lines[-1] + 1), np.int32)
    for number, (cells, _) in enumerate(faults):
        lines = grid.lines[grid.row[cells]]
        np.add.at(count, lines, 1)
        later = grid.column[cells] > column[lines]
        column[lines[later]], reason[lines[later]] = grid.column[cells[later]], number
    last = where(count > 0).max(initial=0)
    header = [title.lower() for title in grid.titles.values()]
    originals = enumerate(split_lines(grid.sheet.text) if grid.sheet.text else repeat(""), 1)
    shared: dict[str, str] = {}  # Equal texts share one string.
    at, original = 0, ""
    for line, texts in grid.sheet.rows():
        if line > last:
            return
        if not count[line] or at == line or column[line] > len(texts):
            continue
        while at < line:
            at, original = next(originals)
        cell, filled = texts[column[line] - 1].strip(), [t.strip() for t in texts if t.strip()]
        is_label = cell.endswith((":", "=")) and cell[0].isalpha()
        if not is_label and [text.lower() for text in filled] != header:
            why = faults[reason[line]][1].format(quote(cell)) + _SEVERAL * int(count[line] > 1)
            text = original or ", ".join(filled)
            text = text[:LONGEST_LINE] + "…" * (len(text) > LONGEST_LINE)
            yield SkippedLine(line, shared.setdefault(text, text), shared.setdefault(why, why))
