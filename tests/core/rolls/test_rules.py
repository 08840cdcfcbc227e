"""The four rules: words are evidence, nothing vanishes, the user's word is final, doubt asks."""

import re

import pytest

from craps_core.errors import InputError
from craps_core.rolls import AmbiguousRolls, GameResults, read_rolls
from tests.core.rolls.files import faces, lines, thrown, wrapped, xlsx
from tests.core.rolls.layouts import outcome

PAIRS = thrown(30)
FIRST, SECOND = (list(die) for die in zip(*PAIRS, strict=True))
TOTALS = tuple(a + b for a, b in PAIRS)
COUNTS = (10, 8, 12, 10, 18, 14)
TALLY = "".join(f"{face},{count}\n" for face, count in enumerate(COUNTS, 1))
GROUPS = [faces(a for a, _ in thrown(20, seed)) for seed in range(50)]


def joined(cells, separator=","):
    return separator.join(map(str, cells))


def choices(text):
    with pytest.raises(AmbiguousRolls) as asked:
        read_rolls(text)
    return list(asked.value.choices.values())


@pytest.mark.parametrize(
    "header",
    ["player,face", "Team,Roll", "Spieler,Augenzahl", "équipe,dé", "jugador,cara", "玩家,点数"],
)
def test_a_column_named_for_people_is_no_die(header):
    assert read_rolls(f"{header}\n" + lines("{b},{a}", PAIRS)).face_counts == (faces(FIRST),)


@pytest.mark.parametrize("header", ["red,blue", "Die 1,Die 2", "dadoA,dadoB", "Player 1,Player 2"])
def test_two_columns_named_alike_are_two_dice(header):
    assert read_rolls(f"table,{header}\n" + lines("{b},{a},{b}", PAIRS)).totals == TOTALS


@pytest.mark.parametrize(("title", "reading"), [("face", "one-die"), ("Summe", "totals")])
def test_a_title_settles_values_from_2_to_6(title, reading):
    assert read_rolls(f"{title}\n3\n5\n2\n6\n4\n4\n2").reading == reading


@pytest.mark.parametrize(
    ("names", "dice"),
    [
        *[(names, 1) for names in ("Monday Tuesday", "Day_1: Day_2:", "Round_1 Round_2")],
        *[(names, 2) for names in ("red: blue:", "Die_1 Die_2", "a_= b_=", "Würfel_1: Würfel_2:")],
    ],
)
@pytest.mark.parametrize("separator", [" ", ",", ", "])
def test_the_names_of_two_lines_say_how_many_dice(names, dice, separator):
    first, second = (name.replace("_", " ") for name in names.split())
    gap = separator if first[-1].isdigit() else " "
    text = f"{first}{gap}{joined(FIRST, separator)}\n{second}{gap}{joined(SECOND, separator)}"
    expected = (faces(FIRST + SECOND),) if dice == 1 else (faces(FIRST), faces(SECOND))
    assert read_rolls(text).face_counts == expected


@pytest.mark.parametrize("separator", ["-", " - ", "/", ".", ";", "\t", ","])
@pytest.mark.parametrize("label", ["", "Round {}: ", "{}) "])
def test_every_number_after_a_label_is_a_roll(separator, label):
    rows = enumerate(wrapped(FIRST, 8, separator).split("\n"), 1)
    log = read_rolls("Experiment 3\n" + "\n".join(label.format(n) + row for n, row in rows))
    assert (log.face_counts, log.confirm) == ((faces(FIRST),), None)


