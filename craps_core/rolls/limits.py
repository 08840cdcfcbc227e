"""How much input is accepted, so that one server can hold a whole class."""

from craps_core.errors import InputError

MAX_BYTES = 5 * 2**20
MAX_ROLLS = 1_000_000
MAX_COUNT = 10**9  # For each face or total of a tally.
MAX_LINES = MAX_ROLLS + 1_000  # Room for titles and headers.

# A workbook wraps each digit in 40 to 150 bytes of XML, so its markup has limits of its own.
MAX_UNPACKED_BYTES = 10 * MAX_BYTES
MAX_ELEMENTS = 2_000_000
MAX_CELLS = 2_000_000
MAX_SHEETS = 100


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"There is more than {MAX_BYTES >> 20} MB of data, which is the limit.")


def check_rolls(rolls: int) -> None:
    if rolls > MAX_ROLLS:
        raise InputError(f"There are more than {MAX_ROLLS:,} rolls, which is the limit.")
