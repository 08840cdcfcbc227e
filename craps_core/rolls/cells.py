"""A sheet's cells as the reader of rolls sees them: words by their sense, counts and outcomes."""

import re
from collections.abc import Callable
from itertools import islice

from craps_core.errors import InputError, quote
from craps_core.rolls.layout import MAX_COLUMNS, per_row
from craps_core.rolls.limits import MAX_LINES, TOO_MANY_ROLLS, check_rolls
from craps_core.rolls.words import Sense, sense_of
from craps_core.tabular import numbers
from craps_core.tabular.cells import FRACTION, HUGE
from craps_core.tabular.grid import Cells, coder, count, grid_of, is_value
from craps_core.tabular.numbers import tidy
from craps_core.tabular.sheet import Sheet
from craps_core.tabular.vocabulary import NUMBER_WORDS

OPENING_CELLS = 30_000
NO_ROLLS = "Enter faces 1 to 6 or totals 2 to 12 as digits, or a tally of six counts or eleven."


def scan(sheet: Sheet, most_rows: int | None = None) -> Cells:
    """The rows of a sheet that are not empty. A long sheet of junk is given up early."""
    code_of = coder(_word_code)
    if not most_rows:
        _refuse_junk(sheet, code_of)
    cells = grid_of(sheet, code_of, most_rows or MAX_LINES, None if most_rows else TOO_MANY_ROLLS)
    # Long lines take much memory to lay out, so they are counted first. Two may be two dice.
    if cells.at.shape[1] > MAX_COLUMNS and not most_rows:
        values = per_row(is_value(cells.codes))
        check_rolls(int(values.sum()) // (1 + (count(values > 0) > 1)))
    return cells


def _word_code(text: str) -> int:
    is_comment = text.startswith(("# ", "//")) and sense_of(text) != Sense.COUNT  # In a workbook.
    return Sense.SUMMARY if is_comment else sense_of(text)


def _refuse_junk(sheet: Sheet, code_of: Callable[[str], int]) -> None:
    filled = (text for _, cells in sheet.rows() for text in cells if text.strip())
    junk = [text for text in islice(filled, OPENING_CELLS) if FRACTION <= code_of(text) < 0]
    if len(junk) > 0.99 * OPENING_CELLS:
        raise InputError(
            f"There are no rolls to speak of in the first {OPENING_CELLS:,} cells, which hold "
            f"text such as {quote(junk[0])}. {NO_ROLLS}"
        )


def tally_count(text: str) -> int | None:
    """The count in a tally's cell. Nothing, or a dash, counts 0."""
    count = 0 if text in ("", "-", "–") else numbers.count_in(text, points_group=True)
    return count if (count or 0) < HUGE or text.isdecimal() else None


def outcome_in(text: str, code: int) -> int | None:
    """The face or total that a label such as 3, 3s, "Face 3" or "threes" could name."""
    if not Sense.EXTREME <= code <= Sense.UNKNOWN or code in (Sense.SERIES, Sense.OTHER):
        return code if code >= 0 else None
    named = re.fullmatch(r"\D{0,80}(\d\d?)\D{0,80}", text)
    return int(named[1]) if named else NUMBER_WORDS.get(tidy(text))


def spells_an_outcome(text: str) -> bool:
    """Whether a label is one such as 3s, "Face 3" or "threes", which cannot be a row's number."""
    is_plural = bool(re.fullmatch(r"\d+\W?s", plain := tidy(text)))
    return (
        is_plural
        or plain in NUMBER_WORDS
        or sense_of(plain.strip("0123456789")) in (Sense.FACE, Sense.TOTAL, Sense.COUNT)
    )
