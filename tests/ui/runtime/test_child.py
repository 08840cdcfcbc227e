import os
import sys
from functools import partial

import pytest

from craps_core import AmbiguousRolls, InputError
from craps_core.classroom.reader import class_in
from craps_core.tabular.corrections import Corrections
from craps_ui.runtime.child import STOPPED, attempt, attempt_in_child
from craps_ui.shared.readers import slim_rolls


def test_a_child_gives_what_the_server_would_and_loads_no_large_library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    works = [
        partial(slim_rolls, b"red,blue\n1,2\n3,4\n6,9\n2,2\n5,5\n", "rolls.csv", Corrections()),
        partial(slim_rolls, "3 4 2 5 6 2", "", Corrections()),
        partial(class_in, "Name,Games,Wins\nA,100,49\nB,100,52", "", Corrections()),
    ]
    # One child for all, since each takes half a second to start.
    code = "[*map(attempt, works), {*__import__('sys').modules}]"
    together = partial(eval, code, {"attempt": attempt, "works": works})
    rolls, question, opened, modules = attempt_in_child(together)
    here = list(map(attempt, works))
    assert not modules & {"streamlit", "pandas", "scipy.special", "scipy.optimize"}
    assert (vars(rolls.result), rolls.table) == (vars(here[0].result), here[0].table)
    assert opened.result.rows == here[2].result.rows
    assert opened.result.roles == here[2].result.roles
    assert (type(question.result), vars(question.result)) == (AmbiguousRolls, vars(here[1].result))


@pytest.mark.parametrize("can_start", [True, False])
def test_a_child_that_dies_is_a_refusal(can_start, monkeypatch):
    if not can_start:
        monkeypatch.setattr(sys, "executable", os.devnull)
    error = attempt_in_child(partial(os._exit, 9))
    assert (type(error), str(error)) == (InputError, STOPPED)
