from fractions import Fraction as F

import pytest

from craps_core import Dice, Rules, simulate, solve
from craps_ui.link import read_link
from tests.ui.app import (
    charts,
    control,
    downloaded,
    enter,
    figure,
    markup,
    note,
    open_page,
    press,
    problems,
    query,
    send,
    tables,
    text,
    unfold,
)

approx = pytest.approx
ALL_TOTALS = "2,3,4,5,6,7,8,9,10,11,12"
NEVER_LOST = "rules=custom&first_loses=none&point_loses=none"
# One die shows 1 or 2 and the other anything, so odd and even totals are equally likely.
EVEN = "rules=custom&first_wins=2,4,6,8,10,12&first_loses=3,5,7,9,11&die1=1,1,0,0,0,0"


def part(app, name):
    data = charts(app)[0].data
    return data[data["part"] == name]


def dice_of(app):
    return read_link(query(app)).settings.dice


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (
            "",
            "Starting from fair dice, doubling the 5 helps most: the win chance goes from 49.29% "
            "to 52.71%. The game turns at a weight of 1.19: above that, the player is ahead.",
        ),
        (
            "vary=together",
            "with the 1 and 6 doubled the win chance goes from 49.29% to 43.90%. The game turns "
            "at a weight of 0.873: above that, the house is ahead.",
        ),
        ("vary=together&load_die=second", "turns at a weight of 0.773"),
        (
            "vary=together&together=2",
            "turns twice, at weights of 0.675 and 3.33: between them, the house is ahead.",
        ),
        ("vary=together&together=6", "No weight up to 100 turns the game: the player is never"),
        ("vary=together&together=1,2,3,4,5,6", "the win chance stays at 49.29%. No weight"),
        ("vary=together&together=none", "Choose at least one face to load."),
        (
            "vary=control",
            "one 7 in 7 throws in place of 6 the win chance goes from 49.29% to 50.87%. The "
            "game turns twice, at 2.84 and 6.46 throws for each 7: between them, the house is",
        ),
        ("vary=control&die1=1,1,1,0,0,0", "These dice cannot throw a 7"),
        ("die1=1000,1000,1000,1000,1000,1000", "a weight of 1,190"),
        (
            "curve=tail",
            "doubling the 1 or the 6 raises the share of long games most: the chance of 10 or "
            "more throws goes from 4.82% to 4.99%.",
        ),
        ("curve=tail&tail=1", "whichever face is doubled, the chance of 1 or more throws stays at"),
        ("curve=mean&vary=together", "the mean length goes from 3.376 throws to 2.992 throws."),
        (NEVER_LOST, "stays at 100%. No weight up to 100 turns the game: the house is never"),
        (
            f"rules=custom&first_wins=none&first_loses={ALL_TOTALS}",
            "stays at 0%. No weight up to 100 turns the game: the player is never",
        ),
        (f"{EVEN}&load_die=second", "The game is exactly even at every weight."),
        ("die1=0,0,0,0,0,1&die2=1,1,1,1,1,1&load_die=first", "whichever face is doubled"),
    ],
)
def test_the_answer(settings, words):
    assert words in text(open_page("explore", settings))


def test_doubling_is_of_the_weights_as_they_are():
    dice, rules = Dice([3, 1, 2, 1, 1, 1], [1, 1, 1, 4, 0, 1]), Rules.named("crapless")
    wins = {}
    for face in range(1, 7):
        pair = [
            [w * (1 + (n == face)) for n, w in enumerate(die, 1)]
            for die in (dice.first, dice.second)
        ]
        wins[face] = solve(Dice(*pair, throws_per_seven=7), rules).win
    app = unfold(open_page("explore", "die1=3,1,2,1,1,1&die2=1,1,1,4,0,1&rules=crapless&srr=7"))
    assert f"doubling the {max(wins, key=wins.get)} helps most" in text(app)
    assert list(tables(app)[0]["Win chance if doubled"]) == [
        f"{float(w):.2%}" for w in wins.values()
    ]


