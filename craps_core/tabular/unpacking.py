"""Measures a workbook before calamine sees it.

Calamine allocates a sheet's whole rectangle and copies repeated text, and a failed allocation
ends the process. So every part is measured first, and only measured parts are handed over.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO, NoReturn
from xml.parsers import expat

from craps_core.errors import InputError
from craps_core.tabular.concealed import Attributes, Concealments, is_hidden, relationship_in
from craps_core.tabular.limits import MAX_CELLS, MAX_ELEMENTS, MAX_UNPACKED_BYTES, check_bytes

CHUNK = 2**18
MAX_PARTS = 2_000
ADVICE = "Copy the data into a new workbook, or save it as CSV."

_ODS_TEXT = ("string-value", "date-value", "time-value", "formula")
_XML = (".xml", ".rels")
_REFERENCE = re.compile(r"([A-Za-z]{1,7})(\d{1,12})")


def measured_copy(data: bytes, concealed: Concealments) -> io.BytesIO:
    """The workbook's XML parts in a new archive, if they are within the limits."""
    copy, meter = io.BytesIO(), _Meter(concealed)
    with (
        zipfile.ZipFile(io.BytesIO(data)) as archive,
        zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
    ):
        for part in _parts(archive):
            with archive.open(part) as reader, packed.open(part.filename, "w") as writer:
                is_xml = part.filename != "mimetype" and part.file_size > 0
                parser = meter.start_part(part.filename)
                for chunk in _with_errors_as_text(reader):
                    parser.Parse(chunk if is_xml else b"")
                    writer.write(chunk)
                parser.Parse(b"", is_xml)
    copy.seek(0)
    return copy


def _with_errors_as_text(part: IO[bytes]) -> Iterator[bytes]:
    """The part in chunks. Calamine would give an error such as #REF! as an empty cell."""
    unfinished = b""
    while chunk := part.read(CHUNK):
        tags, bracket, rest = (unfinished + chunk).rpartition(b">")
        tags, unfinished = (tags + bracket, rest) if bracket else (rest, b"")
        yield tags.replace(b' t="e"', b' t="str"').replace(b' office:string-value=""', b"")
    yield unfinished


def _parts(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    by_name = {part.filename: part for part in archive.infolist()}
    parts = [p for name, p in by_name.items() if name == "mimetype" or name.endswith(_XML)]
    # zipfile reads no further than the declared size, so a false one does no harm.
    if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB. {ADVICE}"
        )
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile("no spreadsheet compresses this way")
    # The shared strings come first, because the sheets refer to them.
    return sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower())


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(
            f"The workbook spans more than {MAX_CELLS:,} cells, counting from A1 to the last "
            f"filled row and column of each sheet. {ADVICE}"
        )


def _reject_doctype(*_: object) -> NoReturn:
    raise ValueError("no spreadsheet declares XML entities")


def _position(address: str) -> tuple[int, int]:
    """The row and column of an address such as B7."""
    if not (parts := _REFERENCE.fullmatch(address)):
        raise ValueError("not a cell's address")
    column = 0
    for letter in parts[1].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(parts[2]), column


def _repeats(attributes: Attributes, name: str) -> int:
    return max([1, *(int(value) for key, value in attributes.items() if key.endswith(name))])


