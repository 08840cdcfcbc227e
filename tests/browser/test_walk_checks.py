"""The walk's own checks can fail."""

import pytest

from tests.browser.walk import Target
from tests.browser.walk_checks import GONE, new_errors, setting_fault


def box(value):
    return {"kind": "text", "key": "games_typed", "value": value}


@pytest.mark.parametrize(
    ("sent", "shown", "is_right"),
    [("1000", "1,000", True), ("1.50", "1.5", True), ("12", "21", False), ("1.5", "15", False)],
)
def test_a_box_must_hold_the_value_that_was_meant(sent, shown, is_right):
    assert (setting_fault(box("7"), ["set", sent], box(shown), {}) is None) == is_right


def test_a_control_that_is_gone_must_have_left_its_value():
    assert setting_fault(box("7"), ["set", "12"], None, {"games": "12"}) is None
    assert setting_fault(box("7"), ["set", "12"], None, {"games": "7"}) == GONE


def test_a_weight_that_was_overwritten_is_a_fault():
    def dice(weight):
        calls = {"weigh": ["weigh"], "nudge": ["nudge"]}
        return {"kind": "dice", "value": weight, "dice": [[weight, *"11111"]], **calls}

    assert setting_fault(dice("1"), ["weigh", 1, 1, "2"], dice("2"), {}) is None
    assert setting_fault(dice("1"), ["weigh", 1, 1, "2"], dice("1.2"), {})
    assert setting_fault(dice("1"), ["nudge", 1, 1, -1, 1], dice("0.9"), {})


def test_an_error_box_is_no_success():
    reset = Target("reset button", "reset", "button", True, False, False)
    assert new_errors([reset], [], ["It broke."])
    assert new_errors([reset], ["It broke."], ["It broke."]) is None
