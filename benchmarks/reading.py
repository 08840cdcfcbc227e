"""Time and peak memory of `read_rolls`. Ten times the rolls should cost about ten times as much.

Run as `python -m benchmarks.reading`. Memory is what Python and NumPy allocate, which leaves out
calamine's own copy of a sheet (32 bytes a cell).
"""

import io
import random
import timeit
import tracemalloc

import openpyxl  # type: ignore[import-untyped, unused-ignore]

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
    seconds = min(timeit.repeat(lambda: read_rolls(data), number=1, repeat=REPEATS))
    tracemalloc.start()
    log = read_rolls(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    if log.rolls != rolls:
        raise SystemExit(f"Read {log.rolls:,} of {rolls:,} rolls.")
    return seconds, peak / 2**20


def main() -> None:
    dice = random.Random(1)
    rows = [(n + 1, dice.randint(1, 6), dice.randint(1, 6)) for n in range(max(SIZES))]
    print(f"{'format':<8}{'rolls':>9}{'seconds':>10}{'peak MB':>10}")
    for name, write in (("CSV", as_csv), ("XLSX", as_xlsx)):
        small, large = (measure(write(rows[:rolls]), rolls) for rolls in SIZES)
        for rolls, (seconds, peak) in zip(SIZES, (small, large), strict=True):
            print(f"{name:<8}{rolls:>9,}{seconds:>10.3f}{peak:>10.1f}")
        print(f"{name:<8}{'ratio':>9}{large[0] / small[0]:>9.1f}x{large[1] / small[1]:>9.1f}x")


if __name__ == "__main__":
    main()
