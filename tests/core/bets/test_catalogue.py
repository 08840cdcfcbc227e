from fractions import Fraction as F

import pytest

from craps_core import Dice, InputError, house_edge
from tests.core.reference import FLATS


@pytest.mark.parametrize(
    ("names", "fair", "loaded"),
    [
        ("pass come", F(7, 495), 12.190),
        ("dont-pass dont-come", F(3, 220), -5.940),
        ("field", F(1, 18), -12.5),
        ("place-4 place-10", F(1, 15), 17.647),
        ("place-5 place-9", F(1, 25), 20),
        ("place-6 place-8", F(1, 66), 20.175),
        ("hard-4 hard-10", F(1, 9), 52.941),
        ("hard-6 hard-8", F(1, 11), 47.368),
        ("big-6 big-8", F(1, 11), 26.316),
        ("any-7", F(1, 6), 6.25),
        ("any-craps", F(1, 9), -50),
        ("single-2 single-12", F(5, 36), -93.75),
        ("single-3 single-11", F(1, 9), 0),
    ],
)
def test_reference_edges(names, fair, loaded):
    for name in names.split():
        assert house_edge(name, Dice()) == fair
        assert round(float(house_edge(name, FLATS)) * 100, 3) == loaded


def test_other_published_edges():
    percent = {
        "pass-odds-1x": 0.848,
        "pass-odds-2x": 0.606,
        "come-odds-3-4-5x": 0.374,
        "dont-pass-odds-1x": 0.682,
        "dont-pass-odds-2x": 0.455,
        "dont-come-odds-3-4-5x": 0.273,
        "field-triple": 2.778,
        "buy-4": 1.667,
        "buy-9": 2.0,
        "lay-10": 1.667,
        "lay-6": 2.273,
        "horn": 12.5,
        "world": 13.333,
        "c-and-e": 11.111,
        "hop-2-5": 11.111,
        "hop-3-3": 13.889,
    }
    assert {name: round(float(house_edge(name)) * 100, 3) for name in percent} == percent


def test_hardways_need_the_faces():
    assert house_edge("hard-4", Dice([1, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0])) == 1
    assert house_edge("hard-4", Dice([0, 1, 0, 0, 0, 0])) == -7


def test_a_bet_that_never_resolves():
    ones = Dice([1, 0, 0, 0, 0, 0])
    assert (house_edge("place-6", ones), house_edge("pass-odds-2x", ones)) == (None, 1)


def test_an_unknown_bet():
    with pytest.raises(InputError, match="place-6"):
        house_edge("place-7")
