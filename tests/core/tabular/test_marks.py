import pytest

from craps_core.errors import InputError
from craps_core.tabular.marks import Marks


def test_a_later_choice_replaces_only_that_of_its_own_place():
    marks = Marks().after("column 2 wins").after("row 2 header").after("column 2 games")
    assert marks == Marks({2: "games"}, {2: "header"})
    assert not Marks()


@pytest.mark.parametrize("choice", ["", "column x wins", "cell 1 wins", "row 1"])
def test_anything_else_is_refused(choice):
    with pytest.raises(InputError, match="gives no role"):
        Marks().after(choice)
