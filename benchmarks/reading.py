"""Time and peak memory of `read_rolls`. Ten times the rolls should cost about ten times as much.

Run as `python -m benchmarks.reading`. Memory is what Python and NumPy allocate, which leaves out
calamine's own copy of a sheet (32 bytes a cell).
"""

import io
import random
from collections.abc import Iterator

import openpyxl  # type: ignore[import-untyped, unused-ignore]

from benchmarks.report import MB, Row, ms, print_table
from benchmarks.timing import fastest, peak_bytes
from craps_core.errors import InputError
from craps_core.rolls import MAX_BYTES, MAX_ROLLS, read_rolls

SIZES = (10_000, 100_000)
REPEATS = 3

Rows = list[tuple[int, int, int]]


def as_csv(rows: Rows) -> bytes:
    return ("throw,red,blue\n" + "".join(f"{n},{a},{b}\n" for n, a, b in rows)).encode()


def as_xlsx(rows: Rows) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [("throw", "red", "blue"), *rows]:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def measure(data: bytes, rolls: int) -> tuple[float, float]:
    """Seconds and peak megabytes, in separate runs because tracing slows the reader."""
    seconds, log = fastest(lambda: read_rolls(data), REPEATS)
    if log.rolls != rolls:
        raise SystemExit(f"Read {log.rolls:,} of {rolls:,} rolls.")
    return seconds, peak_bytes(lambda: read_rolls(data)) / MB


def results() -> Iterator[Row]:
    dice = random.Random(1)
    rows = [(n + 1, dice.randint(1, 6), dice.randint(1, 6)) for n in range(max(SIZES))]
    for name, write in (("CSV", as_csv), ("XLSX", as_xlsx)):
        small, large = (measure(write(rows[:rolls]), rolls) for rolls in SIZES)
        for rolls, (seconds, peak) in zip(SIZES, (small, large), strict=True):
            yield Row(f"{name}, {rolls:,} rolls", f"{ms(seconds)}, peak {peak:.1f} MB")
        growth = f"{large[0] / small[0]:.1f}× the time, {large[1] / small[1]:.1f}× the memory"
        yield Row(f"{name}, the larger against the smaller", growth)
    yield from largest_files(rows)


def attempt(data: bytes) -> int:
    """The number of rolls read, which is 0 for a refusal."""
    try:
        return read_rolls(data).rolls
    except InputError:
        return 0


def largest_files(rows: Rows) -> Iterator[Row]:
    """Rolls and junk at the size limit."""
    rolls = as_csv([(n, a, b) for n, (_, a, b) in enumerate(rows * 5, 1)])[:MAX_BYTES]
    junk = "".join(f"{n}z\n" for n in range(1, MAX_ROLLS)).encode()[:MAX_BYTES]
    reading, read = fastest(lambda: attempt(rolls), 1)
    refusing, found = fastest(lambda: attempt(junk), REPEATS)
    if found or not read:
        raise SystemExit("The junk was read, or the rolls were not.")
    peak = peak_bytes(lambda: attempt(rolls)) / MB
    yield Row(f"CSV, 5 MB, {read:,} rolls", f"{ms(reading)}, peak {peak:.0f} MB")
    share = f"{ms(refusing)}, {refusing / reading:.2f}× the 5 MB of rolls"
    yield Row("Refusing 5 MB of junk", share, "2 s", refusing <= 2)


def main() -> bool:
    return print_table("Reading rolls", results())


if __name__ == "__main__":
    main()
