"""Opens a class's list, pasted or uploaded, with the roll reader's text and workbook layer."""

import re
from collections.abc import Iterator
from secrets import randbelow
from typing import NamedTuple

from craps_core.rolls.decoding import decode
from craps_core.rolls.workbook import is_workbook

from craps_core import InputError
from craps_core.classroom.reading import ClassTable, Line, find_table
from craps_core.rolls import read_rows
from craps_core.rolls.limits import check_bytes

_VALUE = r"[^\s,;|\"<>&]*+"
# A list's commas belong to the link if it goes on after them, or if the list is not yet complete.
_PARAMETER = (
    rf"(?:\w++={_VALUE}(?:,[\d.%A-F/]++)++(?=&)|die[12]=[\d.]++(?:%2F\d++)?(?:,[\d.%F/]++){{1,5}}"
    rf"|(?:first_\w++|point_loses|faces)=\d++(?:,\d\d?\b(?![./:-]))++|\w++={_VALUE})"
)
_LINK = re.compile(rf"(?<![^\s,;|\"<(])[^\s,;|\"<(?]*+\?{_PARAMETER}(?:&(?:amp;)*+{_PARAMETER})*+")
# A workbook's 0.493 arrives as 0.493000, which claims digits that nobody gave.
_PADDING = re.compile(r"^(\d+\.(?=\d{6}$)\d+?)0+$")
_SEPARATORS = (("\t", "\t"), (";", ";"), ("|", r"\|"), (",", r"\D,|,\D|,\d{4,},"))
SAMPLE = 20_000
MOST_LINKS = 20_000  # More would not fit into the rows that are allowed.


class ClassList(NamedTuple):
    """A class's table, the sheet that it is on, and all sheets. Text has no sheets."""

    table: ClassTable
    sheet: str = ""
    sheets: tuple[str, ...] = ()


def read_list(data: bytes | str, name: str = "", *, sheet: str | None = None) -> ClassList:
    """The table in a text, or on `sheet` (by default the first with results) of a workbook."""
    check_bytes(len(data))
    if isinstance(data, str) or not is_workbook(data):
        return ClassList(find_table(_text_lines(decode(data), name)))

    def on(sheet: str | None) -> ClassList:
        rows = read_rows(data, name, sheet=sheet)
        lines = ((line, [_PADDING.sub(r"\1", cell) for cell in cells]) for line, cells in rows)
        return ClassList(find_table(lines), rows.sheet, rows.sheets)

    first = on(sheet)
    if sheet or first.table.has_results:
        return first
    return next((each for each in map(on, first.sheets[1:5]) if each.table.has_results), first)


def _text_lines(text: str, name: str) -> Iterator[Line]:
    """A number stands in for each link while the text is split, since links hold separators."""
    mark = 10**12 + randbelow(10**12)
    links: list[str] = []

    def stand_in(link: re.Match[str]) -> str:
        links.append(link[0])
        return f"{mark}{len(links) - 1:07}"

    marked = re.compile(rf'"?{mark}(\d{{7}})"?')
    text = _LINK.sub(stand_in, text, count=MOST_LINKS)
    separator = _plain_separator(text)
    for line, cells in read_rows(f"sep={separator}\n{text}" if separator else text, name):
        restored = [marked.sub(lambda found: links[int(found[1])], cell) for cell in cells]
        yield line - bool(separator), restored


def _plain_separator(text: str) -> str | None:
    """The separator, where a table leaves no doubt. The roll reader's guess goes by numbers."""
    lines = re.sub(r'"[^"]*"', "x", text[:SAMPLE]).splitlines()
    rows = [line for line in lines if re.search(r"\d", line)]
    if not rows or re.match('"?sep=', text, re.I):
        return None
    for separator, pattern in _SEPARATORS:
        if 2 * sum(bool(re.search(pattern, row)) for row in rows) > len(rows):
            return separator
    one_column = all(re.fullmatch(r"\s*\d+(,\d+)*\s*%?\s*", row) for row in rows) and (
        "," not in lines[0] or all(row.startswith("0,") or "%" in row for row in rows)
    )
    return ";" if one_column else None


def list_with_results(data: bytes | str, name: str) -> ClassList:
    """Refuses a file without rows, so that it cannot replace a good one."""
    opened = read_list(data, name)
    if not opened.table.rows:
        raise InputError("There are no rows with numbers or links here.")
    return opened
