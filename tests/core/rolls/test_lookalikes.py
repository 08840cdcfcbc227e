"""Labels, times, titles and sums that must not pass for rolls or counts."""

import pytest

from craps_core.errors import InputError
from craps_core.rolls import read_rolls
from tests.core.rolls.files import faces, lines, thrown

PAIRS = thrown(20)
FIRST = [a for a, _ in PAIRS]
TOTALS = tuple(a + b for a, b in PAIRS)


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", " | "])
def test_the_hour_of_a_time_is_no_total(separator):
    assert read_rolls(lines(f"10:{{n:02}}{separator}{{t}}", PAIRS)).totals == TOTALS


@pytest.mark.parametrize("pattern", ["Ann Lee {a}+{b}={t}", "Student {n} {a}+{b}={t} felt table"])
def test_a_name_does_not_swallow_the_dice_before_an_equals_sign(pattern):
    log = read_rolls(lines(pattern, PAIRS))
    assert (log.reading, log.totals) == ("two-dice", TOTALS)


@pytest.mark.parametrize("title", ["2024", "Experiment 3", "Class,5\n\nwho,roll,surface"])
@pytest.mark.parametrize("pattern", ["Roll {n} {t} ok", "Ann,{t},felt"])
def test_the_number_in_a_title_is_no_roll(title, pattern):
    log = read_rolls(f"{title}\n" + lines(pattern, PAIRS))
    assert (log.totals, log.skipped) == (TOTALS, ())


@pytest.mark.parametrize("label", ["1. ", "Set 1,"])
def test_a_label_does_not_make_five_rolls_into_six_counts(label):
    assert read_rolls(f"{label}9,7,5,7,7").totals == (9, 7, 5, 7, 7)


def test_a_sum_does_not_make_five_rolls_into_six_counts():
    assert read_rolls("12\n7\n11\n2\n9\nTotal 41").totals == (12, 7, 11, 2, 9)


def test_a_remark_on_the_first_or_last_roll_loses_neither():
    text = lines("Roll {n}, {a}, {b}", PAIRS).replace("\n", ", hit the wall\n", 1)
    assert read_rolls(text.strip() + ", off the table").totals == TOTALS


def test_a_short_first_game_is_no_title():
    text = f"Game 1: {FIRST[0]}\nGame 2: " + " ".join(map(str, FIRST[1:]))
    assert read_rolls(text).face_counts == (faces(FIRST),)


def test_percentages_of_a_hundred_rolls_are_no_second_die():
    counts = (16, 15, 25, 17, 14, 13)
    text = "".join(f"{face},{count},{count}\n" for face, count in enumerate(counts, 1))
    assert read_rolls(text).face_counts == (counts,)
    assert read_rolls("face,red,blue\n" + text).face_counts == (counts, counts)


def test_a_count_that_is_missing_does_not_turn_a_tally_into_rolls():
    with pytest.raises(InputError, match="no rolls"):
        read_rolls("total,count\n7,\nother,417")


@pytest.mark.parametrize("pattern", ["Face {k}: {c}", "{k}s\t{c}"])
def test_labels_that_spell_faces_settle_small_counts(pattern):
    counts = (3, 5, 2, 6, 4, 4)
    text = "\n".join(pattern.format(k=k, c=c) for k, c in enumerate(counts, 1))
    assert read_rolls(text).face_counts == (counts,)


@pytest.mark.parametrize(
    "text",
    [
        "face,total\n1,10\n2,8\n3,12\n4,10\n5,9\n6,11",
        "face,1,2,3,4,5,6\nTotal,10,8,12,10,9,11",
    ],
)
def test_counts_that_are_called_totals_are_still_counts(text):
    assert read_rolls(text).face_counts == ((10, 8, 12, 10, 9, 11),)


def test_eleven_numbered_rolls_are_no_tally():
    assert read_rolls(lines("Roll {n}: {t}", PAIRS[:11])).totals == TOTALS[:11]


def test_three_rolls_written_across_are_known_by_their_sums():
    assert read_rolls("die1\t3\t5\t2\ndie2\t4\t6\t2\nsum\t7\t11\t4").totals == (7, 11, 4)


def test_bars_count_as_columns_beside_numbered_labels_as_in_the_first_release():
    text = lines("Student {n} | {a} | {b}", PAIRS)
    assert read_rolls(text).columns == (4, 6)
    assert read_rolls(text, columns=[4]).face_counts == (faces(FIRST),)


@pytest.mark.parametrize(
    "text",
    [
        "session,throws,sevens\n1,200,30\n2,180,26\n3,120,18",
        "date;7s;rolls\n2024-03-17;30;200\n2024-03-24;26;180\n2024-03-31;18;120",
        "sevens,other\n30,170\n26,154\n18,102\nTotal,",
        "day,sevens,other,total\nMon,30,170,200\nTue,44,256,300\nTotal,74,426,500",
    ],
)
def test_sevens_of_several_sessions_are_added_up(text):
    log = read_rolls(text)
    assert (log.reading, log.sevens, log.rolls) == ("sevens", 74, 500)


