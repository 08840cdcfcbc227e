"""Rolls in order, in the shapes that people write them."""

import pytest

from craps_core.rolls import read_rolls
from tests.core.rolls.files import faces, lines, thrown, wrapped

PAIRS = thrown(40)
FIRST, SECOND = (list(die) for die in zip(*PAIRS, strict=True))
TOTALS = tuple(a + b for a, b in PAIRS)
OTHER = [a for a, _ in thrown(40, seed=2)]
ROWS = lines("{a},{b}", PAIRS)


def joined(cells, separator=","):
    return separator.join(map(str, cells))


def beside(header, *columns):
    return header + "\n" + "\n".join(joined(row) for row in zip(*columns, strict=True))


def pairs_as(pattern):
    return [pattern.format(a, b) for a, b in PAIRS]


TWO_DICE = {
    **{
        pattern: lines(pattern, PAIRS)
        for pattern in [
            *("{a} {b}", "{a}\t{b}", "{a};{b}", "{a}, {b}", "{a}-{b}", "{a}–{b}", "{a} + {b}"),
            *("{a}{b}", "[{a}, {b}]", "({a},{b}),", '"{a}, {b}"', '"{a}","{b}"', "{a}/{b}"),
            *("{a}.0,{b}.0", "{a},0;{b},0", "{a}e0,{b}.0E+00", "{a} and {b}", "{a}:{b}"),
            *("{a}+{b}={t}", "{a} + {b} = {t}", "{a},{b},{t}", "{t},{a},{b}", "{a}{b},{t}"),
            *("{n},{a},{b}", "{n}0,{a},{b}", "{a},{b},{n}", "{n}. {a} {b}", "{n}) {a}-{b}"),
            *("{n} {a},{b}", "{n};{a},{b};{t}", "{n},{a} {b}", "{n},{a}{b}", "| {a} | {b} |"),
            *("Roll {n}: {a}, {b}", "Roll {n},{a},{b}", "Roll {n} {a} {b}", "{a},{b},,"),
            *("2024-03-01 10:{n:02},{a},{b}", "Ann Lee {a} {b}", "{a} {b} # roll {n}"),
            *(",,{a},{b}", '{a},{b},"', '{a},{b},"two\nlines"', "21,5;{a};{b}", "{n}: {a} {b}"),
            *("{n},2024-03-01,{a},{b},{t},Ann,25", "Roll #{n},{a},{b}", "{n} - {a} - {b}"),
        ]
    },
    "pairs on a line": joined(pairs_as("{}-{}"), ", "),
    "comma pairs": wrapped(pairs_as("{},{}"), 7),
    "space pairs": wrapped(pairs_as("{} {}"), 7, ", "),
    "two-digit pairs": wrapped(pairs_as("{}{}"), 7),
    "two pairs a line": wrapped(pairs_as("{}-{}"), 2),
    "a Python list": str(PAIRS),
    "JSON": str([list(pair) for pair in PAIRS]),
    "separator line": "sep=;\n" + lines("{a};{b}", PAIRS),
    "titles": "Dice 2024\nClass,5\n\nred,blue\n" + ROWS,
    "a year as title": "2024,\nred,blue\n" + ROWS,
    "spaced header": "Die 1 Die 2\n" + lines("{a} {b}", PAIRS),
    "# as header": "#,red,blue\n" + lines("{n},{a},{b}", PAIRS),
    "code fence": f"```csv\n{ROWS}```",
    "Markdown": "| red | blue |\n|---|---|\n" + lines("| {a} | {b} |", PAIRS),
    "repeated header": "a,b\n"
    + lines("{a},{b}", PAIRS[:9])
    + "A,B\n"
    + lines("{a},{b}", PAIRS[9:]),
    "full-width digits": ROWS.replace("3", "\uff13"),
    "index from 0": beside(",a,b", range(40), FIRST, SECOND),
    "index starting over": beside("n,a,b", [1, 2, 3, 4, 5] * 8, FIRST, SECOND),
    "group number": beside("group,a,b", sorted([1, 2, 3, 4] * 10), FIRST, SECOND),
    "unrelated faces": beside("seat,a,b,sum", OTHER, FIRST, SECOND, TOTALS),
    "unrelated totals": beside("a,b,bet", FIRST, SECOND, [2 * n for n in OTHER]),
    "name on the first row only": beside("who,a,b", ["Ann"] + [""] * 39, FIRST, SECOND),
    "tally at the side": beside("a,b,,face", FIRST, SECOND, [""] * 40, [*range(1, 7)] + [""] * 34),
    "across": f"red,{joined(FIRST)}\nblue,{joined(SECOND)}",
    "across with sums": f"n,{joined(range(1, 41))}\na,{joined(FIRST)}\nb,{joined(SECOND)}\n"
    f"sum,{joined(TOTALS)}",
}

