"""Says why a table holds no rolls that can be read."""

from craps_core.errors import InputError, quote
from craps_core.rolls.cells import PAIR_DATE, Codes, Mask, is_face, is_pair, is_total, is_value
from craps_core.rolls.log import FACE_TALLY, ONE_DIE, READINGS, TOTAL_TALLY, TOTALS, TWO_DICE
from craps_core.rolls.table import Table
from craps_core.rolls.values import FITS, counts_up

_NEEDS = {
    ONE_DIE: "That needs faces from 1 to 6.",
    TWO_DICE: "That needs two faces from 1 to 6 for each roll, such as 3-4.",
    TOTALS: "That needs numbers from 2 to 12.",
    FACE_TALLY: "That needs six counts, or each face once with its count.",
    TOTAL_TALLY: "That needs eleven counts, or each total once with its count.",
}


def refusal(table: Table, reading: str | None, columns: tuple[int, ...]) -> InputError:
    if has_pairs_as_dates(table, columns):
        return InputError(
            f"A spreadsheet seems to have turned pairs such as 3-4 into dates"
            f"{_example(table, table.code == PAIR_DATE)}, which do not show which die was first. "
            "Give each die its own column, or format the cells as text, and enter the rolls again."
        )
    suspects = _suspects(table, columns)
    if reading:
        example = _example(table, suspects & ~FITS[reading](table.code)) if reading in FITS else ""
        return InputError(
            f"This cannot be read as {READINGS[reading].lower()}{example}. " + _NEEDS[reading]
        )
    codes = table.code[suspects]
    closest = max((is_face, is_total, is_pair), key=lambda fits: int(fits(codes).sum()))
    return InputError(
        f"These do not look like rolls of six-sided dice"
        f"{_example(table, suspects & ~closest(table.code))}. Faces run from 1 to 6 and totals "
        "from 2 to 12. If the rolls are here, choose their columns and how to read them."
    )


def has_pairs_as_dates(table: Table, columns: tuple[int, ...]) -> bool:
    return any(_mostly_dates(table.filled(c)) for c in columns or table.filled_columns())


def _mostly_dates(codes: Codes) -> bool:
    """Real dates soon pass the sixth of the month."""
    dates = int((codes == PAIR_DATE).sum())
    return dates > 0 and 5 * dates > len(codes) and dates + is_pair(codes).sum() > 0.8 * len(codes)


def _suspects(table: Table, columns: tuple[int, ...]) -> Mask:
    """The numbers that were probably meant as rolls."""
    suspects = is_value(table.code)
    for column in table.filled_columns():
        if column not in columns if columns else counts_up(table.filled(column)):
            suspects &= table.column != column
    return suspects


def _example(table: Table, among: Mask) -> str:
    if not among.any():
        return ""
    at = int(among.argmax())
    line, cells = next(table.source.rows_at([int(table.lines[table.row[at]])]))
    return f" (line {line} has {quote(cells[table.column[at] - 1].strip())})"
