"""Words for how a table was read and for the lines that were left out."""

from collections.abc import Mapping

from craps_core.errors import quote
from craps_core.rolls.cells import EMPTY, WORD, classify
from craps_core.rolls.log import SkippedLine
from craps_core.rolls.table import Table

LONGEST_LINE = 120
NOT_A_ROLL = "This looks like a note or a summary, not a roll."

# The column at fault, and a reason in which {} stands for its cell.
Problem = tuple[int, str]


def skipped_lines(table: Table, problems: Mapping[int, Problem]) -> tuple[SkippedLine, ...]:
    """A report for each line with a problem, but for headers that are only repeated."""
    header = _words(table.titles)
    reasons: dict[str, str] = {}  # Equal reasons share one string.
    skipped = []
    for line, cells, text in table.source.shown_at(problems):
        column, reason = problems[line]
        cell = cells[column - 1].strip() if 0 < column <= len(cells) else ""
        if (header and _words(cells) == header) or (cell.endswith(":") and classify(cell) == WORD):
            continue
        if column and classify(cell) == EMPTY:
            reason = f"Column {column} is empty."
        reason = reason.format(quote(cell))
        shown = text[:LONGEST_LINE] + "…" * (len(text) > LONGEST_LINE)
        skipped.append(SkippedLine(line, shown, reasons.setdefault(reason, reason)))
    return tuple(skipped)


def _words(cells: list[str] | tuple[str, ...]) -> list[str]:
    return [cell.strip().lower() for cell in cells if cell.strip()]


def describe(table: Table, what: str, columns: tuple[int, ...], check: int | None = None) -> str:
    """Sentences such as: Read 72 totals from column 2. Ignored column 1."""
    sentence = f"Read {what}"
    if columns:
        sentence += f" from {table.name(columns)}"
    if table.source.sheet:
        sentence += f" on sheet {quote(table.source.sheet)}"
    if check:
        sentence += f", checked against the sums in {table.name([check])}"
    ignored = [c for c in table.filled_columns() if columns and c not in (*columns, check)]
    return sentence + (f". Ignored {table.name(ignored)}." if ignored else ".")