ONE_DIE = {
    "a line each": joined(FIRST, "\n"),
    "on one line": joined(FIRST),
    "a Python list": str(FIRST),
    "a short last line": wrapped(FIRST, 12),
    "under a title": "My 40 rolls\n" + wrapped(FIRST, 12, ", "),
    "under a label": "Rolls: " + wrapped(FIRST, 12),
    "ragged": f"{joined(FIRST[:3])}\n{joined(FIRST[3:20])}\n{joined(FIRST[20:])}",
    "numbered lines": "\n".join(f"{n + 1}: {joined(FIRST[8 * n :][:8], ' ')}" for n in range(5)),
    "with an index": lines("{n},{a}", PAIRS),
    "with dates": "day,face\n" + lines("3/{n}/24,{a}", PAIRS),
}

ONLY_TOTALS = {
    "a line each": joined(TOTALS, "\n"),
    "a short last line": wrapped(TOTALS, 7, "\t"),
    "with an index": lines("{n};{t}", PAIRS),
    "labelled lines": f"Game 1: {joined(TOTALS[:9], ' ')}\nGame 2: {joined(TOTALS[9:], ' ')}",
    "beside pairs that became dates": lines("{b}-Mar,{t}", PAIRS),
}


@pytest.mark.parametrize("shape", TWO_DICE)
def test_two_dice(shape):
    log = read_rolls(TWO_DICE[shape])
    assert (log.reading, log.totals, log.skipped) == ("two-dice", TOTALS, ())
    assert log.face_counts == (faces(FIRST), faces(SECOND))


@pytest.mark.parametrize("shape", ONE_DIE)
def test_one_die(shape):
    log = read_rolls(ONE_DIE[shape])
    assert (log.face_counts, log.total_counts, log.totals) == ((faces(FIRST),), None, None)
    assert (log.reading, log.skipped) == ("one-die", ())


@pytest.mark.parametrize("shape", ONLY_TOTALS)
def test_totals(shape):
    log = read_rolls(ONLY_TOTALS[shape])
    assert (log.reading, log.face_counts, log.totals, log.skipped) == ("totals", (), TOTALS, ())


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("3-4", (7,)),
        ("3,4\n1,2", (7, 3)),
        ("1,2\n3,4\n5,6", (3, 7, 11)),
        ("n,a,b\n1,4,6\n2,1,3\n3,2,3", (10, 4, 5)),
        ("0,4,6\n1,1,3\n2,2,3\n3,6,6", (10, 4, 5, 12)),
        ("n,total\n1,7\n2,9\n3,4\n4,11", (7, 9, 4, 11)),
        ("n,total\n2,7\n3,9\n5,4\n8,11\n9,7\n13,6", (7, 9, 4, 11, 7, 6)),
        ("1,2,3\n2,2,4\n4,1,5", (3, 4, 5)),
        ("7 8 5", (7, 8, 5)),
    ],
)
def test_short_files(text, totals):
    assert read_rolls(text).totals == totals


