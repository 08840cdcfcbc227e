"""How many rolls are accepted."""

from craps_core.errors import InputError

MAX_ROLLS = 1_000_000
MAX_COUNT = 10**9  # For each face or total of a tally.
MAX_COUNTED_LINES = 2_000
MAX_LINES = MAX_ROLLS + 1_000  # Room for titles and headers.
TOO_MANY_ROLLS = f"There are more than {MAX_ROLLS:,} rolls, which is the limit."


def check_rolls(rolls: int) -> None:
    if rolls > MAX_ROLLS:
        raise InputError(TOO_MANY_ROLLS)


def check_counted_lines(lines: int) -> None:
    if lines > MAX_COUNTED_LINES:
        raise InputError(
            f"There are more than {MAX_COUNTED_LINES:,} lines of counts, which is the limit. "
            "Add them up in a spreadsheet first."
        )
