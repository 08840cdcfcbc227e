"""What the curves show, in sentences."""

from fractions import Fraction
from math import nextafter

from craps_core import Dice
from craps_core.loading.crossings import Turns
from craps_core.loading.levers import FaceWeight, Lever
from craps_core.loading.noticing import SIZES, throws_to_notice
from craps_core.loading.survey import Curve, Measure, Survey, alike
from craps_core.wording import listed
from craps_ui.text.formats import Real, number, percent, percents_apart, rough, significant
from craps_ui.text.words import dice_in_words

SIDES = {1: "player", -1: "house"}
RAISES = {"win": "helps", "tail": "adds long games", "mean": "lengthens games"}
RAISES_MOST = RAISES | {"tail": "raises the share of long games"}
TURN_DIGITS = 12  # They come rounded.


def figure_name(measure: Measure) -> str:
    """The measure, to stand inside a sentence."""
    long_games = f"chance of {measure.tail:,} or more throws"
    return {"win": "win chance", "tail": long_games, "mean": "mean length"}[measure.name]


def written(value: Real, measure: Measure) -> str:
    """A value of the measure."""
    if measure.name != "mean":
        return percent(value)
    return f"{number(value, 3) if value < 10**6 else rough(value)} throws"


def once_pulled(curve: Curve, measure: Measure, present: Fraction) -> float:
    """The curve's `pulled` value. A pull never makes certain what was not, as rounding may."""
    if measure.name == "mean":
        return curve.pulled
    if present in (0, 1) and isinstance(curve.lever, FaceWeight):
        return float(present)
    return min(max(curve.pulled, nextafter(0, 1)), nextafter(1, 0)) if present % 1 else curve.pulled


def answer_in_words(found: Survey, present: Fraction) -> str:
    """What a pull of the best lever does, and where that lever turns the game."""
    best, *as_good = found.highest
    sentence = f"Starting from {dice_in_words(best.lever.dice)}, {_pull(found, present)}"
    if not best.turns:
        return sentence
    is_shared = all(other.turns == best.turns for other in as_good)
    whose = "" if is_shared else f"For {_pulled_faces(best.lever)}: "
    return f"{sentence} {whose}{_turns(best.turns, best.lever, found.searched_to)}"


def _pull(found: Survey, present: Fraction) -> str:
    measure, best = found.measure, found.highest
    after = once_pulled(best[0], measure, present)
    is_same = alike(after, float(present))
    name, before_text, after_text = figure_name(measure), *_apart(present, after, measure)
    change = f"the {name} goes from {before_text} to **{after_text}**."
    if is_same or before_text == after_text:
        change = f"the {name} stays at **{written(present, measure)}**."
    if len(found.curves) == 1:
        return f"**{_one_pull(best[0].lever)}** {change}"
    if len(best) == len(found.curves):
        return f"**whichever face is doubled**, {change}"
    faces = listed((_pulled_faces(curve.lever) for curve in best), "or")
    if is_same or after < present:
        return f"**no doubled face {RAISES[measure.name]}.** With {faces}, {change}"
    return f"**doubling {faces} {RAISES_MOST[measure.name]} most**: {change}"


def _apart(before: Real, after: Real, measure: Measure) -> tuple[str, str]:
    digits = None if measure.name == "mean" else percents_apart(before, after)
    return digits or (written(before, measure), written(after, measure))


def _pulled_faces(lever: Lever) -> str:
    assert isinstance(lever, FaceWeight)
    return f"the {listed(sorted(lever.faces))}"


def _one_pull(lever: Lever) -> str:
    if isinstance(lever, FaceWeight):
        return f"with {_pulled_faces(lever)} doubled"
    more, now = (significant(lever.present + step, 3) for step in (1, 0))
    return f"with one 7 in {more} throws in place of {now}"


def turns_at(turns: Turns) -> str:
    """0.675 and 3.33."""
    return listed(significant(at, TURN_DIGITS) for at in turns.at)


def _turns(turns: Turns, lever: Lever, searched_to: int) -> str:
    is_weight, count = isinstance(lever, FaceWeight), len(turns.at)
    if not turns.last_lead:
        return f"The game is exactly even at every {'weight' if is_weight else 'rate'}."
    last, other = SIDES[turns.last_lead], SIDES[-turns.last_lead]
    if not count:
        tried = f"weight up to {searched_to:,}" if is_weight else f"rate up to 1 in {searched_to:,}"
        return f"No {tried} turns the game: the {other} is never ahead."
    values = f"**{turns_at(turns)}**"
    weights = f"a weight of {values}" if count == 1 else f"weights of {values}"
    if isinstance(lever, FaceWeight) and not lever.is_level:
        weights += " for the heaviest, with the rest in proportion"
    where = weights if is_weight else f"{values} throws for each 7"
    if count == 1:
        return f"The game turns at {where}: above that, the {last} is ahead."
    if count == 2:
        return f"The game turns twice, at {where}: between them, the {other} is ahead."
    return f"The game turns {count} times, at {where}: above the last, the {last} is ahead."


def noticed_after(dice: Dice) -> str:
    """The throws that it takes to notice these dice."""
    throws = throws_to_notice(dice)
    if throws is None:
        return "Never"
    return f"{throws} throws or fewer" if throws == SIZES[0] else f"About {rough(throws)} throws"
