import pickle

import pytest

from craps_core import Strategy
from craps_core.former_names import MODULES, NAMES


def imported(path):
    """What `from ... import ...` gives for this path within craps_core."""
    home, _, name = f"craps_core.{path}".rpartition(".")
    found = {}
    exec(f"from {home} import {name} as found", found)
    return found["found"]


@pytest.mark.parametrize(("former", "present"), (MODULES | NAMES).items())
def test_a_former_path_leads_to_the_present_one(former, present):
    assert imported(former) is imported(present)


def test_a_class_that_was_pickled_under_its_former_path_loads():
    assert pickle.loads(b"ccraps_core.strategies.line\nStrategy\n.") is Strategy
