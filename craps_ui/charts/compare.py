"""Charts that set loaded dice against fair ones."""

from collections.abc import Mapping
from fractions import Fraction

import altair as alt

from craps_core.simulation.run import Run
from craps_ui.charts import base
from craps_ui.charts.base import EXACT, FAIR, SIMULATED, layer, percent_tip
from craps_ui.runtime.results import Played
from craps_ui.text.formats import length_label

LENGTH_BINS = 12

Pair = Mapping[str, Played]


@base.spec
def _paired(x_title: str, y_title: str, *series: str) -> object:
    def share(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title=y_title, axis=base.PERCENT_AXIS)

    colour = alt.Color("dice:N", scale=base.palette(*series, EXACT), legend=base.LEGEND)
    # Fair bars are pale and always on the left, so colour is not all that tells them apart.
    pale = alt.when(alt.datum.dice == FAIR).then(alt.value(0.55)).otherwise(alt.value(1))
    bars = layer().mark_bar().encode(share("simulated"), colour, opacity=pale)
    exact = base.exact_marks().encode(share("exact"), color=alt.value(base.ORANGE))
    return base.layered(bars, exact).encode(
        x=base.categories(x_title),
        xOffset=alt.XOffset("dice:N", sort=list(series)),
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
        for dice, (run, exact, _) in pair.items()
        for total, results in run.by_first_throw.items()
    ]
    chart = _paired("Total of the two dice", "Share of first throws", *pair)
    base.draw(
        chart,
        points,
        "How often each total comes up in both runs.",
    )


def lengths(pair: Pair) -> None:
    """The share of games of each length."""
    points = []
    for dice, (run, exact, _) in pair.items():
        counts = run.length_counts(LENGTH_BINS).sum(axis=1).tolist()
        for index, chance in enumerate(exact.length_chances(LENGTH_BINS).sum(axis=1)):
            label = length_label(index + 1, LENGTH_BINS)
            points.append(_point(dice, label, counts[index], run, chance))
    chart = _paired("Throws in a game", "Share of games", *pair)
    base.draw(
        chart,
        points,
        "How long games last in both runs.",
    )
