"""Generated files, with distracting columns and labels, against the counts that went into them."""

from collections import Counter

from craps_core.rolls import read_rolls
from tests.core.rolls.layouts import layout, outcome
from tests.core.rolls.notes import note

# One die beside a column of numbers from 1 to 6, with no header: nothing tells it from two dice.
LIKE_TWO_DICE = {128, 155, 231}


def test_a_doubtful_column_is_among_the_choices():
    assert outcome(read_rolls, *layout(2387)) == "asked"


def test_six_numbered_lines_of_totals_and_a_short_tally_are_among_the_choices():
    files = [layout(349), layout(2051), note(937), note(1550)]
    assert {outcome(read_rolls, *each) for each in files} == {"asked"}


def test_two_lines_of_totals_with_one_sum_are_not_taken_for_a_tally():
    assert {outcome(read_rolls, *note(seed)) for seed in (10226, 10232, 10511)} == {"asked"}


def test_eleven_rolls_by_one_person_are_no_tally():
    assert {outcome(read_rolls, *note(seed)) for seed in (2717, 10624, 10827)} == {"right"}


def test_a_title_above_numbered_labels_is_no_header():
    assert {outcome(read_rolls, *layout(seed)) for seed in (719, 1345, 3515, 3985)} == {"right"}


def test_layouts_are_read_or_asked_about_and_never_misread():
    outcomes = {seed: outcome(read_rolls, *layout(seed)) for seed in range(300)}
    assert {
        seed for seed, how in outcomes.items() if how not in ("right", "asked")
    } == LIKE_TWO_DICE
    assert Counter(outcomes.values())["right"] >= 280


def test_typed_notes_are_read_or_asked_about_and_never_misread():
    outcomes = Counter(outcome(read_rolls, *note(seed)) for seed in range(300))
    assert set(outcomes) == {"right", "asked"}
    assert outcomes["right"] >= 280
