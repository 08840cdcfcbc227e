"""The sum that gives the exact win chance, as a student would write it out."""

from fractions import Fraction
from math import lcm

from craps_core.rules import Outcome
from craps_core.solver import Solution
from craps_ui.shell.layout import caption, words
from craps_ui.shell.state import current_link
from craps_ui.shell.tables import Cell, Row, table
from craps_ui.text.formats import LONGEST_DENOMINATOR, percent, short_fraction
from craps_ui.text.words import settings_in_words

SHARE = "Chance × then wins"


def win_sum(exact: Solution) -> None:
    """A row for each first throw that these dice can make, and their sum."""
    chances = exact.dice.total_chances
    ways = lcm(*(chance.denominator for chance in chances.values()))
    points = {point.total: point for point in exact.points}

    def out_of(part: Fraction, whole: Fraction) -> Cell:
        # Left unreduced, as 3/36 and 3/9, so that the ways to throw each total can be seen.
        counts = f"{part * ways}/{whole * ways}"
        text = counts if ways <= LONGEST_DENOMINATOR else percent(part / whole)
        return Cell(text, {"": float(part / whole)})

    rows: list[Row] = []
    for total, share in exact.win_by_first_throw.items():
        if not chances[total]:
            continue
        if point := points.get(total):
            meaning, wins = "point", out_of(point.made, point.ends)
        else:
            won = exact.rules.outcome(total) is Outcome.WON
            meaning, wins = "wins" if won else "loses", _written(Fraction(won))
        row = {"Chance": out_of(chances[total], Fraction(1)), "Then wins": wins}
        rows.append({"First throw": f"{total} ({meaning})", **row, SHARE: _written(share)})
    rows.append({"First throw": "Sum", "Chance": "", "Then wins": "", SHARE: _written(exact.win)})

    explanation = "Multiply each first throw's chance by the chance of winning after it, and add."
    if points:
        explanation += (
            " Once a point is set, only a throw that ends the game matters. So the chance of "
            "winning then is the point's chance divided by the chance of the point or a loser."
        )
    words(explanation)
    settings = settings_in_words(current_link().settings, ("dice", "rules"))
    table(
        "win-sum",
        rows,
        "The chance of winning after each first throw, and their sum",
        settings=settings,
    )
    words(f"The exact win chance is **{_written(exact.win).text}**.")
    if 0 < exact.win < 1:
        caption("Percentages are rounded here. The sum is worked out in exact fractions.")


def _written(chance: Fraction) -> Cell:
    fraction = short_fraction(chance)
    text = f"{fraction} = {percent(chance)}" if fraction else percent(chance)
    return Cell(text, {"": float(chance)})
