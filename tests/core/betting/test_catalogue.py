from fractions import Fraction as F

import pytest

from craps_core import Dice, InputError, Rules, house_edge
from craps_core.betting.catalogue import BETS, CRAPLESS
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
    assert house_edge("small", ones) is house_edge("fire", Dice([1, 1, 1, 0, 0, 0])) is None


def test_an_unknown_bet():
    with pytest.raises(InputError, match="place-6"):
        house_edge("place-7")


def test_long_run_bets():
    assert house_edge("small") == house_edge("tall") == 1 - 31 * F(20049, 760760)
    percent = [round(float(house_edge(name)) * 100, 4) for name in ("fire", "small", "all")]
    assert percent == [20.7628, 18.3029, 20.6087]
    chances = {int(end.line): float(c) for end, c in BETS["fire"].endings(Dice()).items()}
    expected = {-1: 0.989399, 24: 0.008798, 249: 0.001640, 999: 0.000162}
    assert chances == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("name", ["fire", "tall", "all"])
def test_the_quick_price_is_the_exact_one_rounded(name):
    assert BETS[name].price(FLATS).edge == pytest.approx(house_edge(name, FLATS), rel=1e-12)


def test_triple_odds_spread_the_same_loss_over_more_money():
    assert house_edge("pass-odds-3x") == house_edge("come-odds-3x") == F(7, 1485)
    # A point comes 2 times in 3, and winning 3 on it takes 4.5 on average.
    assert house_edge("dont-pass-odds-3x") == house_edge("dont-come-odds-3x") == F(3, 220) / 4


def test_put_bets_large_odds_and_commission_up_front():
    assert house_edge("put-6") == F(1, 11)
    assert house_edge("pass-odds-100x") == F(7, 495) / (1 + 100 * F(2, 3))
    up_front = [house_edge(name, commission="up-front") for name in ("buy-4", "buy-6", "lay-4")]
    assert up_front == [F(1, 21), F(1, 21), F(1, 41)]


def test_the_crapless_table():
    names = ("pass", "come", "place-2", "place-12", "place-3", "place-11", "place-6")
    edges = [F(373, 6930)] * 2 + [F(1, 14)] * 2 + [F(1, 16)] * 2 + [F(1, 66)]
    assert [house_edge(name, Dice(), CRAPLESS) for name in names] == edges
    assert house_edge("pass-odds-2x", Dice(), CRAPLESS) == F(373, 6930) / (1 + 2 * F(5, 6))
    with pytest.raises(InputError, match="crapless table has no Don't come"):
        house_edge("dont-come", Dice(), CRAPLESS)


def test_other_rules_price_the_pass_line_only():
    rules = Rules.named("seven-eleven")
    assert house_edge("pass", Dice(), rules) == 1 - 2 * F(26981, 57915)
    with pytest.raises(InputError, match="Field needs casino or crapless"):
        house_edge("field", Dice(), rules)


@pytest.mark.parametrize(
    ("rate", "line", "six"),
    [(6.5, -0.1327, -3.6232), (7, -1.7460, -8.3333), (8, -5.0174, -16.6667)],
)
def test_dice_control(rate, line, six):
    dice = Dice(throws_per_seven=rate)
    assert [round(float(house_edge(bet, dice)) * 100, 4) for bet in ("pass", "place-6")] == [
        line,
        six,
    ]
    assert house_edge("hop-2-5", dice) == 1 - 16 / (3 * F(str(rate)))


def test_standard_deviations():
    expected = {"pass": 0.9999, "dont-pass": 0.9859, "pass-odds-3-4-5x": 4.9156}
    assert {name: round(BETS[name].price(Dice()).deviation, 4) for name in expected} == expected
