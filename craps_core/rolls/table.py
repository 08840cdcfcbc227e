"""The body of a source as arrays, told apart from the titles above it and the summary below."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from craps_core.dice import FACES, TOTALS
from craps_core.errors import InputError, quote
from craps_core.rolls.cells import EMPTY, WORD, CellCodes, Codes, Mask, is_date, is_value
from craps_core.rolls.limits import MAX_LINES, check_rolls
from craps_core.rolls.source import Source
from craps_core.wording import listed

MAX_COLUMNS = 60  # Anything wider is a list of rolls rather than a table.
MAX_NAMED = 6
MAX_HEADING = 50


@dataclass(frozen=True)
class Table:
    """Each filled cell has an entry in `row`, `column` and `code`, in reading order."""

    source: Source
    lines: Codes  # The line number of each row.
    row: Codes
    column: Codes  # Numbered from 1, as the user sees them.
    code: Codes
    titles: tuple[str, ...] = ()
    strays: tuple[int, ...] = ()  # Lines of numbers just above or below the body.

    @property
    def height(self) -> int:
        return len(self.lines)

    @property
    def width(self) -> int:
        return int(self.column.max(initial=0))

    def filled_columns(self) -> list[int]:
        """The first columns that hold anything."""
        cells = np.bincount(self.column[self.column <= MAX_COLUMNS])
        return [int(column) for column in np.flatnonzero(cells)]

    def filled(self, column: int) -> Codes:
        filled: Codes = self.code[self.column == column]
        return filled

    def cells(self, column: int) -> Codes:
        """One code for each row."""
        cells, here = np.full(self.height, EMPTY, np.int32), self.column == column
        cells[self.row[here]] = self.code[here]
        return cells

    def per_row(self, counted: Mask) -> Codes:
        return np.bincount(self.row[counted], minlength=self.height).astype(np.int32)

    def row_starts(self) -> Codes:
        rows = np.arange(self.height, dtype=np.int32)
        return np.searchsorted(self.row, rows).astype(np.int32)

    def title(self, column: int) -> str:
        return " ".join(self.titles[column - 1].split()) if column <= len(self.titles) else ""

    def name(self, columns: Sequence[int]) -> str:
        """Columns as a sentence names them: columns 2 (“red”) and 3 (“blue”)."""
        names = [f"{c} ({quote(self.title(c))})" if self.title(c) else str(c) for c in columns]
        if len(names) > MAX_NAMED:
            names[MAX_NAMED - 1 :] = [f"{len(names) - MAX_NAMED + 1} more"]
        return f"column{'s' * (len(columns) > 1)} {listed(names)}"

    def between(self, start: int, stop: int) -> "Table":
        kept = slice(*np.searchsorted(self.row, np.array([start, stop], np.int32)))
        row, column, code = self.row[kept] - start, self.column[kept], self.code[kept]
        return replace(self, lines=self.lines[start:stop], row=row, column=column, code=code)


def scan(source: Source) -> Table:
    """Every row of a source that is not empty."""
    lines, widths, codes = array("i"), array("i"), array("i")
    code_of = CellCodes().__getitem__
    for line, cells in source.rows():
        if any(cells):
            lines.append(line)
            widths.append(len(cells))
            codes.extend(map(code_of, cells))
            if len(lines) > MAX_LINES:
                check_rolls(len(lines))
    code, width = np.asarray(codes, np.int32), np.asarray(widths, np.int32)
    filled = code != EMPTY
    starts = np.cumsum(width, dtype=np.int32) - width
    column = np.arange(1, len(code) + 1, dtype=np.int32)
    column -= np.repeat(starts, width)
    per_row = np.add.reduceat(filled, starts, dtype=np.int32)
    kept = per_row > 0
    row = np.repeat(np.arange(kept.sum(), dtype=np.int32), per_row[kept])
    return Table(source, np.asarray(lines, np.int32)[kept], row, column[filled], code[filled])


def typical(per_row: Codes, weights: Codes) -> int:
    """The commonest value, with rows weighted so that a title cannot outvote a long line."""
    return int(np.bincount(per_row, weights).argmax())


def body(table: Table) -> Table:
    """From the first ordinary row of data to the last."""
    values = table.per_row(is_value(table.code))
    if not values.any():
        values = table.per_row(is_date(table.code))
    words = table.per_row(table.code == WORD)
    with_values = values > 0
    only_a_header = table.source.spaced and with_values.sum() == 1 and (words >= values).all()
    if only_a_header or not values.any():
        raise InputError("There are no rolls here. Enter faces 1 to 6 or totals 2 to 12 as digits.")
    odd = _has_odd_words(table, values, words)
    ordinary = with_values & ~odd
    ordinary = ordinary if ordinary.any() else with_values
    start = _first_row(table, ordinary, values, words)
    ordinary[_tally_beneath(table.between(0, _end(ordinary)), start, values) :] = False
    stop = _end(ordinary)
    only_words = np.flatnonzero((values[:start] == 0) & (words[:start] > 0))
    below_header = int(only_words[-1]) + 1 if len(only_words) else 0
    strays = [*_strays_above(table, below_header, start), *table.lines[stop:].tolist()]
    inner = table.between(start, stop)
    titles = _titles(table, only_words[-MAX_HEADING:].tolist(), inner.width)
    return replace(inner, titles=titles, strays=tuple(strays))


def _end(ordinary: Mask) -> int:
    return len(ordinary) - int(ordinary[::-1].argmax())


def _tally_beneath(table: Table, start: int, values: Codes) -> int:
    """Where a tally begins that sums up the rolls above it, set off by a gap or a heading."""
    for outcomes in (TOTALS, FACES):
        top = table.height - len(outcomes)
        if top - start <= len(outcomes) or values[top : table.height].min() < 2:
            continue
        block = table.between(top, table.height)
        set_off = not values[top - 1] or table.lines[top] > table.lines[top - 1] + 1
        if set_off and block.code[block.row_starts()].tolist() == list(outcomes):
            return top
    return table.height


def _has_odd_words(table: Table, values: Codes, words: Codes) -> Mask:
    """Rows such as "Class 5" and "Total, 252", with a word where the others have none."""
    labelled = _opens_with_word(table, values)
    if not table.source.spaced:
        return labelled
    is_sentence = (words > typical(words, values)) & (words >= values)
    return is_sentence | (labelled & (values <= 2))  # More numbers make it a labelled list.


def _opens_with_word(table: Table, values: Codes) -> Mask:
    """Rows that open with a word in a column where most rows have a number or a date."""
    starts = table.row_starts()
    column, is_word = table.column[starts], table.code[starts] == WORD
    opening = typical(column, values)
    if 2 * values[is_word].sum() > values.sum():
        return np.zeros(table.height, bool)
    # A word in the margin labels a summary, unless the first row of data has one too.
    first = int((values >= typical(values, values)).argmax())
    in_margin = (column < opening) & ~(is_word[first] & (column[first] < opening))
    odd: Mask = is_word & ((column >= opening) | in_margin)
    return odd


def _first_row(table: Table, ordinary: Mask, values: Codes, words: Codes) -> int:
    """A lone number above a header, such as a year, belongs to the title."""
    usual = typical(values, values)
    first_full = int((ordinary & (values >= usual)).argmax())
    headers = np.flatnonzero(((values == 0) & (words >= max(2, usual)))[:first_full])
    after = int(headers[-1]) if len(headers) and not table.source.spaced else 0
    return after + int(ordinary[after:].argmax())


def _strays_above(table: Table, below_header: int, start: int) -> list[int]:
    """Lines between the header and the body that may be spoiled rolls rather than titles."""
    above = table.between(below_header, start + 1)
    widths, opening = np.bincount(above.row), above.code[above.row_starts()]
    could_be_data = (widths == widths[-1]) | (opening != WORD)
    could_be_data |= above.per_row(is_value(above.code)) > above.per_row(above.code == WORD)
    could_be_data &= above.per_row(~is_date(above.code)) > 0
    return [int(line) for line in above.lines[:-1][could_be_data[:-1]]]


def _titles(table: Table, candidates: list[int], width: int) -> tuple[str, ...]:
    """The fullest row of words above the body, if it is wide enough to be a header."""
    rows = [cells for _, cells in table.source.rows_at(table.lines[candidates].tolist())]
    # Above a wide table a second full row gives units; above a narrow one the first is a title.
    header = max(rows if width > 2 else rows[::-1], key=_filled_cells, default=[])
    if table.source.spaced and len(header) != width:
        return ()
    spans_table = _filled_cells(header) > 1 and 2 * len(header) > width
    return tuple(header) if spans_table or width <= 2 or header[:1] == [""] else ()


def _filled_cells(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