@pytest.mark.parametrize(
    ("header", "other", "six"),
    [("kind", "d4", "d6"), ("sides", 8, 6), ("die", 20, 6), ("die", "red D4", "red D6")],
)
def test_other_kinds_of_die_are_never_pooled(header, other, six):
    text = f"{header},result\n" + lines(f"{other},{{a}}", thrown(20, sides=4))
    log = read_rolls(text + lines(f"{six},{{a}}", PAIRS))
    assert (log.face_counts, len(log.skipped)) == ((faces(FIRST),), 20)
    assert "in lines 2, 3, 4, 5, 6 and 15 more" in log.confirm
    assert "Kept only the six-sided dice" in log.description
    with pytest.raises(InputError, match=f"not rolls of six-sided dice .line 2 has “{other}”"):
        read_rolls(text)


@pytest.mark.parametrize(
    "header",
    ["1,2,3,4,5,6", "Ones,Twos,Threes,Fours,Fives,Sixes", joined(f"Face {n}" for n in range(1, 7))],
)
@pytest.mark.parametrize("name", ["{}", "Student {}"])
def test_a_tally_on_each_line_is_added_up_once_confirmed(header, name):
    rows = (f"{name.format(n)},{joined(group)}\n" for n, group in enumerate(GROUPS, 1))
    text = f"Student,{header}\n" + "".join(rows)
    assert choices(text) == ["face-tally"]
    added = tuple(map(sum, zip(*GROUPS, strict=True)))
    assert read_rolls(text, reading="face-tally").face_counts == (added,)


