"""Measures a workbook before calamine sees it.

Calamine allocates a sheet's whole rectangle and copies repeated text, and a failed allocation
ends the process. So every part is measured first, and only measured parts are handed over.
"""

import io
import re
import zipfile
from typing import NoReturn
from xml.parsers import expat

from craps_core.rolls.limits import (
    MAX_CELLS,
    MAX_ELEMENTS,
    MAX_UNPACKED_BYTES,
    TooLarge,
    check_bytes,
)

CHUNK = 2**18
MAX_PARTS = 2_000
ADVICE = "Copy the rolls into a new workbook, or save them as CSV."

_REFERENCE = re.compile(r"([A-Za-z]{1,7})(\d{1,12})")

Attributes = dict[str, str]


def measured_copy(data: bytes) -> io.BytesIO:
    """The workbook's XML parts in a new archive, if they are within the limits."""
    copy, meter = io.BytesIO(), _Meter()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as archive,
        zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
    ):
        for part in _parts(archive):
            parser = meter.start_part()
            with archive.open(part) as reader, packed.open(part.filename, "w") as writer:
                while chunk := reader.read(CHUNK):
                    if part.filename != "mimetype":
                        parser.Parse(chunk)
                    writer.write(chunk)
            if part.filename != "mimetype" and part.file_size:
                parser.Parse(b"", True)
    copy.seek(0)
    return copy


def _parts(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    by_name = {part.filename: part for part in archive.infolist()}
    parts = [p for name, p in by_name.items() if name.endswith((".xml", ".rels", "mimetype"))]
    # zipfile reads no further than the declared size, so a false one does no harm.
    if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise TooLarge(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB. {ADVICE}")
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile("no spreadsheet compresses this way")
    # The shared strings come first, because the sheets refer to them.
    return sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower())


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TooLarge(
            f"The workbook spans more than {MAX_CELLS:,} cells, counting from A1 to the last "
            f"filled row and column of each sheet. {ADVICE}"
        )


def _reject_doctype(*_: object) -> NoReturn:
    raise ValueError("no spreadsheet declares XML entities")


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _repeats(attributes: Attributes, name: str) -> int:
    return max([1, *(int(value) for key, value in attributes.items() if key.endswith(name))])


class _Meter:
    """Follows the XML of XLSX and ODS sheets, adding up their extent and their text."""

    row: int
    column: int
    height: int
    width: int

    def __init__(self) -> None:
        self.elements = self.cells = self.characters = 0
        self.string_lengths: list[int] = []
        self.handlers = {
            "sst": self._string_table,
            "si": self._shared_string,
            "row": self._xlsx_row,
            "c": self._xlsx_cell,
            "v": self._xlsx_value,
            "is": self._xlsx_value,
            "table": self._sheet,
            "table-row": self._ods_row,
            "table-cell": self._ods_cell,
            "covered-table-cell": self._ods_cell,
            "s": self._ods_spaces,
        }
        self._sheet({})

    def start_part(self) -> expat.XMLParserType:
        self._sheet({})
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = _reject_doctype
        return parser

    def _element(self, name: str, attributes: Attributes) -> None:
        self.elements += 1
        if self.elements > MAX_ELEMENTS:
            raise TooLarge(f"The workbook has more than {MAX_ELEMENTS:,} XML elements. {ADVICE}")
        if handler := self.handlers.get(_local(name)):
            handler(attributes)

    def _text(self, text: str) -> None:
        if text.isspace() and self.copies == 1 and not self.in_string:
            return  # Indentation between elements.
        if self.in_string:
            self.string_lengths[-1] += len(text)
        elif self.refers_to_string and text.strip().isdigit():
            self._add_text(self.string_lengths[int(text)])
        else:
            self._add_text(len(text))

    def _add_text(self, length: int) -> None:
        self.characters += length * self.copies
        check_bytes(self.characters)

    def _fill(self) -> None:
        """Widens the sheet's rectangle to take in the current cell."""
        height, width = max(self.height, self.row), max(self.width, self.column)
        self.cells += height * width - self.height * self.width
        self.height, self.width = height, width
        check_cells(self.cells)

    def _sheet(self, _: Attributes) -> None:
        self.row = self.column = self.height = self.width = 0
        self.row_repeats = self.copies = 1
        self.in_string = self.refers_to_string = False

    def _string_table(self, attributes: Attributes) -> None:
        check_cells(_repeats(attributes, "uniqueCount"))

    def _shared_string(self, _: Attributes) -> None:
        self.string_lengths.append(0)
        self.in_string = True

    def _xlsx_row(self, attributes: Attributes) -> None:
        self.row, self.column = int(attributes.get("r", self.row + 1)), 0

    def _xlsx_cell(self, attributes: Attributes) -> None:
        self.in_string, self.refers_to_string = False, attributes.get("t") == "s"
        if "r" not in attributes:
            self.column += 1
            return
        if not (reference := _REFERENCE.fullmatch(attributes["r"])):
            raise ValueError("not a cell's address")
        self.row, self.column = int(reference[2]), 0
        for letter in reference[1].upper():
            self.column = 26 * self.column + ord(letter) - ord("A") + 1

    def _xlsx_value(self, _: Attributes) -> None:
        self._fill()

    def _ods_row(self, attributes: Attributes) -> None:
        self.row_repeats = _repeats(attributes, "number-rows-repeated") if attributes else 1
        self.row, self.column = self.row + self.row_repeats, 0

    def _ods_cell(self, attributes: Attributes) -> None:
        repeats = _repeats(attributes, "number-columns-repeated")
        self.column += repeats
        self.copies = 1
        # An empty cell costs nothing, and LibreOffice repeats one to the end of the sheet.
        if any("value" in key or "formula" in key for key in attributes):
            self.copies = repeats * self.row_repeats
            self._fill()
            if self.copies > 1:
                unseen = ("string-value", "date-value", "time-value", "formula")
                self._add_text(sum(len(v) for k, v in attributes.items() if k.endswith(unseen)))

    def _ods_spaces(self, attributes: Attributes) -> None:
        self._add_text(_repeats(attributes, ":c"))
