"""Who is ahead, the rules' line, and the mean lengths, in the words of the first three pages."""

import re

import pytest

from craps_core import simulate
from tests.ui.app import answer, downloaded, figure, note, open_page, text, unfold
from tests.ui.app import markup as markup_of

EVEN = "rules=custom&first_wins=2,4,6,8,10,12&first_loses=3,5,7,9,11"
HOUSE = "the game favours the house (the casino): in the long run the player wins"


@pytest.mark.parametrize(
    ("route", "settings", "sentence"),
    [
        ("home", "", f"With fair dice, {HOUSE} 49.29% of games, and loses $1.41 for every $100"),
        ("home", "die1=1,1,1,1,2,1", "favours the player: in the long run the player wins 52.71%"),
        ("home", "die1=1,1,1,1,2,1", "and gains $5.42 for every $100 bet."),
        ("home", "die1=1,0,0,0,0,0", f"{HOUSE} 0% of games, and loses $100 for every"),
        ("home", EVEN, "favours nobody: in the long run the player wins exactly 50% of games."),
        # An even total has the chance 1/2 + (0.01 / 6.01)² / 2.
        ("home", f"{EVEN}&die1=1.01,1,1,1,1,1", "wins 50.0001% of games, and gains under a cent"),
        ("home", f"{EVEN}&die1=1.000000001,1,1,1,1,1", "wins just over 50% of games"),
        ("compare", "loaded=fair", "Both runs have these dice."),
        ("compare", "die1=1,1,1,1,2,1", "wins 52.71% of games, against 49.29% with fair dice."),
        ("compare", EVEN, "wins exactly 50% of games, as with fair dice."),
        ("lengths", "die1=1,1,1,1,2,1", "The player is ahead, and wins 52.71% of games."),
        ("lengths", EVEN, "Nobody is ahead"),
    ],
)
def test_who_is_ahead(route, settings, sentence):
    assert sentence in answer(open_page(route, f"games=10&{settings}"))


@pytest.mark.parametrize(
    ("settings", "line"),
    [
        (
            "",
            "7 or 11 wins; 2, 3 or 12 loses; any other total is your point: "
            "to win, throw it again before 7.",
        ),
        (EVEN, "2, 4, 6, 8, 10 or 12 wins; 3, 5, 7, 9 or 11 loses."),
        (
            "rules=custom&first_wins=none&first_loses=none&point_loses=none",
            "any total is your point: to win, throw it again.",
        ),
    ],
)
def test_the_rules_in_a_line(settings, line):
    markup = markup_of(open_page("home", f"games=10&{settings}"))[0]
    assert re.sub("<.*?>", "", markup) == f"Add two dice. First throw: {line}"


def test_the_mean_lengths_by_outcome_and_by_point():
    app, run = unfold(open_page("lengths")), simulate()
    assert figure(app, "Mean of won games") == f"{run.mean_throws_if_won.value:.3f}"
    assert "Exact: 2.938" in note(app, "Mean of won games")
    assert "Exact: 3.801" in note(app, "Mean of lost games")
    rows = downloaded(app, "lengths-by-point").set_index("Point")
    assert list(rows["Exact"]) == pytest.approx([5, 4.6, 47 / 11, 47 / 11, 4.6, 5])
    assert rows.loc[5, "Simulated"] == pytest.approx(run.mean_throws_from(5).value)


def test_mean_lengths_of_games_that_do_not_happen():
    never = unfold(open_page("lengths", "die1=1,0,0,0,0,0"))
    assert note(never, "Mean of won games") == "These dice and rules give no such game"
    assert "no point is ever set" in text(never)
    one = unfold(open_page("lengths", "games=1"))  # It ends on its first throw.
    assert text(one).count("This run had no such game") == 3
