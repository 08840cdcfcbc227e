"""The one check after any reading: every number was used, or is reported with a reason.

It knows nothing of the recognisers. It sees only which cells a reading used, and as what.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from craps_core.errors import quote
from craps_core.rolls.cells import GAP
from craps_core.rolls.grid import Cells
from craps_core.rolls.layout import Part
from craps_core.rolls.log import ROLLS, USES, RollLog, SkippedLine
from craps_core.rolls.table import Column, DataTable, several
from craps_core.rolls.values import Codes, Mask, is_value
from craps_core.rolls.words import NOT_ROLLS
from craps_core.tabular.marks import IGNORE, Marks
from craps_core.tabular.numbers import NUMBER_IN_TEXT
from craps_core.tabular.sheet import split_lines
from craps_core.tabular.splitting import comments

LONGEST_LINE = 120
HEADER_RUN = 4  # So many first rolls seldom count up by luck.

Fault = tuple[Cells, str]  # The reason may quote a cell's {text} and {column}.

_PARTS = {
    Part.HEADING: "a heading",
    Part.BODY: "beside what was read",
    Part.NOTE: "a summary",
    Part.OTHER_DIE: "other kinds of die",
}
_NOT_NEEDED = "which this reading does not need"
_STUCK = re.compile(r"(?:^\W*|[,;|(\[]\W*)\d\d?(?:[,;|)\]]|\"?$)")


@dataclass(frozen=True, eq=False)
class Draft:
    """A log that has not been checked yet, and the cells that it rests on."""

    source: DataTable
    log: RollLog
    used: Sequence[tuple[Cells, str]]  # Each with one of `USES`.
    columns: tuple[int, ...] = ()  # Of `source`, for the description.
    faults: Sequence[Fault] = ()
    doubts: Sequence[str] = ()
    remark: str = ""
    by_rows: bool = False  # The roles belong to rows, although `source` is upright.

    @property
    def table(self) -> DataTable:
        return self.source.upright or self.source

    @cached_property
    def uses(self) -> Codes:
        """For each cell of `table`, its place in `USES`."""
        uses = np.zeros(self.table.cells.at.shape, np.int8)
        for cells, use in self.used:
            uses.ravel()[cells.at] = USES.index(use)
        return uses


def checked(draft: Draft, marks: Marks, *, is_told: bool) -> RollLog:
    """The log with all that it left out reported. If the check fails, its verdict must wait."""
    table, skipped = draft.table, tuple(_skipped(draft.table, draft.faults))
    unused = _numbers(draft) & (draft.uses == 0)
    is_skipped = np.isin(table.lines, np.array([each.line for each in skipped], int))
    unused[is_skipped & (table.parts == Part.BODY)] = False  # These have their own report.
    idle = table.filled[draft.uses.max(axis=0)[table.filled - 1] == 0]
    suspicions = () if is_told else (*_passed_over(draft, idle, marks), *_suspicions(draft, marks))
    doubts = [*draft.doubts, *_torn(draft, unused), *suspicions]
    columns = () if draft.source.across else draft.columns
    text = _description(draft) + (
        f" Ignored {table.name([*idle])}." if columns and idle.size else ""
    )
    if others := table.lines[table.parts == Part.OTHER_DIE].tolist():
        text += " Kept only the six-sided dice."
        doubts.append(f"Rolls of other kinds of die were left out ({several('line', others)}).")
    left_out = (*_columns_left_out(table, idle, unused), *_lines_left_out(table, idle, unused))
    log = replace(draft.log, columns=columns, description=text, confirm=" ".join(doubts) or None)
    return replace(log, skipped=skipped, left_out=left_out + tuple(_ignored(marks)))


def _numbers(draft: Draft) -> Mask:
    """The cells that hold a number, if only among words. A title's number is part of its name."""
    cells, grid = draft.table.cells, draft.table.cells.grid
    titles = {*draft.table.titles.values(), *draft.source.titles.values()}
    words = np.unique(grid.text_numbers[cells.at[cells.are_words]]).tolist()
    texts = ((number, " ".join(grid.texts[number].split())) for number in words)
    numbered = [
        number for number, text in texts if NUMBER_IN_TEXT.search(text) and text not in titles
    ]
    in_words = np.isin(grid.text_numbers, numbered).reshape(cells.at.shape)
    return np.asarray(is_value(cells.codes) | (cells.codes == GAP) | in_words)


