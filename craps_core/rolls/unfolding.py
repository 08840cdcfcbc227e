"""Gives each roll of a list in one cell, as a form collects them, a row of its own."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from craps_core.rolls.limits import check_rolls
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.numbers import is_list
from craps_core.tabular.sheet import Row, Sheet

SAMPLE_ROWS = 50
SAMPLE_COLUMNS = 60

_RUN_TOGETHER = re.compile("[1-6]{10,}")  # Too long for a count.
_COMMA_PAIRS = re.compile(r"(?:\d,\d;?\s+)+\d,\d")


def unfolded(sheet: Sheet, chosen: Collection[int] = ()) -> Sheet:
    """The other cells of a line are repeated beside each roll, so columns keep their numbers.

    If the user has `chosen` only columns without lists, that would count their rolls many times.
    """
    sample = [cells[:SAMPLE_COLUMNS] for _, cells in islice(sheet.rows(), SAMPLE_ROWS)]
    found = Counter(at for cells in sample for at in _with_lists(cells, chosen))
    listed = {at for at in found if 3 * found[at] >= len(sample) - 3}
    is_wanted = any(at + 1 in chosen or not chosen for at in listed)
    return replace(sheet, rows=partial(_rows, sheet, listed)) if is_wanted else sheet


def _with_lists(cells: list[str], chosen: Collection[int]) -> Iterator[int]:
    for at, cell in enumerate(cells):
        if is_list(cell) or (at + 1 in chosen and cells[1:] and _RUN_TOGETHER.fullmatch(cell)):
            yield at


def _rows(sheet: Sheet, listed: set[int]) -> Iterator[Row]:
    size = 0
    for line, cells in sheet.rows():
        lists = {at: _entries(cell) for at, cell in enumerate(cells) if at in listed}
        longest = max(map(len, lists.values()), default=1)
        if (size := size + longest * len(cells)) > MAX_BYTES:
            check_rolls(size)
        for n in range(longest):
            entries = {at: "".join(each[n : n + 1]) for at, each in lists.items()}
            yield line, [entries.get(at, cell) for at, cell in enumerate(cells)]


def _entries(cell: str) -> list[str]:
    """A title, or any other cell that does not open with a number, stays whole."""
    cell = cell.strip(' \n"[]')
    if not cell[:1].isdigit():
        return [cell]
    if cell.isdecimal():  # One student's 62645, among the lists of the others.
        return [*cell] if re.fullmatch("[1-6]{3,}", cell) else [cell]
    if _COMMA_PAIRS.fullmatch(cell):
        return cell.split()
    return re.findall(r"[^\s,;]+" if re.search(r"[\s,;]", cell) else "[^-]+", cell)
