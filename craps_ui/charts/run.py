"""Measured shares beside their exact values, such as those of the totals."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

import altair as alt
import streamlit as st

from craps_core.estimates import Estimate, proportion
from craps_core.simulation.run import Run
from craps_core.solver import Solution
from craps_ui.charts import base
from craps_ui.charts.base import EXACT, SIMULATED, coloured, layer, percent_tip


@base.spec
def _shares(x_title: str, y_title: str, measured: str, known: str) -> object:
    def share(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title=y_title, axis=base.PERCENT_AXIS)

    shared = {
        "x": base.categories(x_title),
        "tooltip": [
            alt.Tooltip("label:N", title=x_title),
            percent_tip("value", measured),
            percent_tip("low", "Likely from"),
            percent_tip("high", "Likely to"),
            percent_tip("exact", known),
        ],
    }
    bars = (
        layer().mark_bar(opacity=0.55).encode(share("value"), coloured(measured, measured, known))
    )
    ranges = layer().mark_rule(color=base.BLUE, strokeWidth=2).encode(share("low"), y2="high:Q")
    exact = base.exact_marks().encode(share("exact"), coloured(known, measured, known))
    return base.layered(bars, ranges, exact).encode(**shared)


def shares(
    labels: Iterable[object],
    measured: Sequence[Estimate | None],
    exact: Iterable[Fraction],
    titles: tuple[str, str, str, str],
    alt_text: str,
) -> None:
    """Measured shares with their ranges. `titles` names the two axes and the two series."""
    points = [
        {"label": str(label), **base.estimate_fields(estimate), "exact": float(chance)}
        for label, estimate, chance in zip(labels, measured, exact, strict=True)
    ]
    base.draw(_shares(*titles), points, alt_text)


def totals(run: Run, exact: Solution) -> None:
    """The chance of each total, and its share of the first throws."""
    chances = exact.dice.total_chances
    seen = [proportion(sum(results), run.games) for results in run.by_first_throw.values()]
    titles = ("Total of the two dice", "Share of first throws", SIMULATED, EXACT)
    shares(chances, seen, chances.values(), titles, "How often each total comes up.")
    st.caption("Each thin line is a likely range. About 1 in 20 misses its diamond by luck.")
