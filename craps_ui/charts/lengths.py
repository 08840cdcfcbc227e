"""Charts of how long games and hands last."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from craps_core.simulation.run import Run
from craps_core.solver import Solution
from craps_ui.charts import base
from craps_ui.charts.base import EXACT, LOST, SIMULATED, WON, coloured, layer, percent_tip
from craps_ui.text.formats import length_label

SMALLEST_SHOWN = 1e-15
DENSE_MARKS = 50


def _share(field: str, title: str, log: bool) -> alt.Y:
    if log:
        scale = alt.Scale(type="log", domain={"unionWith": [0.1, 1]})
        return alt.Y(f"{field}:Q", title=f"{title} (log)", scale=scale, axis=base.LOG_PERCENT_AXIS)
    return alt.Y(f"{field}:Q", title=title, axis=base.PERCENT_AXIS)


def _drawable(share: float, log: bool) -> float | None:
    """A log scale has no place for 0."""
    return None if log and share < SMALLEST_SHOWN else share


def _highlight(*bands: str) -> alt.Chart:
    shade: alt.Chart = layer().mark_rect(color=base.GREY, opacity=0.15, tooltip=False, aria=False)
    return shade.transform_filter("datum.highlighted").transform_aggregate(
        groupby=["label", *bands], n="count()"
    )


@base.spec
def _histogram(log: bool, known: str) -> object:
    x = base.categories("Throws in a game")
    colour = alt.Color("outcome:N", scale=base.palette(WON, LOST, known), legend=base.LEGEND)
    bars = layer().mark_bar().encode(_share("top", "Share of games", log), colour, y2="bottom:Q")
    exact = base.exact_marks(DENSE_MARKS).encode(
        _share("mark", "Share of games", log), color=alt.value(base.ORANGE)
    )
    tips = [
        alt.Tooltip("label:N", title="Throws"),
        alt.Tooltip("outcome:N", title="Outcome"),
        base.count_tip("games", "Games"),
        percent_tip("share", "Share of games"),
        percent_tip("exact", known),
    ]
    # Stacked bars mislead on a log scale, so there they stand side by side.
    offset: dict[str, Any] = {"xOffset": alt.XOffset("outcome:N", sort=[WON, LOST])} if log else {}
    marks = (bars + exact).encode(x=x, tooltip=tips, **offset)
    return marks + (_highlight("outcome") if log else _highlight()).encode(x=x, **offset)


def histogram(
    counts: ArrayLike, chances: ArrayLike, tail: int | None, log: bool = False, known: str = EXACT
) -> None:
    """Games won and lost by length, with the lengths from `tail` on highlighted."""
    games, exact = np.asarray(counts, dtype=float), np.asarray(chances)
    shares = games / games.sum()
    both = np.concatenate([shares, exact])
    floor = 10 ** np.ceil(np.log10(both[both >= SMALLEST_SHOWN].min()) - 1.1)
    tops, marks = (shares, exact) if log else (shares.cumsum(axis=1), exact.cumsum(axis=1))
    rows = np.dstack([games, shares, exact, tops, marks]).tolist()
    points = [
        {
            "label": length_label(throws, len(rows)),
            "outcome": outcome,
            "games": count,
            "share": share,
            "exact": chance,
            "bottom": floor if log else top - share,
            "top": max(top, floor) if log else top,
            "mark": _drawable(mark, log) if log or outcome == LOST else None,
            "highlighted": tail is not None and throws >= tail,
        }
        for throws, row in enumerate(rows, start=1)
        for outcome, (count, share, chance, top, mark) in zip((WON, LOST), row, strict=True)
    ]
    base.draw(_histogram(log, known), points, "Games won and lost on each throw.", height=360)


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
    return marks + _highlight().encode(x=x)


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
