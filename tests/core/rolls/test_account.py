"""The check after any reading: every number is used, or is reported as left out."""

import random
import re
from contextlib import suppress

import pytest

from craps_core.errors import InputError
from craps_core.rolls import attempt_rolls, read_rolls
from craps_core.rolls.notations import roll_sheet
from tests.core.rolls.classes import class_file
from tests.core.rolls.files import lines, thrown
from tests.core.rolls.layouts import layout, outcome
from tests.core.rolls.notes import note

SEEDS = 40
# Those of "Roll 3" and the like are part of a name.
SMALL_NUMBER = re.compile(
    r"(?<!Roll )(?<!Throw )(?<!Try )(?<!Die )(?<!Game )(?<![\w.:/%-])[1-9](?![\w./%]|:\d|-\d\d)"
)


def names(phrases, noun, number):
    """Whether one of the phrases names this line or column, if only as one of "20 more"."""
    for phrase in (re.sub(r" \(“.*?”\)", "", each) for each in phrases if each.startswith(noun)):
        listed = [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*\d|\d", phrase)]
        if number in listed or (" more" in phrase and number > listed[-2]):
            return True
    return False


def effect(log):
    """All that a reading takes from a file, with the titles that it quotes."""
    return log.face_counts, log.total_counts, log.sevens, log.description, len(log.skipped)


def lost_in_silence(text, log, rng):
    """Change a number. If the reading stays the same, that number must have been reported."""
    found = [*SMALL_NUMBER.finditer(text)]
    for match in rng.sample(found, min(3, len(found))):
        before, after = text[: match.start()], text[match.end() :]
        with suppress(InputError):
            if effect(read_rolls(f"{before}{int(match[0]) % 6 + 1}{after}")) == effect(log):
                yield before, after


def is_reported(text, log, before, after):
    """The number's column is found by writing another in its place."""
    sheet = roll_sheet(f"{before}97{after}".replace("\r\n", "\n"))
    plain = roll_sheet(text.replace("\r\n", "\n"))
    line = before.count("\n") + 1
    rows = zip(sheet.rows(), plain.rows(), strict=True)
    cells = (zip(a, b, strict=False) for (_, a), (_, b) in rows)
    column = next((n for row in cells for n, (a, b) in enumerate(row, 1) if a != b), 0)
    titles = [row.line for row in attempt_rolls(text).table.rows if row.role == "header"]
    is_shown = line in [*titles, *(each.line for each in log.skipped)]
    return is_shown or names(log.left_out, "line", line) or names(log.left_out, "column", column)


@pytest.mark.parametrize("make", [layout, note, class_file])
def test_a_number_that_makes_no_difference_is_reported(make):
    unused = 0
    for seed in range(SEEDS):
        text, _ = make(seed)
        try:
            log = read_rolls(text)
        except InputError:
            continue
        for before, after in lost_in_silence(text, log, random.Random(seed)):
            unused += 1
            assert is_reported(text, log, before, after), (seed, before[-40:])
    assert unused > 3


def test_a_class_is_read_without_a_question():
    outcomes = {seed: outcome(read_rolls, *class_file(seed)) for seed in range(3 * SEEDS)}
    assert {seed: how for seed, how in outcomes.items() if how != "right"} == {}


def test_a_numbered_header_is_found_among_as_many_titles_of_words():
    rows = lines("9:{n:02},S{n},s{n}@example.org,40{n:02},{b},2,{a},6,1,{a}", thrown(12))
    log = read_rolls("Time,Name,Email,ID,Group,1,2,3,4,5\n" + rows)
    assert log.columns == (6, 7, 8, 9, 10)


def test_numbers_far_below_a_sentence_are_reported():
    log = read_rolls("74 sevens in 500\n" + "and so on\n" * 30 + "then 12 more")
    assert (log.sevens, log.rolls, names(log.left_out, "line", 32)) == (74, 500, True)


def test_other_kinds_of_die_hide_no_other_warning():
    rows = lines("d4,{a}", thrown(8, sides=4)) + lines("d6,{a}", thrown(20)) + "d6,0\n" * 8
    log = read_rolls("kind,face\n" + rows)
    assert ("lines 2, 3, 4, 5, 6 and 11 more" in log.confirm, len(log.skipped)) == (True, 16)
