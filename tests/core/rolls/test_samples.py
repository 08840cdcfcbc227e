import json
from pathlib import Path

import pytest

from craps_core.errors import InputError
from craps_core.rolls import AmbiguousRolls, Marks, attempt_rolls, read_rolls

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


def read(name, **arguments):
    return read_rolls((SAMPLES / name).read_bytes(), name, **arguments)


SKIPPED = {
    "mixed-die-kinds.csv": list(range(2, 26)),
    "summary-rows.csv": [31, 32, 33],
    "zero-marker-rows.csv": [2, 3, 4, 5, 10, 15, 20, 25, 30],
    "dice-under-headings-labelled.txt": [3],
}
# What each proposal names. Every other sample is sure.
PROPOSED = {
    "counts-in-a-call.txt": "“ivory:”",
    "diary.csv": "“temperature”",
    "dice-under-headings-labelled.txt": "“2.57”",
    "game-throw-total.csv": "“game”",
    "hidden-rows.xlsx": "the hidden lines 62",
    "mixed-die-kinds.csv": "“kind”",
    "named-bracketed-counts.txt": "“a…”",
    "observed-and-expected-rows.txt": "“50 50 50 50 50 50” in line 3",
    "one-die-with-comments.txt": "the comment in line 2",
    "player-and-face.csv": "“player”",
    "row-a-student-numbered.csv": "the titles “1”, “2”",
    "summary-rows.csv": "lines 31, 32 and 33",
    "three-typos.csv": "lines 5, 13 and 22",
    "totals-among-small-ids.csv": "“night”",
    "totals-with-void-throws.csv": "lines 11 and 42",
    "zero-marker-rows.csv": "“0 0”",
}
# The taps that settle a question or mend a proposal.
ANSWERS = {
    "form-of-tallies.csv": {"reading": "face-tally"},
    "french-windows.csv": {"encoding": "cp1252"},
    "list-and-sorted-copy.txt": {"marks": Marks(rows={3: "ignore", 4: "ignore"})},
    "one-tally-per-row.csv": {"reading": "face-tally"},
    "short-titles.csv": {"columns": (2, 3, 4, 5)},
    "tallies-of-mixed-dice.txt": {"marks": Marks(rows={2: "count"})},
    "uneven-columns.csv": {"columns": (1, 2, 3)},
}
READABLE = [name for name, each in EXPECTED.items() if not {"message", "p_value"} & {*each}]


@pytest.mark.parametrize("name", READABLE)
def test_sample_reads_as_expected(name):
    log, expected = read(name, **ANSWERS.get(name, {})), EXPECTED[name]
    assert [list(die) for die in log.face_counts] == expected.get("face_counts", [])
    if "total_counts" in expected:
        assert (log.total_counts and list(log.total_counts)) == expected["total_counts"]
    skipped = expected.get("skipped_lines", SKIPPED.get(name, []))
    assert [line.line for line in log.skipped] == skipped
    assert log.rolls == sum(expected.get("total_counts") or expected["face_counts"][0])
    if name not in ANSWERS:
        assert PROPOSED[name] in log.confirm if name in PROPOSED else log.confirm is None


@pytest.mark.parametrize(
    "name", [*ANSWERS, "not-rolls-roster.csv", "not-rolls-survey.csv", "scores-with-one-sum.csv"]
)
def test_what_needs_a_tap_or_holds_no_rolls_is_not_sure(name):
    read = attempt_rolls((SAMPLES / name).read_bytes())
    assert isinstance(read.result, AmbiguousRolls) or read.account.confirm


def test_uneven_columns_are_offered_together():
    with pytest.raises(AmbiguousRolls) as asked:
        read("uneven-columns.csv")
    assert (1, 2, 3) in asked.value.choices.values()


def test_a_count_that_is_merged_into_the_rest_holds_the_verdict_back():
    assert "count of 11, merged" in read("three-groups.csv").confirm


def test_chosen_columns_may_have_many_void_rows():
    log = read("zero-marker-rows.csv", columns=(2, 3))
    assert (log.face_counts, len(log.skipped)) == (read("zero-marker-rows.csv").face_counts, 9)


def test_the_row_called_other_makes_a_count_of_sevens():
    log = read("sevens-and-other.csv")
    assert (log.reading, log.sevens, log.rolls, log.total_counts) == ("sevens", 83, 500, None)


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
        ("one-tally-per-row.csv", {"face-tally": 300}),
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
        ("refuse-class-results.csv", "results of games.*Check results"),
        ("chances-not-counts.csv", "like chances.*weights of the dice"),
        ("call-loses-first-number.txt", "line 1 has “13”.*six counts or eleven"),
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
