import pytest

from craps_core.rolls import AmbiguousRolls, read_rolls

FACES = (10, 8, 12, 10, 18, 14)
SECOND = (10, 15, 17, 11, 9, 10)
TOTALS = (1, 2, 4, 9, 9, 18, 12, 6, 6, 3, 2)


def down(pattern, counts=FACES, first=1):
    """A line for each outcome k, with its count c, its percentage p and the running total r."""
    return "".join(
        pattern.format(k=k, c=c, p=100 * c / sum(counts), r=sum(counts[: k - first + 1])) + "\n"
        for k, c in enumerate(counts, first)
    )


@pytest.mark.parametrize(
    "text",
    [
        *map(down, ["{k},{c}", "{k}: {c}", "{k} {c}", "{c} {k}", "{k}s;{c}", "Face {k}: {c}"]),
        *map(down, ["{k} - {c}", "{k} = {c}", "{k}:{c}", "{k},{c}.0", "{c}"]),
        *map(down, ["{k},{c},{p:.1f}%", "{k},{c},{p:.0f}", "{k},{p:.3f},{c}", "{k},{c},{r}"]),
        down("{k},{c}") + "Total,72",
        down("{k},{c}") + ",72",
        "Week 3\n\nAugen;Wie oft\n" + down("{k};{c}"),
        "5,18\n6,14\n3,12\n1,10\n4,10\n2,8",
        "1,2,3,4,5,6\n10,8,12,10,18,14",
        "face,6,5,4,3,2,1,all\nn,14,18,10,12,8,10,72\n%,19.4,25,13.9,16.7,11.1,13.9,100",
        "Face 1 2 3 4 5 6\nHow often 10 8 12 10 18 14",
        "ones,twos,threes,fours,fives,sixes\n10,8,12,10,18,14",
        "6s,5s,4s,3s,2s,1s\n14,18,10,12,8,10",
        "10 8 12 10 18 14 72",
        "{1: 10, 2: 8, 3: 12, 4: 10, 5: 18, 6: 14}",
        "1=10 2=8 3=12 4=10 5=18 6=14",
    ],
)
def test_tally_of_one_die(text):
    log = read_rolls(text)
    assert (log.reading, log.face_counts, log.rolls) == ("face-tally", (FACES,), 72)
    assert (log.total_counts, log.totals, log.skipped) == (None, None, ())


@pytest.mark.parametrize(
    "text",
    [
        "".join(
            f"{k},{a},{b},{a + b}\n" for k, a, b in zip(range(1, 7), FACES, SECOND, strict=True)
        ),
        ",1,2,3,4,5,6\nred,10,8,12,10,18,14\nblue,10,15,17,11,9,10",
        "10 8 12 10 18 14\n10 15 17 11 9 10",
    ],
)
def test_tally_of_two_dice(text):
    log = read_rolls(text)
    assert (log.face_counts, log.total_counts, log.rolls) == ((FACES, SECOND), None, 72)


@pytest.mark.parametrize(
    "text",
    [
        down("{k},{c}", TOTALS, 2) + "Sum,72",
        down("{c}\t{k}", TOTALS, 2),
        "1,0\n" + down("{k},{c}", TOTALS, 2) + "More,0",
        "".join(reversed(down("{k};{c};{p:.2f}", TOTALS, 2).splitlines(keepends=True))),
        "2,3,4,5,6,7,8,9,10,11,12\n1,2,4,9,9,18,12,6,6,3,2",
        "1 2 4 9 9 18 12 6 6 3 2",
    ],
)
def test_tally_of_totals(text):
    log = read_rolls(text)
    assert (log.total_counts, log.face_counts, log.totals, log.skipped) == (TOTALS, (), None, ())


@pytest.mark.parametrize("separator", [",", ".", " ", "'", "\u202f"])
def test_thousands_separators(separator):
    counts = (1020, 980, 1000, 12345, 999, 1001)
    text = down("{k};{c:,}", counts).replace(",", separator)
    assert read_rolls(text).face_counts == (counts,)


def test_thousands_separators_between_spaces():
    log = read_rolls("1,020, 980, 1,000, 1,345, 1,999, 1,001")
    assert log.face_counts == ((1020, 980, 1000, 1345, 1999, 1001),)


def test_outcomes_that_never_came_up_may_be_missing_or_empty():
    assert read_rolls("1,20\n2,31\n4,\n5,17\n6,22").face_counts == ((20, 31, 0, 0, 17, 22),)
    assert read_rolls("2,151\n3,100\n4,157\n7,204").rolls == 612
    log = read_rolls("3,1\n5,2\n6,4\n7,5\n8,3\n11,1")
    assert log.total_counts == (0, 1, 0, 2, 4, 5, 3, 0, 0, 1, 0)
    assert "none of 2, 4, 9, 10, 12" in log.description


def test_a_header_settles_small_counts():
    counts = (3, 5, 2, 6, 4, 4)
    assert read_rolls("Face,Frequency\n" + down("{k},{c}", counts)).face_counts == (counts,)


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (down("{k},{c}") + "Total,70", 7, "add up to 72"),
        (down("{k},{c}").replace("3,12", "2,12"), 3, "no face or total of its own"),
        (down("{k},{c}").replace("3,12", "3,l2"), 3, "“l2” is not a count"),
    ],
)
def test_a_wrong_total_or_an_unreadable_count_is_reported(text, line, reason):
    (skipped,) = read_rolls(text).skipped
    assert skipped.line == line
    assert reason in skipped.reason


def test_a_line_for_each_pupil_is_added_up_once_confirmed():
    text = "who,1,2,3,4,5,6\nA,9,8,7,14,10,12\nB,11,10,13,6,8,12\nC,10,12,9,9,15,5"
    with pytest.raises(AmbiguousRolls, match="Lines 2, 3 and 4 all look like counts"):
        read_rolls(text)
    assert read_rolls(text, reading="face-tally").face_counts == ((30, 30, 29, 29, 33, 29),)
