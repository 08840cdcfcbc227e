"""Tallies that are typed, not read from a file."""

import pytest

from craps_core.errors import InputError
from craps_core.rolls import MAX_COUNT, sevens_log, tally_log

FACES = (10, 8, 12, 10, 18, 14)
TOTALS = (1, 2, 4, 9, 9, 18, 12, 6, 6, 3, 2)


def test_faces_up_to_a_billion_each():
    log = tally_log([FACES, [MAX_COUNT] * 6])
    assert (log.reading, log.rolls, log.sevens) == ("face-tally", 6 * 10**9, None)
    assert log.description == "Read a tally of 72 rolls of one die and 6,000,000,000 of another."
    assert log.preview[1] == {"Face": 2, "First die": 8, "Second die": 10**9}


def test_totals_know_their_sevens():
    log = tally_log(total_counts=TOTALS)
    assert (log.reading, log.total_counts, log.rolls, log.sevens) == ("total-tally", TOTALS, 72, 18)


def test_sevens_alone():
    log = sevens_log(74, 500)
    assert (log.reading, log.sevens, log.rolls) == ("sevens", 74, 500)
    assert (log.face_counts, log.total_counts, log.totals) == ((), None, None)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (tally_log, "either"),
        (lambda: tally_log([FACES], TOTALS), "either"),
        (lambda: tally_log([FACES] * 3), "either"),
        (lambda: tally_log(FACES), "six counts for each die"),
        (lambda: tally_log([FACES[1:]]), "six counts"),
        (lambda: tally_log([FACES, [0] * 6]), "Every count"),
        (lambda: tally_log([[MAX_COUNT + 1] * 6]), "from 0 to 1,000,000,000"),
        (lambda: tally_log([[1.5] * 6]), "“1.5” is not a count"),
        (lambda: sevens_log(-1, 5), "not a count"),
        (lambda: sevens_log(6, 5), "6 sevens in 5 throws"),
        (lambda: sevens_log(0, 0), "no throws"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        make()