def test_the_chart_marks_every_turn_and_the_dice_in_force():
    app = open_page("explore")
    curves = part(app, "curve").pivot(index="at", columns="lever", values="value")
    doubled = [0.445628, 0.486280, 0.513281, 0.513281, 0.527096, 0.486444]
    assert list(curves.loc[2]) == approx(doubled, abs=1e-6)
    assert list(part(app, "turn")["at"]) == [0.878, 0.675, 3.33, 1.37, 1.19]
    assert part(app, "present")[["at", "value"]].values.tolist() == [[1, approx(244 / 495)]]
    labels = part(app, "label")
    assert list(labels["name"]) == ["Face 1", "Face 2", "Face 3 or 4", "Face 5", "Face 6"]
    assert list(labels["value"]) == list(curves.loc[5, [*"12356"]])
    colours = part(app, "curve").groupby("lever")["colour"].first()
    assert list(colours) == list(labels["colour"].iloc[[0, 1, 2, 2, 3, 4]])
    file = downloaded(unfold(app), "curves").set_index(["Varied", "At"])
    assert file.loc[("Face 5", 2), "Exact"] == approx(0.527096, abs=1e-6)


@pytest.mark.parametrize("dice", ["die1=1,3,1,1,3,3", "die1=1,0,1,0,1,0&die2=0,1,0,0,1,1"])
def test_faces_that_differ_keep_their_proportion_so_both_sentences_vary_one_thing(dice):
    app = open_page("explore", f"vary=together&{dice}")
    win = float(solve(dice_of(app)).win)
    ((at, value),) = part(app, "present")[["at", "value"]].values.tolist()
    assert part(app, "curve").set_index("at")["value"][at] == approx(win) == value
    assert f"the {'player' if win > 0.5 else 'house'} is never ahead" not in text(app)


def test_a_turn_past_the_axis_is_named():
    app = open_page("explore", "vary=control&die1=2,1,1,1,1,1")
    (name,) = part(app, "further")["name"]
    at = F(name.split()[2].rstrip(","))
    wins = [
        solve(Dice([2, 1, 1, 1, 1, 1], throws_per_seven=at + off)).win
        for off in (F(-1, 10), F(1, 10))
    ]
    assert wins[0] < F(1, 2) < wins[1]


def test_a_point_becomes_the_dice_in_force():
    app = send(open_page("explore"), ("curve_point", "5 1.19"), ("curve_point", "control 7"))
    assert dice_of(app) == Dice([1, 1, 1, 1, 1.19, 1], throws_per_seven=7)
    enter(enter(app, "load_die", "second"), "curve_point", "1,6 0")
    assert dice_of(app) == Dice([1, 1, 1, 1, 1.19, 1], [0, 1, 1, 1, 1.19, 0], throws_per_seven=7)
    assert "All six" in problems(enter(app, "curve_point", "2,3,4,5 0"))["curve_point"]


def test_the_best_and_the_worst_dice():
    app = open_page("explore", "srr=7")
    shown = next(each for each in markup(app) if "found" in each)
    assert shown.index("54.89%") < shown.index("1.943") < shown.index("43.55%")
    assert "without dice control" in shown
    assert dice_of(press(app, "use_best")) == Dice([1, 1, 1, 2, 2, 1.943])
    app = send(open_page("explore"), ("beside", "1"), ("use_worst", ""))
    assert dice_of(app) == Dice([1] * 6, [2, 2, 1, 1, 1, 1.216])
    assert solve(dice_of(send(app, ("beside", 0), ("limit", "none"), ("use_best", "")))).win == 1


def test_a_limit_from_a_link_is_offered_and_a_bad_one_is_named():
    assert ["2.5", "2.5×"] in control(open_page("explore", "limit=2.5"), "limit")["options"]
    assert "The limit must be a number from 1" in text(open_page("explore", "limit=0.5"))


def test_the_run_and_the_throws_to_notice():
    app = open_page("explore", "games=1000")
    assert figure(app, "Won in this run") == f"{simulate(games=1000).win.value:.1%}"
    assert figure(app, "To spot that your dice are loaded") == "Never"
    assert note(app, "To spot the loading at the turn") == "Face 5 at 1.19"
    at_the_turn = figure(app, "To spot the loading at the turn")
    assert (
        figure(enter(app, "curve_point", "5 1.19"), "To spot that your dice are loaded")
        == at_the_turn
    )


def test_the_tail_waits_for_its_guess():
    app = open_page("explore", "predict=1&guess_win=50&curve=tail")
    assert ("4.82" in text(app), charts(app)) == (False, [])
    assert "4.82" in text(enter(app, "guess_long", "5"))
