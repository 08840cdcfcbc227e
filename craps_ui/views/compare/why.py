"""Why the loaded dice win more or less often: three exact steps, and the totals behind them."""

from fractions import Fraction
from typing import NamedTuple

from craps_core.loading.shift import Shift, ShiftStep
from craps_core.solver import Solution
from craps_core.wording import either, listed
from craps_ui.charts import why as chart
from craps_ui.charts.base import FAIR, LOADED
from craps_ui.shell.layout import caption, fold, heading, words
from craps_ui.shell.state import current_link
from craps_ui.shell.tables import Cell, Row, exactly, missing, table
from craps_ui.text.formats import percent, percents_apart
from craps_ui.text.words import settings_in_words

MOST_TOTALS_IN_A_NOTE = 4
STEPS_ARE_SMALLER = (
    "An arrow is what a change does to the win chance, which can be less than the change itself: "
    "a first throw that settles the game only takes the place of a point."
)


class Wording(NamedTuple):
    """What to say when a step's own chance rises, falls or stays."""

    rises: str
    falls: str
    stays: str

    def of(self, step: ShiftStep) -> str:
        """The one that is true of this step."""
        if step.fair is None or step.loaded is None:
            return "No point is ever set"
        if step.fair == step.loaded:
            return self.stays
        return self.rises if step.loaded > step.fair else self.falls


WORDINGS = (
    Wording("More first throws win", "Fewer first throws win", "As many first throws win"),
    Wording("More first throws lose", "Fewer first throws lose", "As many first throws lose"),
    Wording("Points are easier to make", "Points are harder to make", "Points are made as often"),
)


def section(fair: Solution, loaded: Solution) -> None:
    """The reason in words, and the steps from the one chance to the other."""
    how = "more" if loaded.win > fair.win else "less" if loaded.win < fair.win else "just as"
    heading(f"Why the loaded dice win {how} often")
    shift, rules = Shift.between(fair, loaded), fair.rules
    words(reason(shift, fair, loaded))
    losers = _few(rules.point_loses)
    about = (_few(rules.first_wins), _few(rules.first_loses), losers and f"made before {losers}")
    arrows = [
        chart.Arrow(wording.of(step), _note(totals, step), step.change)
        for wording, totals, step in zip(WORDINGS, about, shift, strict=True)
    ]
    chart.steps(fair.win, arrows)
    if fair.points:
        caption(STEPS_ARE_SMALLER)
        fold("point_by_point", "Point by point", lambda: _by_point(fair, loaded))


def reason(shift: Shift, fair: Solution, loaded: Solution) -> str:
    """A sentence for each step that prevails, largest first, and one for the others."""
    gap = loaded.win - fair.win
    prevailing: list[str] = []
    outweighed: list[str] = []
    for step, wording in sorted(zip(shift, WORDINGS, strict=True), key=lambda s: -abs(s[0].change)):
        if step.change:
            clause = f"{wording.of(step)}, {_because(step, fair, loaded)}"
            (outweighed if step.change * gap < 0 else prevailing).append(clause)
    if not prevailing:
        return "With these rules, none of the three steps below moves the chance."
    if outweighed:
        lesser = "; and ".join(outweighed).lower()
        prevailing.append(f"That outweighs what {'hurts' if gap > 0 else 'helps'}: {lesser}")
    return f"{'. '.join(prevailing)}." + " These changes cancel exactly." * (gap == 0)


def _because(step: ShiftStep, fair: Solution, loaded: Solution) -> str:
    before, after, named = fair.dice.total_chances, loaded.dice.total_chances, step.main_causes
    groups = {
        "more": [total for total in named if after[total] > before[total]],
        "less": [total for total in named if after[total] < before[total]],
    }
    parts = (
        f"{listed(totals)} come{'s' * (len(totals) == 1)} up {how} often"
        for how, totals in groups.items()
        if totals
    )
    return f"{'mainly ' * (len(named) < len(step.causes))}because {' while '.join(parts)}"


def _few(totals: frozenset[int]) -> str:
    return either(totals) if len(totals) <= MOST_TOTALS_IN_A_NOTE else ""


def _note(totals: str, step: ShiftStep) -> str:
    """The step's own chance with both dice: "7 or 11: 22.2% → 25.0%"."""
    if step.fair is None or step.loaded is None:
        return ""
    written = percent(step.fair, 1), percent(step.loaded, 1)
    if step.fair != step.loaded and written[0] == written[1]:
        written = percents_apart(step.fair, step.loaded) or written
    return f"{totals}: " * bool(totals) + " → ".join(written)


def _by_point(fair: Solution, loaded: Solution) -> None:
    """How often each point is set, and then made, with both dice."""

    def cells(dice: str, set_at_all: Fraction, made: Fraction | None) -> dict[str, Cell]:
        then = missing("never set") if made is None else exactly(made)
        return {f"{dice}: set": exactly(set_at_all), f"{dice}: then made": then}

    rows: dict[int | str, dict[str, Cell | str | int]] = {}
    for dice, exact in ((FAIR, fair), (LOADED, loaded)):
        chances = exact.dice.total_chances
        for total in exact.rules.point_totals:
            win = exact.win_from(total) if chances[total] else None
            rows.setdefault(total, {"Point": total}).update(cells(dice, chances[total], win))
        any_point = cells(dice, exact.at_least(2), exact.points_made)
        rows.setdefault("Any", {"Point": "Any"}).update(any_point)
    words("The exact chance that the first throw sets each point, and that it is then made.")
    shown: list[Row] = list(rows.values())
    settings = settings_in_words(current_link().settings, ("dice", "rules"))
    table("points", shown, "Each point with fair and with loaded dice", settings=settings)
