"""CSV files that say where they came from, and that a spreadsheet can open safely."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import chain

from craps_core import __version__
from craps_ui.shell import controls
from craps_ui.shell.sharing import share_url
from craps_ui.shell.state import visit

Record = Mapping[str, str | int | float | None]

# A spreadsheet that splits at semicolons or tabs starts a cell after each, and after a line break.
FORMULA_START = re.compile(r"""(^|[;\t\r\n])([ "]*+[=+\-@])""")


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
    return FORMULA_START.sub("\\1'\\2", value) if isinstance(value, str) else value


def download(
    name: str, label: str, records: Callable[[], Iterable[Record]], settings: str = ""
) -> None:
    """A button that builds its file only when it is pressed.

    The file comes over the visitor's own connection. Streamlit's own button leaves it where any
    other visitor's next run deletes it.
    """

    def file() -> tuple[str, str]:
        origin = {
            "Settings": settings or visit().settings_line,
            "Version": __version__,
            "Link": share_url(),
        }
        return f"craps-{name}.csv", csv_bytes(records(), origin).decode()

    offer(name, label, file)


def offer(name: str, label: str, file: Callable[[], tuple[str, str]]) -> None:
    """A button that saves the file whose name and text `file` gives."""
    controls.request("download", f"download_{name}", file, title=label, look="small")
