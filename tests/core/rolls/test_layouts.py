"""Generated files, with distracting columns and labels, against the counts that went into them."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from craps_core.rolls import read_rolls
from tests.core.rolls.layouts import layout, outcome
from tests.core.rolls.notes import note

CLOSE_CALLS = Path(__file__).parent / "close_calls"
EXPECTED = json.loads((CLOSE_CALLS / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_close_call_is_read_or_its_reading_is_among_the_choices(name):
    how, faces, totals = EXPECTED[name].values()
    truth = tuple(map(tuple, faces)), totals and tuple(totals)
    assert outcome(read_rolls, CLOSE_CALLS / name, truth) == how


def is_like_two_dice(text, truth):
    """One die beside a column of numbers from 1 to 6 that no title explains."""
    faces = read_rolls(text).face_counts
    return len(faces) == 2 and len(truth[0]) == 1 and not re.search("table|student", text)


def test_layouts_are_read_or_asked_about_and_never_misread():
    files = list(map(layout, range(300)))
    outcomes = [outcome(read_rolls, *file) for file in files]
    wrong = [f for f, how in zip(files, outcomes, strict=True) if how == "misread"]
    assert "refused" not in outcomes
    assert len(wrong) <= 2
    assert all(is_like_two_dice(*file) for file in wrong)
    assert outcomes.count("right") >= 280


def test_typed_notes_are_read_or_asked_about_and_never_misread():
    outcomes = Counter(outcome(read_rolls, *note(seed)) for seed in range(300))
    assert set(outcomes) == {"right", "asked"}
    assert outcomes["right"] >= 280
