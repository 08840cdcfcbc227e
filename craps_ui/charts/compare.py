"""Charts that set loaded dice against fair ones."""

from collections.abc import Mapping
from fractions import Fraction

import altair as alt

from craps_core.simulation.run import Run
from craps_core.solver import Solution
from craps_ui.charts import base
from craps_ui.charts.base import EXACT, FAIR, LOADED, SIMULATED, layer, percent_tip
from craps_ui.text.formats import length_label

LENGTH_BINS = 12

Pair = Mapping[str, tuple[Run, Solution]]


@base.spec
def _paired(x_title: str, y_title: str) -> object:
    def share(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title=y_title, axis=base.PERCENT_AXIS)

    colour = alt.Color("dice:N", scale=base.palette(FAIR, LOADED, EXACT), legend=base.LEGEND)
    # Fair bars are pale and always on the left, so colour is not all that tells them apart.
    pale = alt.when(alt.datum.dice == FAIR).then(alt.value(0.55)).otherwise(alt.value(1))
    bars = layer().mark_bar().encode(share("simulated"), colour, opacity=pale)
    exact = base.exact_marks().encode(share("exact"), color=alt.value(base.ORANGE))
    return (bars + exact).encode(
        x=base.categories(x_title),
        xOffset=alt.XOffset("dice:N", sort=[FAIR, LOADED]),
        tooltip=[
            alt.Tooltip("dice:N", title="Dice"),
            alt.Tooltip("label:N", title=x_title),
            percent_tip("simulated", SIMULATED),
            percent_tip("exact", EXACT),
        ],
    )


def _point(dice: str, label: object, count: int, run: Run, chance: float | Fraction) -> base.Point:
    share = count / run.games
    return {"dice": dice, "label": str(label), "simulated": share, "exact": float(chance)}


def totals(pair: Pair) -> None:
    """The share of each first total."""
    points = [
        _point(dice, total, sum(results), run, exact.dice.total_chances[total])
        for dice, (run, exact) in pair.items()
        for total, results in run.by_first_throw.items()
    ]
    chart = _paired("Total of the two dice", "Share of first throws")
    base.draw(
        chart,
        points,
        "How often each total comes up with fair and with loaded dice.",
        title="Totals, fair and loaded dice",
    )


def lengths(pair: Pair) -> None:
    """The share of games of each length."""
    points = []
    for dice, (run, exact) in pair.items():
        counts = run.length_counts(LENGTH_BINS).sum(axis=1).tolist()
        for index, chance in enumerate(exact.length_chances(LENGTH_BINS).sum(axis=1)):
            label = length_label(index + 1, LENGTH_BINS)
            points.append(_point(dice, label, counts[index], run, chance))
    chart = _paired("Throws in a game", "Share of games")
    base.draw(
        chart,
        points,
        "How long games last with fair and with loaded dice.",
        title="Game lengths, fair and loaded dice",
    )


def ways_to_win(pair: Pair) -> None:
    """First-throw wins against points made."""
    points = []
    for dice, (run, exact) in pair.items():
        at_once = run.lengths[0].won
        points.append(_point(dice, "On the first throw", at_once, run, exact.first_throw_win))
        points.append(_point(dice, "By making the point", run.wins - at_once, run, exact.point_win))
    chart = _paired("Way of winning", "Share of games")
    base.draw(
        chart,
        points,
        "Wins on the first throw and by making the point, for both dice.",
        title="Ways to win, fair and loaded dice",
    )
