import json
from pathlib import Path

import pytest

from craps_core.errors import InputError
from craps_core.rolls import AmbiguousRolls, read_rolls

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


def read(name, **arguments):
    return read_rolls((SAMPLES / name).read_bytes(), name, **arguments)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "message" not in EXPECTED[name]])
def test_sample_reads_as_expected(name):
    log, expected = read(name), EXPECTED[name]
    assert [list(die) for die in log.face_counts] == expected["face_counts"]
    assert (log.total_counts and list(log.total_counts)) == expected["total_counts"]
    assert [skipped.line for skipped in log.skipped] == expected.get("skipped_lines", [])
    assert log.rolls == 72


@pytest.mark.parametrize(
    "name",
    [
        "titled-semicolons.csv",
        "diary.csv",
        "pasted-pairs.txt",
        "totals-in-a-line.txt",
        "totals-with-void-throws.csv",
    ],
)
def test_order_is_that_of_the_clean_file(name):
    assert read(name).totals == read("clean.csv").totals


@pytest.mark.parametrize(
    ("name", "rolls"),
    [
        ("ask-six-small-numbers.txt", {"one-die": 6, "totals": 6, "face-tally": 24}),
        ("ask-digits-run-together.txt", {"one-die": 12, "two-dice": 6, "totals": 12}),
    ],
)
def test_each_answer_settles_the_question(name, rolls):
    with pytest.raises(AmbiguousRolls) as asked:
        read(name)
    assert asked.value.argument == "reading"
    assert {key: read(name, reading=key).rolls for key in asked.value.choices.values()} == rolls


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("refuse-pairs-turned-into-dates.csv", "3-4 into dates .line 2 has “4-Mar”.*own column"),
        ("refuse-twenty-sided.csv", "six-sided dice .line 2 has “17”"),
    ],
)
def test_refusal_names_the_cause(name, cause):
    with pytest.raises(InputError, match=cause):
        read(name)


def test_description_names_the_columns():
    assert read("titled-semicolons.csv").description == (
        "Read 72 rolls of two dice from columns 2 (“Würfel 1”) and 3 (“Würfel 2”). "
        "Ignored column 1 (“Wurf”)."
    )
    assert "checked against the sums in column 3 (“sum”)" in read("diary.csv").description


def test_preview_shows_the_first_rows_with_their_lines():
    preview = read("titled-semicolons.csv").preview
    assert len(preview) == 10
    assert preview[0] == {"Line": 4, "First die": 4, "Second die": 6, "Total": 10}
    assert read("totals-tally.csv").preview[-1] == {"Line": 12, "Total": 12, "Count": 2}
