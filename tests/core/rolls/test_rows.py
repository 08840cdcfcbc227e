"""The text and workbook layer on its own."""

import pytest

from craps_core.errors import InputError
from craps_core.rolls import MAX_BYTES, read_rows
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
    assert list(read_rows(data, sheet="Second")) == [(2, ["#N/A", "#DIV/0!", "0.500000"])]
    error = ' office:string-value=""><text:p>#REF!'
    assert list(read_rows(edited(ods(Log=[(1, "?")]), "><text:p>?", error))) == [
        (1, ["1", "#REF!"])
    ]


@pytest.mark.parametrize("data", [b"", b"%PDF-1.4", b"PK\x03\x04", b"1" * (MAX_BYTES + 1)], ids=len)
def test_refusals_do_not_speak_of_rolls(data):
    with pytest.raises(InputError) as refused:
        read_rows(data)
    assert not {"rolls", "faces"} & set(str(refused.value).split())
