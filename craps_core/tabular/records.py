"""Splits a table with a record on each line, whose links and rates may hold commas."""

import re
from collections.abc import Iterator
from dataclasses import replace
from secrets import randbelow

from craps_core.tabular.sheet import Row, Sheet
from craps_core.tabular.splitting import text_sheet

SAMPLE = 20_000
MOST_LINKS = 20_000  # More would not fit into the rows that are allowed.

_WEIGHT = r"[\d.]++(?:(?:/|%2F|%252F)\d++)?+"
_IS = "(?:=|%3D)"  # A link's task is a query within its query.
# A comma belongs to a link if its list is not yet complete, or if the link goes on after it.
_PIECES = (
    rf"die[12]{_IS}{_WEIGHT}(?:,{_WEIGHT}){{1,5}}+",
    rf"(?:first_wins|first_loses|point_loses|faces){_IS}\d++(?:,\d\d?\b(?![./:-]))++",
    rf"(?:,{_WEIGHT})++(?=[&~]|%26)|,(?=\+)",
    r"&(?:amp;)*+|[^\s,;|\"<>]",
)
_LINK = re.compile(rf"(?<![^\s,;|\"<(])[^\s,;|\"<(?]*+\?(?=\w++=)(?:{'|'.join(_PIECES)})*+")
# What shows that a row is split there. Twenty digits stand in for a link.
_SEPARATORS = (("\t", "\t"), (";", ";"), ("|", r"\|"), (",", r"\D,|,\D|,\d{4,},|,\d{20}|\d{20},"))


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
    header = lines[max(lines.index(rows[0]) - 1, 0)]
    is_headed = header != rows[0] and {row.count(",") for row in rows} == {header.count(",") or -1}
    return ";" if one_column else "," if is_headed else None
