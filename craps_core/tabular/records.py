"""Splits a table with a record on each line, whose links and rates may hold commas."""

import re
from collections.abc import Iterator
from dataclasses import replace
from secrets import randbelow

from craps_core.tabular.sheet import Row, Sheet
from craps_core.tabular.splitting import text_sheet

SAMPLE = 20_000
MOST_LINKS = 20_000  # More would not fit into the rows that are allowed.

_VALUE = r"[^\s,;|\"<>&]*+"
# A list's commas belong to the link if it goes on after them, or if the list is not yet complete.
_PARAMETER = (
    rf"(?:\w++={_VALUE}(?:,[\d.%A-F/]++)++(?=&)|die[12]=[\d.]++(?:%2F\d++)?(?:,[\d.%F/]++){{1,5}}"
    rf"|(?:first_\w++|point_loses|faces)=\d++(?:,\d\d?\b(?![./:-]))++|\w++={_VALUE})"
)
_LINK = re.compile(rf"(?<![^\s,;|\"<(])[^\s,;|\"<(?]*+\?{_PARAMETER}(?:&(?:amp;)*+{_PARAMETER})*+")
_SEPARATORS = (("\t", "\t"), (";", ";"), ("|", r"\|"), (",", r"\D,|,\D|,\d{4,},"))


def record_sheet(text: str) -> Sheet:
    """A number stands in for each link while the text is split."""
    mark = 10**12 + randbelow(10**12)
    marked = re.compile(rf'"?{mark}(\d{{7}})"?')
    links: list[str] = []

    def stand_in(link: re.Match[str]) -> str:
        links.append(link[0])
        return f"{mark}{len(links) - 1:07}"

    def rows() -> Iterator[Row]:
        for line, cells in sheet.rows():
            yield line, [marked.sub(lambda found: links[int(found[1])], cell) for cell in cells]

    plain = _LINK.sub(stand_in, text, count=MOST_LINKS)
    sheet = text_sheet(plain, _plain_separator(plain))
    return replace(sheet, rows=rows, text=text)


def _plain_separator(text: str) -> str | None:
    """The separator, where a table leaves no doubt. Otherwise the guess goes by numbers."""
    lines = re.sub(r'"[^"]*"', "x", text[:SAMPLE]).splitlines()
    if not (rows := [line for line in lines if re.search(r"\d", line)]):
        return None
    for separator, pattern in _SEPARATORS:
        if 2 * sum(bool(re.search(pattern, row)) for row in rows) > len(rows):
            return separator
    one_column = all(re.fullmatch(r"\s*\d+(,\d+)*\s*%?\s*", row) for row in rows) and (
        "," not in lines[0] or all(row.startswith("0,") or "%" in row for row in rows)
    )
    return ";" if one_column else None
