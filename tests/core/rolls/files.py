"""Made-up rolls, and writers for the files that hold them."""

import io
import random
import zipfile

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def thrown(rolls, seed=1, sides=6):
    generator = random.Random(seed)
    return [(generator.randint(1, sides), generator.randint(1, sides)) for _ in range(rolls)]


def faces(values):
    values = list(values)
    return tuple(values.count(face) for face in range(1, 7))


def lines(pattern, pairs):
    """A line for each pair, with its number as n, its dice as a and b and its total as t."""
    rows = (pattern.format(n=n, a=a, b=b, t=a + b) for n, (a, b) in enumerate(pairs, 1))
    return "".join(row + "\n" for row in rows)


def wrapped(cells, per_line, separator=" "):
    cells = [str(cell) for cell in cells]
    rows = (cells[start : start + per_line] for start in range(0, len(cells), per_line))
    return "\n".join(separator.join(row) for row in rows)


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def ods(**sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        table = Table(name=name)
        for values in rows:
            row = TableRow()
            for value in values or [None]:
                row.addElement(_ods_cell(value))
            table.addElement(row)
        book.spreadsheet.addElement(table)
    return saved(book)


def _ods_cell(value):
    if value is None:
        return TableCell()
    if isinstance(value, str):
        cell = TableCell(valuetype="string")
    elif isinstance(value, int | float):
        cell = TableCell(valuetype="float", value=value)
    else:
        cell = TableCell(valuetype="date", datevalue=value.isoformat())
    cell.addElement(P(text=str(value)))
    return cell


def saved(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def edited(workbook, old, new):
    """The workbook with a piece of its XML replaced."""
    buffer, found = io.BytesIO(), False
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as source,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in source.namelist():
            part = source.read(name)
            found |= old.encode() in part
            copy.writestr(name, part.replace(old.encode(), new.encode()))
    assert found, old
    return buffer.getvalue()
