"""Says why a grid holds no rolls that can be read."""

from craps_core.errors import InputError, quote
from craps_core.rolls.cells import (
    FITS,
    PAIR_DATE,
    Mask,
    count,
    is_face,
    is_pair,
    is_total,
    is_value,
)
from craps_core.rolls.columns import Column, Request
from craps_core.rolls.grid import NO_ROLLS
from craps_core.rolls.log import FACE_TALLY, NEEDS, READINGS, SEVENS, GameResults
from craps_core.rolls.words import OF_ROLLS, Role


def refusal(request: Request) -> InputError:
    for column in request.chosen or request.columns:
        dates, size = count(column.codes == PAIR_DATE), len(column.codes)
        # Real dates soon pass the sixth of the month.
        if 5 * dates > size and dates + count(is_pair(column.codes)) > 0.8 * size:
            return InputError(
                "A spreadsheet seems to have turned pairs such as 3-4 into dates "
                f"({_example(column, column.codes == PAIR_DATE)}), which do not show which die "
                "was first. Give each die its own column, or format the cells as text, and enter "
                "the rolls again."
            )
    if reading := request.reading:
        name = READINGS[reading].lower()
        example = _wrong_value(request, reading) if reading in FITS else ""
        return InputError(f"This cannot be read as {name}{example}. That needs {NEEDS[reading]}.")
    for column in request.columns + request.lines:
        if column.role == Role.WINS and column.is_numeric and not request.chosen:
            return GameResults(
                f"These look like results of games ({quote(column.title)}), not rolls of dice. "
                "“Check my result” judges those."
            )
        if column.role in (Role.COUNT, Role.SEVENS) and column.is_numeric:
            return InputError(
                f"There are counts in {column.name}, but no whole tally of six-sided dice. That "
                f"needs {NEEDS[FACE_TALLY]}, the same for the totals 2 to 12, or {NEEDS[SEVENS]}."
            )
    return InputError(
        f"{misfit(request) or 'There are no rolls of six-sided dice here.'} {NO_ROLLS} "
        "If the rolls are here, choose their columns and how to read them."
    )


def misfit(request: Request) -> str:
    """A sentence that quotes a value which cannot be a roll, if there is one."""
    example = _wrong_value(request)
    return example and f"These do not all look like rolls of six-sided dice{example}."


def _wrong_value(request: Request, reading: str | None = None) -> str:
    """From the column that was most likely meant to hold rolls."""

    def likeness(column: Column) -> tuple[bool, bool, int]:
        fitting = max(count(fit(column.codes)) for fit in FITS.values())
        return not column.kinds, column.role in OF_ROLLS, fitting

    numeric = [column for column in request.columns if column.is_numeric]
    suspects = request.chosen or [c for c in numeric if not c.is_label or c.role in OF_ROLLS]
    for column in sorted(suspects, key=likeness, reverse=True):
        codes = column.codes
        closest = FITS[reading] if reading else max(FITS.values(), key=lambda f: count(f(codes)))
        wrong = is_value(codes) & ~closest(codes)
        if (never := wrong & (reading is not None or ~is_face(codes) & ~is_total(codes))).any():
            return f" ({_example(column, never)})"
        if (codes == 1).any() and (high := is_total(codes) & ~is_face(codes)).any():
            return (
                f" ({_example(column, high)}, which is no face, "
                f"and {_example(column, codes == 1)}, which is no total)"
            )
    return ""


def _example(column: Column, among: Mask) -> str:
    cell = int(column.cells[among.argmax()])
    return f"line {column.grid.line(cell)} has {quote(column.grid.text(cell))}"
