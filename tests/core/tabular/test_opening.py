"""The text and workbook layer on its own."""

import pytest

from craps_core.errors import InputError
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.opening import read_rows
from craps_core.tabular.records import record_sheet
from craps_core.tabular.splitting import comments
from tests.core.rolls.files import edited, ods, xlsx

LINK = "https://example.org/?v=1&die1=10,10,10,10,10,20&die2=10,10,10,10,10,20"
TABLE = [["name", "games", "wins", "link"], ["Student 1", "20", "9", LINK], ["B", "20", "11", LINK]]


@pytest.mark.parametrize("separator", [",", ";", "\t", " | "])
def test_names_and_links_stay_whole(separator):
    text = "\n\n".join(separator.join(row) for row in TABLE)
    rows = read_rows(text.replace(LINK, f'"{LINK}"') if separator == "," else text)
    assert (rows.sheets, list(rows)) == ((), list(zip((1, 3, 5), TABLE, strict=True)))


def test_cells_are_not_rewritten_as_pairs():
    assert list(read_rows("Group (1, 2);20;9")) == [(1, ["Group (1, 2)", "20", "9"])]


def test_sheets_and_error_cells():
    data = xlsx(First=[("a", 1.0)], Second=[(), ("#N/A", "#DIV/0!", 0.5)])
    assert (read_rows(data).sheets, read_rows(data).sheet) == (("First", "Second"), "First")
    assert list(read_rows(data, sheet="Second")) == [(2, ["#N/A", "#DIV/0!", "0.5"])]
    error = ' office:string-value=""><text:p>#REF!'
    assert list(read_rows(edited(ods(Log=[(1, "?")]), "><text:p>?", error))) == [
        (1, ["1", "#REF!"])
    ]


@pytest.mark.parametrize("data", [b"", b"%PDF-1.4", b"PK\x03\x04", b"1" * (MAX_BYTES + 1)], ids=len)
def test_refusals_do_not_speak_of_rolls(data):
    with pytest.raises(InputError) as refused:
        read_rows(data)
    assert not {"rolls", "faces"} & set(str(refused.value).split())


def test_a_workbook_gives_the_digits_that_it_holds_and_no_false_thousands():
    data = xlsx(Log=[(0.493, 0.1 + 0.2, 1.234, 1234.0)])
    assert list(read_rows(data)) == [(1, ["0.493", "0.3", "1.2340", "1234"])]


def test_comments_are_reported():
    rows = read_rows(text := "# a note\n# Ann;100;47\nBob;100;51 # or 52")
    assert list(rows) == [(3, ["Bob", "100", "51"])]
    assert comments(text) == {1: "# a note", 2: "# Ann;100;47", 3: "# or 52"}


@pytest.mark.parametrize(
    ("text", "cells"),
    [(f"Ann,{LINK}", ["Ann", LINK]), ("Ann;47,1%", ["Ann", "47,1%"]), ("0,471", ["0,471"])],
)
def test_a_record_keeps_the_commas_of_its_links_and_rates(text, cells):
    assert list(record_sheet(text).rows()) == [(1, cells)]


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        *[("Würfel 1;Würfel 2", name) for name in ("cp1252", "utf-8", "utf-16", "utf-16-be")],
        ("Červená;Stříbrná;Žlutá", "cp1250"),
        ("Красный кубик;Синий кубик", "cp1251"),
    ],
)
def test_letters_survive_their_encoding(header, encoding):
    rows = read_rows((f"{header}\n" + "3;4\n" * 40).encode(encoding))
    assert next(iter(rows)) == (1, header.split(";"))


def test_a_letter_after_many_plain_rows_is_read():
    *_, last = read_rows(("3;4\n" * 60_000 + "Zoë;4").encode())
    assert last == (60_001, ["Zoë", "4"])
