"""A sheet as arrays of coded cells, with its header found and each row given its part."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from itertools import islice

import numpy as np

from craps_core.dice import FACES, TOTALS
from craps_core.errors import InputError, quote
from craps_core.rolls.cells import (
    EMPTY,
    PAIR,
    CellCodes,
    Codes,
    Mask,
    count,
    is_date,
    is_value,
    is_word,
)
from craps_core.rolls.limits import MAX_LINES, check_rolls
from craps_core.rolls.sheet import Sheet
from craps_core.rolls.words import SIDES, Role, role_of
from craps_core.wording import listed

MAX_COLUMNS = 60  # Anything wider is a list of rolls rather than a table.
MAX_HEADING = 50
MOST_NAMED = 6
SHORT_BLOCK = 5
OPENING_CELLS = 30_000

NO_ROLLS = "Enter faces 1 to 6 or totals 2 to 12 as digits."


class Part(IntEnum):
    """What a row is."""

    HEADING = 0
    BODY = 1
    NOTE = 2
    SUMMARY = 3
    OTHER_DIE = 4


@dataclass(frozen=True)
class Grid:
    """Each filled cell has an entry in `row`, `column` and `code`, in reading order."""

    sheet: Sheet
    lines: Codes  # The line number of each row.
    parts: Codes  # The `Part` of each row.
    row: Codes
    column: Codes  # Numbered from 1, as the user sees them.
    code: Codes
    opening: list[str]  # The text of the first cells, which is all of a small sheet.
    titles: dict[int, str] = field(default_factory=dict)

    @cached_property
    def starts(self) -> Codes:
        """The first cell of each row."""
        return where(np.diff(self.row, prepend=np.int32(-1)) > 0)

    @cached_property
    def in_body(self) -> Mask:
        cells: Mask = (self.parts == Part.BODY)[self.row]
        return cells

    @cached_property
    def height(self) -> int:
        return int((self.parts == Part.BODY).sum())

    @cached_property
    def width(self) -> int:
        return int(self.column[self.in_body].max(initial=0))

    @cached_property
    def values(self) -> Codes:
        """How many numbers and pairs each row has."""
        return self.per_row(is_value(self.code))

    def per_row(self, cells: Mask) -> Codes:
        return np.add.reduceat(cells, self.starts, dtype=np.int32)

    def line(self, cell: int) -> int:
        return int(self.lines[self.row[cell]])

    def text(self, cell: int) -> str:
        if cell < len(self.opening):
            return self.opening[cell].strip()
        line, column = self.line(cell), int(self.column[cell])
        return next(cells[column - 1].strip() for n, cells in self.sheet.rows() if n == line)

    def name(self, columns: Sequence[int]) -> str:
        """Columns as a sentence names them: columns 2 (“red”) and 3 (“blue”)."""
        titled = [f"{n} ({quote(self.titles[n])})" if n in self.titles else n for n in columns]
        return several("column", titled)


def several(noun: str, names: Sequence[object]) -> str:
    """Such as: lines 3, 4, 5, 6, 7 and 20 more."""
    shown = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1:,} more"]
    return f"{noun}{'s' * (len(names) > 1)} {listed(shown if len(names) > MOST_NAMED else names)}"


def where(mask: Mask) -> Codes:
    return np.flatnonzero(mask).astype(np.int32)


def typical(per_row: Codes, weights: Codes) -> int:
    """The commonest value, with rows weighted so that a title cannot outvote a long line."""
    return int(np.bincount(per_row, weights).argmax())


def scan(sheet: Sheet, most_rows: int | None = None) -> Grid:
    """The cells of a sheet, every row taken for data. A long sheet of junk is given up early."""
    code_of = CellCodes().__getitem__
    filled = (text for _, cells in sheet.rows() for text in cells if code_of(text) != EMPTY)
    opening = list(islice(filled, OPENING_CELLS))
    junk = [text for text in opening if PAIR < code_of(text) < 0]
    if len(junk) > 0.99 * OPENING_CELLS and not most_rows:
        raise InputError(
            f"There are no rolls to speak of in the first {OPENING_CELLS:,} cells, which hold "
            f"text such as {quote(junk[0])}. {NO_ROLLS}"
        )
    lines, widths, codes = array("i"), array("i"), array("i")
    for line, cells in islice(sheet.rows(), most_rows):
        if any(cells):
            lines.append(line)
            widths.append(len(cells))
            codes.extend(map(code_of, cells))
            if len(lines) > MAX_LINES:
                check_rolls(len(lines))
    code, width = np.asarray(codes, np.int32), np.asarray(widths, np.int32)
    starts, used = np.cumsum(width, dtype=np.int32) - width, code != EMPTY
    column = np.arange(1, len(code) + 1, dtype=np.int32)
    column -= np.repeat(starts, width)
    per_row = np.add.reduceat(used, starts, dtype=np.int32)
    numbers = np.asarray(lines, np.int32)[per_row > 0]
    row = np.repeat(np.arange(len(numbers), dtype=np.int32), per_row[per_row > 0])
    parts = np.full_like(numbers, Part.BODY)
    return Grid(sheet, numbers, parts, row, column[used], code[used], opening)


def laid_out(grid: Grid) -> Grid:
    """The grid with its titles, and with headings, notes and summaries told from the body."""
    values, words = grid.values, grid.per_row(is_word(grid.code))
    values = values if values.any() else grid.per_row(is_date(grid.code))
    # Split at its spaces, the lone header "die 1,die 2" seems to hold a number.
    is_header = grid.sheet.spaced and count(values > 0) == 1 and (words >= values).all()
    if not values.any() or (is_header and grid.code[0] < 0 and Role.SEVENS not in grid.code):
        raise InputError(f"There are no rolls here. {NO_ROLLS}")
    summaries = _summaries(grid, values)
    ordinary = (values > 0) & ~summaries & ~_has_odd_words(grid, values, words)
    ordinary = ordinary if ordinary.any() else values > 0
    # A year above the header, or "Class 5" above long lines, belongs to the title.
    usual = typical(values, values)
    first_full = int((ordinary & (values >= usual)).argmax())
    headers = where((values == 0) & (words >= max(2, usual)))
    after = 0 if grid.sheet.spaced else int(headers[headers < first_full].max(initial=0))
    ordinary[:first_full] &= ((words == 0) | (values > 2) | (usual < 5))[:first_full]
    start = after + int(ordinary[after:].argmax())
    ordinary[_tally_beneath(grid, start, int(where(ordinary)[-1]) + 1, values) :] = False

    parts = np.full_like(grid.parts, Part.NOTE)
    parts[start : where(ordinary)[-1] + 1] = Part.BODY
    parts[summaries & ~ordinary] = Part.SUMMARY
    # Between the header and the body, a line that is shaped like data may be a spoiled roll.
    headings = where((values[:start] == 0) & (words[:start] > 0))
    widths, opens_with_word = grid.per_row(grid.code != EMPTY), is_word(grid.code[grid.starts])
    is_title = (widths != widths[start]) & opens_with_word & (values <= words)
    is_title |= grid.per_row(is_date(grid.code)) == widths
    is_title[: headings.max(initial=-1) + 1] = True
    parts[:start][is_title[:start]] = Part.HEADING
    grid = replace(grid, parts=parts)
    grid = replace(grid, titles=_titles(grid, headings[-MAX_HEADING:], widths))
    return replace(grid, parts=np.where(_other_dice(grid), np.int32(Part.OTHER_DIE), parts))


def _summaries(grid: Grid, values: Codes) -> Mask:
    """The few rows labelled Total, Mean and the like. Max is a name unless it comes last."""
    named = grid.per_row(grid.code == Role.SUMMARY) > 0
    rows = (named | np.isin(grid.code[grid.starts], (Role.TOTAL, Role.COUNT))) & (values > 0)
    extremes = (grid.per_row(grid.code == Role.EXTREME) > 0) & (values > 0)
    others = where(~rows & ~extremes & (values > 0))
    if count(rows) >= len(others):
        return np.zeros_like(rows)
    rows[: others[0]] = False
    # A short block at the foot, set off by a gap, is a summary if any of its rows is.
    foot = where(np.diff(grid.lines) > 1).max(initial=0) + 1
    if len(rows) - foot <= min(SHORT_BLOCK, foot / 3) and (rows | extremes)[foot:-1].any():
        rows[foot:] = True
    return rows if extremes[: others[-1]].any() else rows | extremes


def _has_odd_words(grid: Grid, values: Codes, words: Codes) -> Mask:
    """Rows such as "Class 5", with a word where the others have a number or nothing."""
    column, odd = grid.column[grid.starts], is_word(grid.code[grid.starts])
    usual, first = typical(column, values), int((values >= typical(values, values)).argmax())
    # A word in the margin labels a summary, unless the first row of data has one too.
    odd &= (column >= usual) | (not (odd[first] and column[first] < usual))
    odd &= 2 * values[odd].sum() <= values.sum()
    if grid.sheet.spaced:  # More than two numbers make a labelled list, not a sentence.
        odd = (odd & (values <= 2)) | ((words > typical(words, values)) & (words >= values))
    return odd


def _tally_beneath(grid: Grid, start: int, stop: int, values: Codes) -> int:
    """Where a tally begins that sums up the rolls above it, set off by a gap or a heading."""
    for outcomes in (TOTALS, FACES):
        top = stop - len(outcomes)
        if top - start > len(outcomes) and values[top:stop].min() >= 2:
            set_off = not values[top - 1] or grid.lines[top] > grid.lines[top - 1] + 1
            if set_off and grid.code[grid.starts[top:stop]].tolist() == list(outcomes):
                return top
    return stop


def _titles(grid: Grid, headings: Codes, widths: Codes) -> dict[int, str]:
    """The fullest row of words above the body, if it is wide enough to be a header."""
    if not len(headings):
        return {}
    # Above a wide table a second full row gives units; above a narrow one the first is a title.
    row = max(headings if grid.width > 2 else headings[::-1], key=widths.__getitem__)
    cells = range(grid.starts[row], grid.starts[row] + min(widths[row], MAX_COLUMNS))
    titles = {int(grid.column[cell]): " ".join(grid.text(cell).split()) for cell in cells}
    if grid.sheet.spaced and len(titles) != grid.width:
        words = " ".join(titles.values()).split()
        return dict(enumerate(words, 1)) if len(words) == grid.width <= 4 else {}
    first = int(grid.column[grid.in_body].min(initial=grid.width))
    spans = (len(titles) > 1 and 2 * max(titles) > grid.width) or first not in titles
    return titles if spans or grid.width == first else {}


def _other_dice(grid: Grid) -> Mask:
    """The rows that a column of kinds (d4, d6, or a number of sides) gives to another die."""
    named = (grid.code <= Role.SIX_SIDED) & is_word(grid.code) & grid.in_body
    others = named & (grid.code == Role.OTHER_SIDED)
    if (grid.code[np.isin(grid.column, grid.column[others][:1]) & grid.in_body] == Role.DIE).any():
        others[:] = False  # D4 comes after D1, D2 and D3.
    for number, title in grid.titles.items():
        if (role := role_of(title)) in (Role.KIND, Role.FACE) and grid.width > 1:
            cells = (grid.column == number) & grid.in_body
            if np.isin(grid.code[cells], SIDES).all() and (role == Role.KIND or cells.sum() > 9):
                others |= cells & (grid.code != 6)
    rows = grid.per_row(others) > 0
    if rows.sum() == grid.height:
        cell = int(others.argmax())
        raise InputError(
            f"These are not rolls of six-sided dice (line {grid.line(cell)} has "
            f"{quote(grid.text(cell))} as the kind of die)."
        )
    return rows