def _torn(draft: Draft, unused: Mask) -> Iterator[str]:
    """A roll that is stuck to the text beside the others, as in c(4, 2, 6)."""
    cells, beside = draft.table.cells, np.zeros_like(unused)
    beside[:, :-1] = draft.uses[:, 1:] > 0
    beside[:, 1:] |= draft.uses[:, :-1] > 0
    suspects = cells[beside & unused & cells.are_words][:LONGEST_LINE]
    if len(torn := suspects[np.array([*map(_STUCK.search, suspects.texts)], bool)]):
        yield f"A number that is stuck to other text was left out ({torn.example()})."


def _passed_over(draft: Draft, idle: Codes, marks: Marks) -> Iterator[str]:
    """Several more columns that are just like one that was read, with nothing to say why not."""
    if not (draft.doubts or draft.remark or marks.columns):
        spare = _spare_columns(draft.table, idle)
        if spare[1:]:
            yield f"The numbers in {draft.table.name(spare)} were left out, but could be rolls too."


def _spare_columns(table: DataTable, idle: Codes) -> list[int]:
    kinds = {kind for c in table.columns if c.number not in idle for kind in c.kinds}
    alike = [c for c in table.columns if kinds.intersection(c.kinds)]
    return [c.number for c in alike if c.number in idle and _why(c) == _NOT_NEEDED]


def _suspicions(draft: Draft, marks: Marks) -> Iterator[str]:
    """A list that takes a header for rolls, or several dice for one."""
    table, is_listed = draft.table, draft.uses == USES.index(ROLLS)
    rows = np.flatnonzero(is_listed.any(axis=1))
    if len(rows) < 2 or table.lines[rows[0]] in marks.rows:
        return
    first = table.cells.codes[rows[0], is_listed[rows[0]]]
    if len(first) >= HEADER_RUN and first[0] <= 2 and (np.diff(first) == 1).all():
        yield f"Line {table.lines[rows[0]]} was read as rolls, but counts up like a header."
    if not draft.log.total_counts and len(np.unique(table.dice_named[rows])) > 1:
        yield "Rolls under the names of different dice were taken as those of one die."


def _description(draft: Draft) -> str:
    sheet = draft.table.cells.grid.sheet.name
    place = f" from {draft.source.name(draft.columns)}" if draft.columns else ""
    place += f" on sheet {quote(sheet)}" if sheet else ""
    return f"{draft.log.description.removesuffix('.')}{place}{draft.remark}."


def _columns_left_out(table: DataTable, idle: Codes, unused: Mask) -> Iterator[str]:
    numbers = idle[unused[:, idle - 1].any(axis=0)].tolist()
    yield from (f"{table.name([n])}, {_why(table.column(n))}" for n in numbers[:LONGEST_LINE])
    if numbers[LONGEST_LINE:]:
        yield f"{table.name(numbers[LONGEST_LINE:])}, {_NOT_NEEDED}"


def _why(column: Column) -> str:
    if GAP in column.codes and not column.is_numeric:
        return "which holds errors or gaps"
    if column.is_numeric and column.is_index:
        return "which counts up"
    if not column.is_numeric or column.role in NOT_ROLLS or column.has_pattern:
        return "which labels or sums up the rows"
    return _NOT_NEEDED if column.kinds else "whose numbers are not rolls"


def _lines_left_out(table: DataTable, idle: Codes, unused: Mask) -> Iterator[str]:
    has_unused = np.delete(unused, idle - 1, axis=1).any(axis=1)
    for part, why in _PARTS.items():
        if lines := np.unique(table.lines[has_unused & (table.parts == part)]).tolist():
            yield f"{several('line', lines)} ({why})"
    if lines := [*comments(table.cells.grid.sheet.text)]:
        yield f"{several('line', lines)} (comments)"


def _ignored(marks: Marks) -> Iterator[str]:
    for noun, roles in (("column", marks.columns), ("line", marks.rows)):
        if numbers := sorted(number for number, role in roles.items() if role == IGNORE):
            yield f"{several(noun, numbers)} (as you chose)"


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
