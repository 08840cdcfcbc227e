"""The table of both runs: all that a homework on loaded dice asks for."""

from collections.abc import Iterator
from functools import lru_cache

from craps_core.simulation.run import Run
from craps_core.solver import Solution
from craps_core.wording import counted
from craps_ui.charts.base import FAIR, LOADED
from craps_ui.charts.compare import Pair
from craps_ui.runtime.results import ENTRIES
from craps_ui.shared import run_tables
from craps_ui.shell.layout import caption, heading
from craps_ui.shell.tables import Cell, MinorRow, Row, table
from craps_ui.text.formats import Measurement, number

LIKELY = "likely range"


def side_by_side(pair: Pair, tail: int | None) -> None:
    """Two columns for each run. A cell holds one number, so that a sheet can work with it."""
    heading("Both runs in figures")
    size = f"{counted(pair[FAIR].run.games, 'game')} each"
    columns = (_column(run, exact, tail) for run, exact, _ in pair.values())
    rows: list[Row] = []
    for cells in zip(*columns, strict=True):
        title = cells[0][0]
        row: dict[str, str] = MinorRow() if title == LIKELY else {}
        row[size] = title
        for dice, (_, simulated, exact) in zip(pair, cells, strict=True):
            row |= {dice: simulated, f"{dice}, exact": exact}
        rows.append(row)
    caption("An exact count is the average over very many runs of this size.")
    alt = "Both runs, simulated and exact"
    table("fair-vs-loaded", rows, alt, in_file=lambda: _file_rows(pair, tail))


@lru_cache(ENTRIES)  # A move leaves the fair dice's column alone.
def _column(run: Run, exact: Solution, tail: int | None) -> list[tuple[str, str, str]]:
    def with_range(title: str, figure: Measurement) -> Iterator[tuple[str, str, str]]:
        yield title, figure.value, figure.exact_text
        yield LIKELY, figure.range_brief, ""

    column = [
        ("Wins", f"{run.wins:,}", number(run.games * exact.win, 0)),
        *with_range("Share won", Measurement(run.win, exact.win)),
        ("Total throws", f"{run.total_throws:,}", number(run.games * exact.mean_throws, 0)),
        *with_range("Mean throws", run_tables.mean_throws(run, exact)),
    ]
    if tail:
        column += with_range(f"{tail} or more throws", run_tables.long_games(run, exact, tail))
    return column


def _file_rows(pair: Pair, tail: int | None) -> list[Row]:
    """A file's columns are promised, so there each exact figure has a row of its own."""
    rows: dict[str, dict[str, Cell | str | int]] = {}
    for dice, (run, exact, _) in zip((FAIR, LOADED), pair.values(), strict=True):
        for name, cells in run_tables.summary(run, exact, tail).items():
            for kind, cell in cells.items():
                title = name if name == "Games" else f"{name}, {kind.lower()}"
                rows.setdefault(title, {"Figure": title})[dice] = cell
    return list(rows.values())