def test_a_column_that_marks_the_sevens_is_no_count_of_them():
    rows = (f"{a},{b},{a + b},{int(a + b == 7)}" for a, b in thrown(40))
    assert read_rolls("red,blue,total,seven\n" + "\n".join(rows)).reading == "two-dice"


def test_no_session_has_more_sevens_than_throws():
    with pytest.raises(InputError, match="line 3 has “260”"):
        read_rolls("session,throws,sevens\n1,200,30\n2,180,260\n3,120,18")


@pytest.mark.parametrize("after", [" hit the wall", " nice", ""])
def test_a_date_does_not_swallow_the_rest_of_its_line(after):
    rolls = [4, 2, 3, 1, 6, 2, 5, 1, 1, 6]
    log = read_rolls("\n".join(f"2024-03-17 {roll}{after}" for roll in rolls))
    assert log.face_counts == ((3, 2, 1, 1, 1, 2),)


@pytest.mark.parametrize("when", ["2024-03-17 10:05", "2024-03-17T10:05:01Z", "17.3.2024, 9:30 pm"])
def test_a_time_belongs_to_its_date(when):
    log = read_rolls("\n".join(f"{when};{roll}" for roll in [7, 2, 11, 7, 6, 8, 5, 7, 9, 6]))
    assert (log.totals, log.left_out) == ((7, 2, 11, 7, 6, 8, 5, 7, 9, 6), ())


@pytest.mark.parametrize(
    ("above", "below", "separator"),
    [("Class,5\n\nwhich,what\n", "", ","), ("", "\nTook 2 days", " ")],
)
def test_a_remark_with_its_number_among_the_rolls_is_no_roll(above, below, separator):
    rolls = enumerate([4, 2, 3, 1, 6, 2, 5, 1, 1, 6], 1)
    log = read_rolls(above + "\n".join(f"Roll {n}:{separator}{roll}" for n, roll in rolls) + below)
    assert log.face_counts == ((3, 2, 1, 1, 1, 2),)
    assert log.left_out


def test_line_numbers_do_not_pass_for_rolls_in_silence():
    assert (
        "column 2 (“four…”), left out" in read_rolls("1;four\n2;one\n3;six\n4;two\n5;two").confirm
    )
    assert read_rolls("1. 4,1,6\n2. 1,3,6,6\n3. 1,3,3\n4. 2,4\n5. 5,5,1").rolls == 15


def test_a_count_too_large_to_hold_is_quoted_as_written():
    log = read_rolls("face,count\n1,10\n2,12\n3,9e30\n4,8\n5,11\n6,10")
    assert "“9e30”" in log.skipped[0].reason
    assert log.confirm


def test_a_die_and_the_difference_do_not_add_up_to_the_other_die():
    pairs = [(min(pair), max(pair)) if n % 3 else pair for n, pair in enumerate(PAIRS)]
    log = read_rolls("die_a,die_b,gap\n" + "\n".join(f"{a},{b},{abs(a - b)}" for a, b in pairs))
    assert (log.columns, log.totals) == ((1, 2), TOTALS)


@pytest.mark.parametrize("line", ["die1={a} die2={b}", "red={a},blue={b}", "a: {a};b: {b}"])
def test_no_die_hides_behind_its_label(line):
    assert read_rolls(lines(line, PAIRS)).totals == TOTALS


@pytest.mark.parametrize("line", ["Trial {n} (left hand);{a}", "Throw {n} -,{a}", "#{n}: {a}"])
def test_the_number_in_a_label_does_not_take_the_place_of_the_roll(line):
    assert read_rolls(lines(line, PAIRS)).face_counts == (faces(FIRST),)


def test_players_without_their_rolls_wait_for_the_users_word():
    text = "player,face\n" + lines("{a},", PAIRS)
    assert "“player”" in read_rolls(text).confirm
    assert read_rolls(text, columns=[1]).confirm is None


@pytest.mark.parametrize(
    ("line", "columns"),
    [
        ("Game: {n},Bet: 10,{a},{b}", (3, 4)),
        ("Game: {n}, Bet: 10, {a}, {b}", (5, 6)),
        ("game={n} {a} {b}", (2, 3)),
        ("{n} {a} {b} Ann,{n}", (2, 3)),
    ],
)
def test_a_label_that_holds_no_roll_moves_no_column(line, columns):
    for chosen in (None, columns):
        log = read_rolls(lines(line, PAIRS), columns=chosen)
        assert (log.totals, log.columns) == (TOTALS, columns)
