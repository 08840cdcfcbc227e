"""The length of a shooter's hand."""

from craps_core import solve_hand
from craps_core.dice import SEVEN
from craps_core.solver import Solution
from craps_core.wording import counted
from craps_ui.charts import tails
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shell import controls
from craps_ui.shell.layout import caption, words
from craps_ui.text.formats import (
    Real,
    number,
    one_in,
    percent,
    rough,
)

HAND_STOPS = [*range(2, 41), 50, 60, 80, 100, 154, 200, 500, 1000]
HAND_BINS = 42


def section(game: Solution, throws: int, log: bool) -> None:
    """Its mean and median, and the chance that it takes this many throws or more."""
    hand = solve_hand(game.dice, game.rules)
    if hand.mean_throws is None:
        words(
            "With these dice and rules a hand never ends: it takes a game lost after a point is "
            "set, and that cannot happen."
        )
        return
    chance = results.long_hand(hand, throws)
    name = " (the seven-out)" if game.rules.point_loses == {SEVEN} else ""
    words(
        f"The shooter keeps the dice, game after game, until a game is lost with a point "
        f"set{name}. A game averages **{_mean(game.mean_throws)}** throws and a hand "
        f"**{_mean(hand.mean_throws)}**. At least half of all hands end within "
        f"**{rough(hand.median_throws or 0)}** throws, the median. "
        f"{one_in(chance, 'hand', 'last').capitalize()} "
        f"{counted(throws, 'throw')} or more (an exact chance of **{percent(chance)}**)."
    )
    controls.slider(p.HAND, "A long hand has at least this many throws", HAND_STOPS, live=True)
    tails.hand(hand.length_chances(HAND_BINS), throws, log)
    shading = _shading(throws, HAND_BINS)
    caption(f"{shading}The last mark holds every hand of {HAND_BINS} or more throws.")


def _shading(throws: int, bins: int) -> str:
    return f"Shading marks {throws:,} or more throws. " if throws <= bins else ""


def _mean(throws: Real) -> str:
    return number(throws) if throws < 10**6 else rough(throws)
