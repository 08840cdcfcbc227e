"""How large a file may be, so that one server can hold a whole class."""

from craps_core.errors import InputError

MAX_BYTES = 5 * 2**20

# A workbook wraps each digit in 40 to 150 bytes of XML, so its markup has limits of its own.
MAX_UNPACKED_BYTES = 10 * MAX_BYTES
MAX_ELEMENTS = 2_000_000
MAX_CELLS = 2_000_000
MAX_SHEETS = 100


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"There is more than {MAX_BYTES >> 20} MB of data, which is the limit.")
