from fractions import Fraction
from functools import partial

import pytest

from craps_core import Dice, InputError, Rules, simulate
from craps_core.classroom.reader import open_list
from craps_ui.edits.actions import call_of
from craps_ui.shell.state import set_all
from craps_ui.views.check.linked_results import linked_result, recomputed
from tests.ui.app import (
    open_page,
    press,
    share_link,
    transmit,
)
from tests.ui.views.check.lists import LINK, links


@pytest.mark.parametrize("route", ["home", "learn", "lengths"])
def test_a_link_gives_the_run_with_the_students_own_dice(route):
    result = linked_result(share_link(open_page(route, "games=100&seed=11&rules=crapless")))
    run = simulate(rules=Rules.named("crapless"), games=100, seed=11)
    assert (result.claim.rate * 100, result.dice, result.seed) == (run.wins, Dice(), 11)


# As releases 1.0.0 to 1.2.0 wrote them, with the games and wins that those gave each.
@pytest.mark.parametrize(
    ("route", "rest", "games", "wins"),
    [
        ("", "", 1000, 494),
        ("", "&predict=1&guess_win=40", 1000, 494),
        ("", "&seed=1&task=v%3D1%26games%3D1000", 1000, 481),
        ("", "&seed=7&games=5000000", 5_000_000, 2_463_687),
        ("compare", "&die1=2,1,1,1,1,2&loaded=lent&task=v%3D1%26games%3D1000", 1000, 494),
        ("lengths", "&tail=12", 1000, 494),
        ("accuracy", "&repeats=20", 1000, 494),
        ("accuracy", "&my_wins=4810", 10_000, 4810),
        ("accuracy", "&given=rate&my_games=5000&my_rate=48.76%25", 5000, 2438),
        ("check", "&my_games=100&my_wins=47&my_blank=rate", 100, 47),
    ],
)
def test_a_link_of_an_earlier_release_gives_its_digits(route, rest, games, wins):
    result = linked_result(LINK.format(5).replace("/?", f"/{route}?") + rest)
    assert (result.dice, result.claim.games, result.note) == (Dice(), games, "")
    assert list(result.claim.possible_wins()) == [wins]


@pytest.mark.parametrize(
    ("route", "rest"),
    [("compare", ""), ("", "&seed=1"), ("", "&die1=1,2,1,1,2,1&task=v%3D1%26games%3D1000")],
)
def test_or_says_that_they_may_differ(route, rest):
    result = linked_result(LINK.format(5).replace("/?", f"/{route}?") + rest)
    assert result.claim.rate * 1000 == simulate(result.dice, games=1000, seed=result.seed).wins
    assert "the digits may differ" in result.note


def test_a_guess_is_about_the_task_and_the_link_stays_whole_in_a_list():
    app = open_page("home", "games=100&seed=random&predict=1&die1=2,1,1,1,1,2&tail=4&task=this")
    changes = {"guess_win": "45", "guess_long": "20", "tail": "9", "die1": "3,1,1,1,1,1"}
    transmit(app, ("dice", call_of(partial(set_all, changes))))
    press(app, "keep")
    for pattern in ("Student 1,{}", "Student 1\t{}", "{}", "{},Student 1"):
        (result,), _ = recomputed(open_list(pattern.format(share_link(app))))
        assert (result.dice, result.name) == (Dice([3, 1, 1, 1, 1, 1]), pattern.strip("{},\t"))
        assert [(each.chance * 100, each.dice, each.tail) for each in result.guesses] == [
            (45, Dice([2, 1, 1, 1, 1, 2]), None),
            (20, Dice([2, 1, 1, 1, 1, 2]), 4),
        ]


def test_a_guess_on_fair_vs_loaded_is_about_the_loaded_dice():
    (guess,) = linked_result(LINK.format(5).replace("/?", "/compare?") + "&guess_loaded=60").guesses
    assert (guess.chance, guess.dice) == (Fraction(3, 5), Dice([2, 1, 1, 1, 1, 2]))


@pytest.mark.parametrize("seed", [0, 7, 10**19 - 1, 2**64 - 1])
def test_any_seed_is_kept(seed):
    result = linked_result(LINK.format(seed))
    assert (result.seed, result.claim.rate * 1000) == (seed, simulate(games=1000, seed=seed).wins)


def test_links_as_mail_passes_them_on_and_links_with_a_typed_result():
    assert linked_result(LINK.format(5).replace("&", "&amp;")) == linked_result(LINK.format(5))
    typed = linked_result("/check?v=1&seed=1&my_games=100&my_wins=47&my_blank=rate")
    assert (typed.claim.rate * 100, typed.seed) == (47, None)


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        (LINK.format("x"), "“seed” was not used. The seed must be .* “x”.$"),
        (LINK.format(1)[:-4], "six weights"),
        ("/?v=2&seed=1", "does not know.$"),
        ("https://example.org/form?id=7", "must hold a seed"),
        ("/bets?v=1&seed=1", "leads to “Bets”"),
        ("/check?v=1&seed=1", "holds no result"),
        ("absent", "must hold a seed"),
    ],
)
def test_a_bad_link_never_falls_back_on_a_default(link, reason):
    with pytest.raises(InputError, match=reason):
        linked_result(link)


def test_links_that_cost_too_much_are_refused():
    table = open_list(links(*map(LINK.format, range(100, 110))))
    with pytest.raises(InputError, match="these 10 links again would take too long"):
        recomputed(table, seconds=0)
    assert len(recomputed(table)[0]) == 10
