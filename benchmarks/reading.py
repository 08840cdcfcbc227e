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
from craps_core.rolls import read_rolls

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


def main() -> bool:
    return print_table("Reading rolls", results())


if __name__ == "__main__":
    main()