UNICODE = [(name, "Würfel") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")]
UNICODE += [("utf-16-le", "骰子"), ("utf-16-be", "骰子")]
WINDOWS = [("cp1252", "Würfel"), ("cp1251", "Результат броска кубиков")]
OLD_MAC = [("mac_roman", "Würfel"), ("mac_cyrillic", "Результат броска кубиков")]


@pytest.mark.parametrize(
    ("encoding", "title", "ending"),
    [
        *[(*each, ending) for each in UNICODE + WINDOWS for ending in ("\n", "\r\n")],
        *[(*each, "\r") for each in UNICODE + OLD_MAC],
    ],
)
def test_encodings_and_line_endings(encoding, title, ending):
    text = f"{title}\n" + lines("{a}–{b}", PAIRS) + "7–1\n"
    log = read_rolls(text.replace("\n", ending).encode(encoding))
    assert log.totals == TOTALS
    assert title in log.description
    assert [skipped.line for skipped in log.skipped] == [42]


@pytest.mark.parametrize(
    ("pattern", "spoiled", "reason"),
    [
        ("{a},{b}", "3,44", "“44” is not a face"),
        ("{a},{b}", "3,", "Column 2 is empty"),
        ("{a},{b}", "3.5,4", "“3.5” is not a face"),
        ("{a},{b}", "{0},4", "“{0}” is not a face"),
        ("{a},{b}", "3,4,5", "one number more"),
        ("{a},{b},{t}", "3,4,8", "do not add up to “8”"),
        ("{a}-{b};{t}", "3-4;8", "do not add up to “8”"),
        ("{a}+{b}={t}", "3+4=8", "is not a pair"),
        ("{a}-{b}", "4-Mar", "is a date"),
        ("{t}", "13", "“13” is not a total"),
        ("{a}", "7", "“7” is not a face"),
        ("{a}", "off the table", "is not a face"),
        ("{a}", "Round 2", "is not a face|a note"),
    ],
)
def test_a_spoiled_line_is_reported_and_left_out(pattern, spoiled, reason):
    before, after = lines(pattern, PAIRS[:20]), lines(pattern, PAIRS[20:])
    log = read_rolls(f"# Monday\n\n{before}{spoiled}\n{after}")
    assert log.face_counts == read_rolls(before + after).face_counts
    assert log.rolls == 40
    (skipped,) = log.skipped
    assert (skipped.line, skipped.text) == (23, spoiled)
    assert any(part in skipped.reason for part in reason.split("|"))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("a,b\nn/a,3\n" + ROWS, 2),
        ("a,b\nthree,3\n" + ROWS, 2),
        ("n,a,b\n" + lines("{n},{a},{b}", PAIRS) + "Median,3,4", 42),
        (",a,b\n" + lines(",{a},{b}", PAIRS) + "Max,6,6", 42),
        (wrapped(pairs_as("{}-{}"), 10).replace("\n", " 3-9\n", 1), 1),
        (wrapped(TOTALS, 10).replace("\n", "\nRound 2\n", 1), 2),
    ],
)
def test_notes_summaries_and_typos_at_the_edges_are_not_rolls(text, line):
    log = read_rolls(text)
    assert log.totals == TOTALS
    assert [skipped.line for skipped in log.skipped] == [line]


@pytest.mark.parametrize("pattern", ["{a},{b}", "{n},{a},{b}", "{a},{b},{t}"])
def test_every_outcome_in_order_is_not_taken_for_numbering(pattern):
    pairs = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    assert read_rolls(lines(pattern, pairs)).total_counts == (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)


def test_many_missing_dice_do_not_turn_two_dice_into_a_list():
    log = read_rolls(lines("{a},{b}\n{b},{a}\n{a},", PAIRS))
    assert (log.reading, log.rolls, len(log.skipped)) == ("two-dice", 80, 40)


def test_a_tally_beneath_the_rolls_is_not_more_rolls():
    tally = "".join(f"{total},{TOTALS.count(total)}\n" for total in range(2, 13))
    log = read_rolls(lines("{n},{t}", PAIRS) + "\ntotal,count\n" + tally)
    assert log.totals == TOTALS
    assert [skipped.line for skipped in log.skipped] == list(range(42, 54))


def test_colour_codes_and_a_stray_control_character_do_not_make_a_file_binary():
    assert read_rolls(f"\x1b[1mred,blue\x1b[0m\n# a\0b\n{ROWS}").totals == TOTALS