@pytest.mark.parametrize("days", [1, 2, 3])
def test_the_number_of_a_day_is_no_roll(days):
    rows = enumerate(wrapped(FIRST, 30 // days).split("\n"), 1)
    log = read_rolls("\n".join(f"Day {n} {row}" for n, row in rows))
    assert (log.face_counts, len(log.columns)) == ((faces(FIRST),), 30 // days)


@pytest.mark.parametrize("separator", ["\t", " ", ", ", "; "])
@pytest.mark.parametrize("days", [2, 3, 5])
def test_a_numbered_label_counts_as_two_columns_as_in_the_first_release(separator, days):
    width = 30 // days
    rows = enumerate(wrapped(FIRST, width, separator).split("\n"), 1)
    text = "\n".join(f"Day {n}{separator}{row}" for n, row in rows)
    assert read_rolls(text).face_counts == (faces(FIRST),)
    for column in (3, width + 2):
        log = read_rolls(text, columns=[column], reading="one-die")
        assert log.face_counts == (faces(FIRST[column - 3 :: width]),)


def test_a_header_stays_above_its_columns_beside_numbered_labels():
    log = read_rolls("who\tred\tblue\tsum\n" + lines("Student {n}\t{a}\t{b}\t{t}", PAIRS))
    assert "columns 3 (“red”) and 4 (“blue”)" in log.description


@pytest.mark.parametrize(
    "labels",
    [
        [5] * 30,
        [n for n in (3, 6, 1, 5, 2) for _ in range(6)],
        [n for n in SECOND[:15] for _ in range(2)],
        [1, 2, 3, 4, 5, 6] * 5,
        [6, 5, 4, 3, 2, 1] * 5,
        [2, 6, 3, 5, 1] * 6,
    ],
    ids=["constant", "long blocks", "short blocks", "rising", "falling", "any cycle"],
)
def test_unnamed_labels_with_a_pattern_never_pass_for_a_second_die(labels):
    text = "\n".join(map(joined, zip(labels, FIRST, strict=True)))
    assert outcome(read_rolls, text, ((faces(FIRST),), None)) in ("right", "asked")


def test_five_numbered_days_are_no_tally():
    text = "Day 1 1 5 6 6 6\nDay 2 4 3 5 6 6\nDay 3 3 3 6 4 6\nDay 4 1 3 2 6 6\nDay 5 6 5 5 3"
    assert read_rolls(text).face_counts == ((2, 1, 5, 2, 4, 10),)


@pytest.mark.parametrize("header", ["roll,roll", "d3,d4", "D5,D6"])
def test_twin_titles_and_dice_numbered_like_kinds_are_two_dice(header):
    assert read_rolls(f"{header}\n" + lines("{a},{b}", PAIRS)).totals == TOTALS


def test_a_whole_tally_of_faces_may_have_no_ones():
    assert read_rolls("1,0\n2,13\n3,22\n4,20\n5,9\n6,17").face_counts == ((0, 13, 22, 20, 9, 17),)


def test_a_sum_beneath_small_counts_shows_a_tally():
    log = read_rolls("red,blue\n6,6\n4,6\n3,5\n6,4\n4,3\n4,3\n27,27")
    assert log.face_counts == ((6, 4, 3, 6, 4, 4), (6, 6, 5, 4, 3, 3))


def test_a_label_shares_its_cell_in_a_quoted_file():
    assert read_rolls('"Round 1: 6","4","1"\n"Round 2: 5","2"').face_counts == ((1, 1, 0, 1, 1, 1),)


def test_a_summary_is_left_out_or_else_the_reading_is_not_sure():
    assert read_rolls(lines("{a},{b},S{n}", PAIRS) + "6,6,Max\n4,4,Mode").totals == TOTALS
    assert read_rolls(lines("{a},{b},S{n}", PAIRS) + "\n1,1,Min\n4,4,Yleisin").confirm


def test_a_player_called_max_is_no_summary():
    assert read_rolls(lines("Ann,{a},{b}\nMax,{b},{a}", PAIRS)).rolls == 60


def test_a_header_without_a_corner_still_lines_up():
    assert read_rolls("6 5 4 3 2 1\ncount 14 18 10 12 8 10").face_counts == (COUNTS,)


@pytest.mark.parametrize(
    "text",
    [
        *("74 sevens in 500", "I rolled 74 7s out of 500 rolls.", "500 throws, 74 sevens"),
        *("sevens,throws\n74,500", "7,74\nother,426", "not seven 426\nseven 74", "7,74\nall,500"),
        *("7,other\n74,426", "total,count\n7,74\nnot 7,426\nTotal,500", "6,70\n7,74\nrest,356"),
    ],
)
def test_a_count_of_sevens(text):
    log = read_rolls(text)
    assert (log.reading, log.sevens, log.rolls, log.total_counts) == ("sevens", 74, 500, None)


def test_sevens_are_counted_wherever_totals_are_known():
    assert read_rolls(lines("{a},{b}", PAIRS)).sevens == TOTALS.count(7)
    assert read_rolls("1 2 4 9 9 18 12 6 6 3 2").sevens == 18
    assert read_rolls(joined(FIRST)).sevens is read_rolls(TALLY).sevens is None


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        (lines("{a},{b},{t}", PAIRS), ()),
        ("n,red,blue\n" + lines("{n},{a},{b}", PAIRS), ("column 1 (“n”), which counts up",)),
        ("Class,5\n\nred,blue\n" + lines("{a},{b}", PAIRS), ("line 1 (a heading)",)),
        ("# 3 4\n" + lines("{a},{b}", PAIRS), ("line 1 (comments)",)),
    ],
    ids=lambda value: str(value)[:12],
)
def test_numbers_with_a_plain_account_are_named_and_the_reading_is_sure(text, left_out):
    log = read_rolls(text)
    assert (log.left_out, log.confirm) == (left_out, None)


def test_a_row_of_error_cells_is_a_skipped_line():
    (skipped,) = read_rolls(xlsx(Log=[*PAIRS[:9], ("#REF!", "#N/A"), *PAIRS[9:]])).skipped
    assert (skipped.line, skipped.reason) == (10, "“#REF!” is not a face from 1 to 6.")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("roll\n" + lines("{a}", PAIRS) + "0\n" * 12, "“0” and more in lines 32, .* 7 more"),
        (lines("{a}", PAIRS) + "cocked\n" * 12, "“cocked” and more in lines 31"),
        (TALLY + "cocked,3", "“cocked 3” in line 7"),
        ("O 44 57 49 52 41 57\nE 50 50 50 50 50 50", "“50 50 50 50 50 50” in line 2"),
        (
            "a,b,c\n"
            + wrapped([f"{a},{b},{t}" for (a, b), t in zip(PAIRS, TOTALS[::-1], strict=True)], 1),
            "column 3 .*, left out",
        ),
        ("1,4,2,6,6,3\n2,5,1,1,3,2\n3,6,2,4,1,5\n4,1,2", "column 1 .*, left out"),
        ("n,red,blue,ms\n" + lines("{n},{a},{b},90{t}", PAIRS), "column 4 .“ms”., left out"),
        ("who,red,blue\n" + lines("S{n},{a},{b}", PAIRS) + "Mode,4,4", "“4 4” in line 32"),
        (f"face,1,2,3,4,5,6\nseen,{joined(COUNTS)}\nexpected" + ",12" * 6, "in line 3"),
        (xlsx(Log=[(a, b, "#REF!") for a, b in PAIRS]), "column 3 .*, left out"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_verdict_waits_when_anything_else_was_left_out(text, why):
    assert re.search(why, read_rolls(text).confirm)


@pytest.mark.parametrize("reading", ["one-die", "two-dice", "totals"])
def test_with_columns_and_a_reading_what_fits_is_read_and_the_rest_listed(reading):
    pairs, columns = thrown(60, sides=20), (1, 2) if reading == "two-dice" else (2,)
    fit = {"one-die": range(1, 7), "two-dice": range(1, 7), "totals": range(2, 13)}[reading]
    wrong = [n for n, pair in enumerate(pairs, 2) if any(pair[c - 1] not in fit for c in columns)]
    log = read_rolls("team,bet\n" + lines("{a},{b}", pairs), reading=reading, columns=columns)
    assert (log.rolls, [line.line for line in log.skipped]) == (60 - len(wrong), wrong)
    assert log.confirm


def test_with_columns_and_a_reading_a_tally_may_have_stray_rows():
    log = read_rolls(TALLY + "7,9\n8,11", reading="face-tally", columns=(1, 2))
    assert (log.face_counts, [line.line for line in log.skipped]) == ((COUNTS,), [7, 8])


def test_the_likeliest_choice_comes_first():
    assert choices("x,y\n" + lines("{b},{t}", thrown(30, 5)))[0] == (2,)
    assert choices(f"Ann: {joined(FIRST)}\nBob: {joined(SECOND)}") == ["one-die", "two-dice"]


def test_pairs_side_by_side_are_all_read_as_two_dice():
    pairs = thrown(120)
    log = read_rolls("red,blue," * 6 + "\n" + wrapped(sum(pairs, ()), 12, ","))
    assert log.face_counts == tuple(map(faces, zip(*pairs, strict=True)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("n,x\n1,3\n2,9\n3,17\n4,20\n5,15\n6,2\n7,19", "line 4 has “17”"),
        (lines("{a}", thrown(90, sides=12)), "which is no face, and line .* which is no total"),
        ("face,count\n1,30\n6,20\nrest,120", "no whole tally"),
        ("total,count\n7,#DIV/0!\nother,417", "no rolls"),
        ("600 sevens in 500", "600 sevens in 500 throws"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refusal_names_what_is_really_wrong(text, cause):
    with pytest.raises(InputError, match=cause):
        read_rolls(text)


@pytest.mark.parametrize("text", ["games,wins\n10,4\n10,5\n10,6", "n,wins,losses\n1,4,6\n2,5,5"])
def test_results_of_games_are_not_rolls(text):
    with pytest.raises(GameResults):
        read_rolls(text)


def test_a_path_is_read_and_named(tmp_path):
    path = tmp_path / "rolls.csv"
    with pytest.raises(InputError, match=r"“rolls\.csv” cannot be opened"):
        read_rolls(path)
    path.write_text(lines("{a},{b}", PAIRS))
    assert read_rolls(path).totals == TOTALS