class _Meter:
    """Follows the XML of XLSX and ODS sheets, adding up their extent and their text."""

    def __init__(self, concealed: Concealments) -> None:
        self.concealed, self.styled_columns = concealed, 0
        self.elements = self.cells = self.characters = 0
        self.row = self.column = self.height = self.width = 0
        self.cell_row = 0  # An XLSX cell may name a row other than the one it is in.
        self.row_repeats = self.copies = 1
        self.string_lengths: list[int] = []
        self.string_number: str | None = None  # Collected while a cell refers to a shared string.
        self.in_string = self.in_table = self.is_shared = False
        self.parser = expat.ParserCreate()
        self.handlers = {
            "sst": self._string_table,
            "si": self._shared_string,
            "row": self._xlsx_row,
            "c": self._xlsx_cell,
            "v": self._xlsx_value,
            "is": self._xlsx_value,
            "table:table": self._ods_table,
            "table:table-row": self._ods_row,
            "table:table-cell": self._ods_cell,
            "table:covered-table-cell": self._ods_cell,
            "text:s": self._ods_spaces,
            "Relationship": concealed.relationship,
            "sheet": concealed.sheet,
            "col": self._xlsx_columns,
            "hyperlink": self._xlsx_link,
            "table:table-column": self._ods_columns,
            "text:a": self._ods_link,
        }

    def start_part(self, name: str) -> expat.XMLParserType:
        self.concealed.part = name.rpartition("/")[2]
        self._start_sheet()
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._element
        self.parser.CharacterDataHandler = self._text
        self.parser.StartDoctypeDeclHandler = _reject_doctype
        return self.parser

    def _start_sheet(self) -> None:
        self.row = self.cell_row = self.column = self.height = self.width = 0
        self.in_string = self.is_shared = False

    def _element(self, name: str, attributes: Attributes) -> None:
        self.elements += 1
        if self.elements > MAX_ELEMENTS:
            raise InputError(f"The workbook has more than {MAX_ELEMENTS:,} XML elements. {ADVICE}")
        if self.string_number is not None:
            self._add_shared_string(int(self.string_number.strip() or 0))
        if handler := self.handlers.get(name) or self.handlers.get(name.rpartition(":")[2]):
            handler(attributes)

    def _text(self, text: str) -> None:
        if self.in_string:
            self.string_lengths[-1] += len(text)
        elif self.string_number is not None:
            self.string_number += text.strip()
        elif self.copies > 1 or not text.isspace():  # Indentation is not text.
            self._add_text(len(text))
            self.concealed.formula((self.cell_row, self.column), text)

    def _add_text(self, length: int) -> None:
        self.characters += length * self.copies
        check_bytes(self.characters)

    def _add_shared_string(self, number: int) -> None:
        self.string_number = None
        self._add_text(self.string_lengths[number] if self.string_lengths else 0)

    def _fill(self, row: int) -> None:
        """Widens the sheet's rectangle to take in the current cell."""
        height, width = max(self.height, row), max(self.width, self.column)
        self.cells += height * width - self.height * self.width
        self.height, self.width = height, width
        check_cells(self.cells)

    def _string_table(self, attributes: Attributes) -> None:
        if self.string_lengths or self.cells:
            raise ValueError("the shared strings are out of place")
        check_cells(_repeats(attributes, "uniqueCount"))

    def _shared_string(self, _: Attributes) -> None:
        self.string_lengths.append(0)
        self.in_string = True

    def _xlsx_row(self, attributes: Attributes) -> None:
        self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        self.concealed.here.rows += [range(self.row, self.row + 1)] * is_hidden(attributes)

    def _xlsx_columns(self, attributes: Attributes) -> None:
        if is_hidden(attributes):
            self.concealed.here.columns += [
                range(int(attributes["min"]), int(attributes["max"]) + 1)
            ]

    def _xlsx_link(self, attributes: Attributes) -> None:
        place = _position(attributes.get("ref", "A1").partition(":")[0])
        self.concealed.here.links[place] = relationship_in(attributes)

    def _xlsx_cell(self, attributes: Attributes) -> None:
        self.in_string, self.is_shared = False, attributes.get("t") == "s"
        if "r" in attributes:
            self.cell_row, self.column = _position(attributes["r"])
        else:
            self.cell_row, self.column = self.row, self.column + 1

    def _xlsx_value(self, _: Attributes) -> None:
        self.string_number = "" if self.is_shared else None
        self._fill(self.cell_row)

    def _ods_table(self, attributes: Attributes) -> None:
        if self.in_table:
            raise ValueError("a table inside a sheet")
        self._start_sheet()
        self.in_table, self.styled_columns = True, 0
        self.concealed.part = attributes.get("table:name", "")
        self.parser.EndElementHandler = self._ods_end

    def _ods_end(self, name: str) -> None:
        if name == "table:table":
            self.in_table, self.copies = False, 1

    def _ods_row(self, attributes: Attributes) -> None:
        self.row_repeats = _repeats(attributes, "number-rows-repeated")
        rows = range(self.row + 1, self.row + self.row_repeats + 1)
        self.concealed.here.rows += [rows] * is_hidden(attributes)
        self.row, self.column = rows[-1], 0

    def _ods_columns(self, attributes: Attributes) -> None:
        first = self.styled_columns + 1
        self.styled_columns += _repeats(attributes, "number-columns-repeated")
        self.concealed.here.columns += [range(first, self.styled_columns + 1)] * is_hidden(
            attributes
        )

    def _ods_link(self, attributes: Attributes) -> None:
        self.concealed.here.links[self.row, self.column] = attributes.get("xlink:href", "")

    def _ods_cell(self, attributes: Attributes) -> None:
        repeats = _repeats(attributes, "number-columns-repeated")
        self.column += repeats
        self.copies = 1
        # An empty cell costs nothing, and LibreOffice repeats one to the end of the sheet.
        if any("value" in key or "formula" in key for key in attributes):
            self.copies = repeats * self.row_repeats
            self._fill(self.row)
            self.concealed.formula((self.row, self.column), attributes.get("table:formula", ""))
            if self.copies > 1:
                self._add_text(sum(len(v) for k, v in attributes.items() if k.endswith(_ODS_TEXT)))

    def _ods_spaces(self, attributes: Attributes) -> None:
        self._add_text(_repeats(attributes, ":c"))
