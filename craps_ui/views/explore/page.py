"""Load the dice."""

from contextlib import suppress
from fractions import Fraction
from math import log

from craps_core import InputError
from craps_core.loading.levers import FaceWeight
from craps_core.loading.survey import Curve, Measure, Survey
from craps_ui.charts.explore import curves, lever_name
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shared import prediction, run_tables
from craps_ui.shared.stage import set_stage
from craps_ui.shell.downloads import download
from craps_ui.shell.layout import Stage, Tile, answer, fold, measured_tile, tiles, to_try
from craps_ui.shell.state import current_link
from craps_ui.shell.tables import Row, grid
from craps_ui.text.formats import Measurement, plain, significant
from craps_ui.views.explore import best, levers, words

# The page's question and what to try, for each kind of curve.
_LENGTHS = "Which loading makes games longer?", "Tap a curve's highest spot, and then **Wins**."
TOPICS = {
    "win": (
        "Which loading beats the house?",
        "Find a spot just above 50%, and tap it. How many **Games** show your lead?",
    ),
    "tail": _LENGTHS,
    "mean": _LENGTHS,
}
NOTICING = (
    "The throws after which the tests on “Your own dice” find signs of bias in about four logs "
    "of five (80% power), if both dice are written down."
)


def show() -> None:
    """Draw the page."""
    question, suggestion = TOPICS[current_link()[p.explore.CURVE]]
    link, stage = set_stage("explore", question)
    found = _lead_and_picture(link, stage)
    with stage.tools:
        levers.tools(link, has_curves=found is not None)
    with stage.details:
        if found:
            tiles(_run_tile(link, found.measure), *_noticing(link, found))
        best.section(link)
        to_try(suggestion)
        if found:
            fold("curves_figures", "The curves in figures", lambda: _table(link, found))


def _lead_and_picture(link: Link, stage: Stage) -> Survey | None:
    with stage.lead:
        if link[p.explore.CURVE] == "tail" and prediction.hides_tail(link):
            prediction.ask_tail()
            return None
        try:
            found = levers.surveyed(link)
        except InputError as error:
            answer(plain(str(error)))
            return None
        present = _present(link, found.measure)
        answer(words.answer_in_words(found, present))
    with stage.picture:
        curves(found, f"Exact {words.figure_name(found.measure)}", present)
    return found


def _present(link: Link, measure: Measure) -> Fraction:
    exact = results.exact(link.settings.dice, link.settings.rules)
    if measure.name == "tail":
        return results.long_game(exact, measure.tail)
    return exact.win if measure.name == "win" else exact.mean_throws


def _run_tile(link: Link, measure: Measure) -> Tile:
    run, exact = results.run_and_exact(link.settings)
    if measure.name == "win":
        label, figure = "Won", Measurement(run.win, exact.win)
    elif measure.name == "tail":
        label, figure = "Long games", run_tables.long_games(run, exact, measure.tail)
    else:
        label, figure = "Mean throws", run_tables.mean_throws(run, exact)
    # A large run has more digits than the answer gives the exact value.
    return measured_tile(f"{label} in this run", figure, with_exact=figure.decimals > 2)


def _noticing(link: Link, found: Survey) -> list[Tile]:
    """How soon the dice in force are noticed, and those at the nearest turn of the best curve."""
    dice, curve = link.settings.dice, found.highest[0]
    note = "They are fair" if dice.is_fair else "By a test of every throw"
    figures = [Tile("To spot that your dice are loaded", words.noticed_after(dice), note, NOTICING)]
    if curve.turns and curve.turns.at:
        lever = curve.lever
        at = min(curve.turns.at, key=lambda turn: abs(log(turn / (lever.present or 1))))
        where = f"{lever_name(lever)} at {significant(at, words.TURN_DIGITS)}"
        # A turn can lie at a finer weight than dice may have.
        with suppress(InputError):
            noticed = words.noticed_after(lever.dice_at(at))
            figures.append(Tile("To spot the loading at the turn", noticed, where, NOTICING))
    return figures


def _table(link: Link, found: Survey) -> None:
    measure = found.measure
    present, is_weight = _present(link, measure), isinstance(found.curves[0].lever, FaceWeight)
    pull = "if doubled" if is_weight else "with one more throw for each 7"
    title = f"{words.figure_name(measure).capitalize()} {pull}"

    def row(curve: Curve) -> Row:
        pulled = words.written(words.once_pulled(curve, measure, present), measure)
        cells = {"Varied": lever_name(curve.lever), title: pulled}
        if curve.turns:
            cells["Turns at"] = words.turns_at(curve.turns) or f"None up to {found.searched_to:,}"
        return cells

    grid([row(curve) for curve in found.curves], "Each curve in figures")
    download(
        "curves",
        "Download the curves (CSV)",
        lambda: (
            {
                "Varied": lever_name(curve.lever),
                "At": at,
                "Figure": words.figure_name(measure),
                "Exact": value,
            }
            for curve in found.curves
            for at, value in curve.points.items()
        ),
    )
