"""Charts of rare lengths: the chance of so many throws or more, and the shooter's hand."""

from collections.abc import Sequence

import altair as alt

from craps_core.simulation.run import Run
from craps_core.solver import Solution
from craps_ui.charts import base
from craps_ui.charts.base import EXACT, SIMULATED, coloured, layer, percent_tip
from craps_ui.charts.lengths import SMALLEST_SHOWN
from craps_ui.text.formats import length_label

DENSE_MARKS = 45


def _share(field: str, title: str, log: bool) -> alt.Y:
    if log:
        scale = alt.Scale(type="log", domain={"unionWith": [0.1, 1]})
        return alt.Y(f"{field}:Q", title=f"{title} (log)", scale=scale, axis=base.LOG_PERCENT_AXIS)
    return alt.Y(f"{field}:Q", title=title, axis=base.PERCENT_AXIS)


def _drawable(share: float, log: bool) -> float | None:
    """A log scale has no place for 0."""
    return None if log and share < SMALLEST_SHOWN else share


@base.spec
def _tail(log: bool) -> object:
    series = (SIMULATED, EXACT)
    title = "Games this long or longer"
    exact = layer().mark_line(strokeDash=[6, 4])
    dots = layer().mark_circle(size=35, opacity=1)
    return (
        exact.encode(_share("exact", title, log), coloured(EXACT, *series))
        + dots.encode(_share("simulated", title, log), coloured(SIMULATED, *series))
    ).encode(
        x=alt.X("throws:Q", title="Throws", scale={"nice": False}, axis={"tickMinStep": 1}),
        tooltip=[
            base.count_tip("throws", "Throws or more"),
            percent_tip("simulated", SIMULATED),
            percent_tip("exact", EXACT),
        ],
    )


def tail_curve(run: Run, exact: Solution, bins: int, log: bool) -> None:
    """The chance of each number of throws or more."""
    simulated, known = (
        shares.sum(axis=1)[::-1].cumsum()[::-1].tolist()
        for shares in (run.length_counts(bins) / run.games, exact.length_chances(bins))
    )
    points = [
        {"throws": throws, "simulated": _drawable(share, log), "exact": _drawable(chance, log)}
        for throws, (share, chance) in enumerate(zip(simulated, known, strict=True), start=1)
    ]
    base.draw(_tail(log), points, "The chance of this many throws or more.")


@base.spec
def _hand(log: bool) -> object:
    x = base.categories("Throws in a hand")
    marks = base.exact_marks(DENSE_MARKS).encode(
        x,
        _share("exact", "Exact share of hands", log),
        color=alt.value(base.ORANGE),
        tooltip=[alt.Tooltip("label:N", title="Throws"), percent_tip("exact", EXACT)],
    )
    shade = layer().mark_rect(color=base.GREY, opacity=0.15, tooltip=False, aria=False)
    return marks + shade.transform_filter("datum.highlighted").encode(x=x)


def hand(chances: Sequence[float], tail: int, log: bool) -> None:
    """The exact chance of each length of hand."""
    points = [
        {
            "label": length_label(throws, len(chances)),
            "exact": _drawable(chance, log),
            "highlighted": throws >= tail,
        }
        for throws, chance in enumerate(chances[1:], start=2)  # No hand ends on its first throw.
    ]
    base.draw(_hand(log), points, "The exact chance of each length of a shooter's hand.")
