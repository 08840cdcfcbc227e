"""Tables that show rounded text on the page and download as full numbers."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from math import inf

from craps_ui.shell import browser
from craps_ui.shell.downloads import Record, download
from craps_ui.shell.layout import markup
from craps_ui.text.formats import CHANCE, MONEY, Measurement, Real, Unit

MOST_ROWS_UNSCROLLED = 30
BILLIONS = re.compile(r"(\d,\d{3},)(\d{3},\d{3})(?!,)")


@dataclass(frozen=True)
class Cell:
    """Text for the page, and the numbers behind it by the ending of their column's name."""

    text: str
    numbers: Mapping[str, float | str | None]


Row = Mapping[str, Cell | str | int]


class MinorRow(dict[str, str]):
    """A row in small print, which belongs to the one above it."""


def _raw(value: Real | None, unit: Unit) -> float | None:
    if value is None or value == inf:
        return None
    return float(value) / 100 if unit is MONEY else float(value)


def exactly(value: Real, unit: Unit = CHANCE, decimals: int = 2) -> Cell:
    """A number that has no interval."""
    return Cell(unit.write(value, decimals), {"": _raw(value, unit)})


def missing(reason: str) -> Cell:
    """A number that does not exist."""
    return Cell(reason, {"": None})


def simulated(figure: Measurement) -> Cell:
    """A measured figure with its likely range."""
    estimate = figure.estimate
    low, high = (estimate.low, estimate.high) if figure.has_range else (None, None)
    numbers = {"": estimate.value, " low": low, " high": high}
    raw = {ending: _raw(value, figure.unit) for ending, value in numbers.items()}
    return Cell(f"{figure.value} ({figure.range_brief})", raw)


def exact(figure: Measurement) -> Cell:
    """The exact value beside a measured figure."""
    return Cell(figure.exact_text, {"": _raw(figure.exact, figure.unit)})


def beside(
    figure: Measurement, measured: str = "Simulated", known: str = "Exact"
) -> dict[str, Cell]:
    """The two columns that most tables have."""
    return {measured: simulated(figure), known: exact(figure)}


def table(
    name: str,
    rows: Sequence[Row],
    alt: str,
    *,
    users_text: bool = False,
    settings: str = "",
    titles: Mapping[str, str] | None = None,
    in_file: Callable[[], Sequence[Row]] | None = None,
) -> None:
    """Show the rows, with buttons that copy and download them.

    With `users_text`, long words break. `settings` names what they use, if not the page's settings.
    A file's columns are promised, so `titles` renames them on the page alone, and `in_file` gives
    the file rows of its own.
    """
    markup(_markup(rows, alt, users_text, titles or {}))
    with browser.together(f"table_{name}"):
        browser.show("copyTable")
        label = "Download this table (CSV)"
        download(name, label, lambda: records(in_file() if in_file else rows), settings)


def grid(
    rows: Sequence[Row],
    alt: str,
    *,
    users_text: bool = False,
    titles: Mapping[str, str] | None = None,
) -> None:
    """A table that can be copied, and has no file."""
    markup(_markup(rows, alt, users_text, titles or {}))
    browser.show("copyTable")


def _markup(rows: Sequence[Row], alt: str, users_text: bool, titles: Mapping[str, str]) -> str:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    head = "".join(f'<th scope="col">{_wrappable(titles.get(c, c))}</th>' for c in columns)
    body = "".join(_row(row, columns) for row in rows)
    looks = "table" + " long" * (len(rows) > MOST_ROWS_UNSCROLLED) + " any-text" * users_text
    return (
        f'<div class="{looks}" role="group" aria-label="{escape(alt)}" tabindex="0">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _row(row: Row, columns: Sequence[str]) -> str:
    cells = "</td><td>".join(_wrappable(_text(row.get(column, ""))) for column in columns)
    start = '<tr class="minor">' if isinstance(row, MinorRow) else "<tr>"
    return f"{start}<td>{cells}</td></tr>"


def _wrappable(text: str) -> str:
    """Lets a phone wrap a number in the billions at its millions, and never after a minus."""
    return BILLIONS.sub("\\1<wbr>\\2", escape(text)).replace("−$", "−\N{WORD JOINER}$")


def _text(cell: Cell | str | int) -> str:
    return cell.text if isinstance(cell, Cell) else f"{cell:,}" if isinstance(cell, int) else cell


def records(rows: Sequence[Row]) -> Iterator[Record]:
    """The rows as a file has them."""
    flat = [dict(_fields(row)) for row in rows]
    # Start from the fullest row, so that each "low" and "high" stands next to its figure.
    blank = dict.fromkeys(list(max(flat, key=len).keys()))
    return (blank | record for record in flat)


def _fields(row: Row) -> Iterator[tuple[str, str | int | float | None]]:
    for column, cell in row.items():
        if isinstance(cell, Cell):
            yield from ((column + ending, value) for ending, value in cell.numbers.items())
        else:
            yield column, cell
