import os
import sys
from functools import partial

import pytest

from craps_core import AmbiguousRolls, InputError
from craps_ui.runtime.child import STOPPED, attempt, attempt_in_child
from craps_ui.shared.readers import slim_rolls
from craps_ui.views.check.class_lists import opened as open_class


def test_a_child_gives_what_the_server_would_and_loads_no_large_library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    works = [
        partial(slim_rolls, b"red,blue\n1,2\n3,4\n6,9\n2,2\n5,5\n", "rolls.csv"),
        partial(slim_rolls, "3 4 2 5 6 2", ""),
        partial(open_class, "Name,Games,Wins\nA,100,49\nB,100,52", ""),
    ]
    # One child for all, since each takes half a second to start.
    code = "[*map(attempt, works), {*__import__('sys').modules}]"
    together = partial(eval, code, {"attempt": attempt, "works": works})
    rolls, question, opened, modules = attempt_in_child(together)
    here = list(map(attempt, works))
    assert not modules & {"streamlit", "pandas", "scipy.special", "scipy.optimize"}
    assert (vars(rolls.result), rolls.table) == (vars(here[0].result), here[0].table)
    assert opened.students.rows == here[2].students.rows
    assert opened.students.roles == here[2].students.roles
    assert (type(question.result), vars(question.result)) == (AmbiguousRolls, vars(here[1].result))


@pytest.mark.parametrize("can_start", [True, False])
def test_a_child_that_dies_is_a_refusal(can_start, monkeypatch):
    if not can_start:
        monkeypatch.setattr(sys, "executable", os.devnull)
    error = attempt_in_child(partial(os._exit, 9))
    assert (type(error), str(error)) == (InputError, STOPPED)
