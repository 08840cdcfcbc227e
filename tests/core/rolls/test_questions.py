"""What is asked, what is refused, and what the arguments do."""

import pickle

import pytest

from craps_core.errors import InputError
from craps_core.rolls import AmbiguousRolls, Outline, outline, read_rolls
from tests.core.rolls.files import faces, lines, thrown, wrapped

PAIRS = thrown(60)
FIRST, SECOND = (list(die) for die in zip(*PAIRS, strict=True))
TOTALS = tuple(a + b for a, b in PAIRS)
OTHER = [a for a, _ in thrown(60, seed=2)]


def table(*columns):
    header = ",".join("abcdefgh"[: len(columns)])
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


def question(data, **arguments):
    with pytest.raises(AmbiguousRolls) as asked:
        read_rolls(data, **arguments)
    return asked.value


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("3 5 2 6 4 4 2 3", {"one-die", "totals"}),
        ("10 8 12 10 9 11", {"totals", "face-tally"}),
        ("12 15 11 13 14 16", {"two-dice", "face-tally"}),
        ("1 2 3 4 5 6 5 4 3 2 1", {"one-die", "total-tally"}),
        ("1,10\n2,8\n3,12\n4,10\n5,9\n6,11", {"totals", "face-tally"}),
        ("1,3\n2,1\n3,2\n4,6\n5,4\n6,4", {"one-die", "two-dice", "face-tally"}),
        ("1 2 3 4 5 6\n3 5 2 6 4 4", {"one-die", "face-tally"}),
        ("2,20\n3,31\n4,17\n5,22\n6,19", {"face-tally", "total-tally"}),
        ("615243516243", {"one-die", "two-dice"}),
        ("78116941012", {"totals"}),
    ],
)
def test_asks_for_the_reading(text, readings):
    asked = question(text)
    assert (asked.argument, set(asked.choices.values())) == ("reading", readings)
    for label, reading in asked.choices.items():
        assert label.lower() in str(asked).lower()
        assert read_rolls(text, reading=reading).reading == reading


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        (table(OTHER, FIRST, SECOND), {(1, 2), (1, 3), (2, 3), (1, 2, 3), (1,), (2,), (3,)}),
        (table(OTHER, TOTALS), {(1,), (2,)}),
        (table(TOTALS, TOTALS[::-1]), {(1,), (2,), (1, 2)}),
        (table([20 + n for n in OTHER], TOTALS), {(1,), (2,)}),
        (table(sorted(OTHER), FIRST), {(1, 2), (2,)}),
        ("1,4\n2,1\n3,6", {(1, 2), (2,)}),
        (table(range(1, 7), (9, 8, 12, 11, 18, 14), [20] * 6), {(1, 2), (1, 3), (1, 2, 3)}),
    ],
)
def test_asks_for_the_columns(text, choices):
    asked = question(text)
    assert (asked.argument, set(asked.choices.values())) == ("columns", choices)
    for label, columns in asked.choices.items():
        assert label.lower() in str(asked).lower()
        assert read_rolls(text, columns=columns).columns == columns


def test_a_question_survives_copying():
    asked = question("3 5 2 6 4 4")
    copy = pickle.loads(pickle.dumps(asked))
    assert (str(copy), copy.argument, copy.choices) == (str(asked), asked.argument, asked.choices)


@pytest.mark.parametrize("sides", [8, 10, 12, 20, 100])
@pytest.mark.parametrize("pattern", ["{a}", "{n},{a}", "{a},{b}", "{a}-{b}"])
def test_other_dice_are_refused(sides, pattern):
    with pytest.raises(InputError, match="six-sided"):
        read_rolls(lines(pattern, thrown(120, sides=sides)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "“rolls.csv” is empty"),
        (" \n\n", "is empty"),
        ("die 1,die 2\n", "no rolls"),
        ("# 3 4", "no rolls"),
        ("Log;;\nThrow;Die 1;Die 2\n", "no rolls"),
        ("1,.1\n2,.2\n3,.15\n4,.15\n5,.2\n6,.2", "add up like chances"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither plain text nor a workbook"),
        (b"%PDF-1.4\n3 4 1", "neither plain text nor a workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old XLS"),
        (lines("{n},{b}-Mar", PAIRS[:4]), "into dates"),
        (lines("0{b}. Mär", PAIRS), "into dates"),
        (lines("{a}/{b}/2024", PAIRS), "into dates"),
        (table(FIRST, [a for a, _ in thrown(60, sides=8)]), "six-sided"),
        ("face,count\n" + lines("{n},{t}", PAIRS[:8]), "six-sided"),
        ("0 0 0 0 0 0", "Every count"),
        (lines("{n};{t}0.000", PAIRS[:6]), "thousands or have three decimals"),
    ],
)
def test_refusal_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_rolls(data, "rolls.csv")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"reading": "pairs"}, "“pairs” is not a reading"),
        ({"reading": "face-tally"}, "needs six counts"),
        ({"columns": [0]}, "numbered from 1"),
        ({"columns": ["a"]}, "numbered from 1"),
        ({"columns": [2, 2]}, "twice"),
        ({"columns": [9]}, "nothing in column 9"),
        ({"columns": [1]}, "six-sided"),
        ({"columns": [1, 2]}, "six-sided"),
        ({"sheet": "Monday"}, "Only a workbook"),
    ],
)
def test_arguments_that_do_not_fit(arguments, cause):
    with pytest.raises(InputError, match=cause):
        read_rolls(lines("{n},{a},{b}", PAIRS), **arguments)


def test_the_user_can_overrule_the_reading_and_the_columns():
    text = lines("{n},{a},{b}", PAIRS)
    assert read_rolls(text, reading="one-die").face_counts == (faces(FIRST + SECOND),)
    assert read_rolls(text, reading="totals").totals == TOTALS
    assert read_rolls(text, columns=[3]).face_counts == (faces(SECOND),)
    assert read_rolls(text, columns=[3, 2]).face_counts == (faces(SECOND), faces(FIRST))


def test_a_list_of_faces_is_paired_on_request():
    assert read_rolls(wrapped(sum(PAIRS, ()), 7), reading="two-dice").totals == TOTALS
    assert read_rolls("78116941012", reading="totals").totals == (7, 8, 11, 6, 9, 4, 10, 12)


def test_a_typo_or_a_spare_die_does_not_shift_the_pairs():
    log = read_rolls("1 2 3 9 5 6 1 1\n2 2 3 3 4\n6 6 5 5 4 4", reading="two-dice")
    assert log.totals == (3, 11, 2, 4, 6, 12, 10, 8)
    assert [skipped.line for skipped in log.skipped] == [1, 2]


def test_outline_works_where_reading_does_not():
    assert outline("Log\nthrow,,result\n1,x,17\n2,y,20") == Outline(
        sheets=(), columns=("throw", "Column 2", "result")
    )


def test_rolls_written_across_are_not_a_tally():
    with pytest.raises(InputError, match="needs six counts"):
        read_rolls("red 1 2 2 4 5 5 1 3\nblue 3 3 1 6 6 2 4 4", reading="face-tally")
