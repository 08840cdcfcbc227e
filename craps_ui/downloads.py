"""CSV files that say where they came from, and that a spreadsheet can open safely."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping
from itertools import chain

import streamlit as st

from craps_core import __version__
from craps_ui.navigation import share_url
from craps_ui.state import current_link
from craps_ui.words import settings_in_words

Record = Mapping[str, str | int | float | None]

FORMULA_STARTS = ("=", "+", "-", "@")


def csv_bytes(records: Iterable[Record], origin: Mapping[str, str]) -> bytes:
    """One plain table. The origin fills extra columns of the first row, so no row is special."""
    rows = iter(records)
    first = {**next(rows, {}), **origin}
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(map(_harmless, first))
    for row in chain([first], rows):
        writer.writerow([_harmless(row.get(column)) for column in first])
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _harmless(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS):
        return f"'{value}"
    return value


def download(name: str, label: str, records: Callable[[], Iterable[Record]]) -> None:
    """A button that builds its file only when it is clicked."""
    settings = settings_in_words(current_link().settings)
    origin = {"Settings": settings, "Version": __version__, "Link": share_url()}
    st.download_button(
        label,
        lambda: csv_bytes(records(), origin),
        file_name=f"craps-{name}.csv",
        mime="text/csv",
        key=f"download_{name}",
        on_click="ignore",
        size="small",
    )
