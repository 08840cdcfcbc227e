"""The dot plot of a class's results."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import altair as alt

from craps_core.classroom.pooling import Checked
from craps_core.estimates import standard_error
from craps_core.result_check import usual_wins
from craps_ui.charts import base
from craps_ui.charts.base import count_tip, layer, percent_tip

RESULT, FLAGGED, EXACT = "Result", "Flagged", "Exact"
MOST_NAMED = 45
ROW_HEIGHT = 18
# A broken program's 0% would squeeze all other dots into a line, so the scale stops here.
FARTHEST_ERRORS = 8

_usual_wins = lru_cache(1_024)(usual_wins)


@base.spec
def _dots(named: bool) -> object:
    axis = alt.Axis(labelExpr=base.PERCENT_LABEL, tickCount=5, labelOverlap="greedy")
    x = alt.X("low:Q", title="Win rate", scale={"zero": False, "padding": 12}, axis=axis)
    # A row's label starts with its place, which keeps equal names apart and in order.
    names = alt.Axis(
        labels=named,
        labelExpr="slice(datum.value, 4)",
        labelLimit=110,
        labelOverlap=False,
        labelFlush=False,
    )
    title = "Student" if named else "Students, from fewest games to most"
    y = alt.Y("row:O", title=title, axis=names, scale={"padding": 0})
    colours = alt.Scale(domain=[RESULT, FLAGGED, EXACT], range=[base.BLUE, base.PINK, base.ORANGE])
    shapes = alt.Scale(
        domain=["dot", "flag", "below", "above"],
        range=["circle", "square", "triangle-left", "triangle-right"],
    )
    band = layer().mark_rect(color=base.ORANGE, opacity=0.16).encode(x, y, x2="high:Q")
    exact = layer().mark_rule(color=base.ORANGE, strokeWidth=2, strokeDash=[6, 4])
    dots = layer().mark_point(filled=True, opacity=1, size=70 if named else 22)
    return (
        band
        + exact.encode(x="mean(exact):Q")
        + dots.encode(
            y,
            alt.Color("series:N", scale=colours, legend=base.LEGEND),
            alt.Shape("shape:N", scale=shapes, legend=None),
            x="shown:Q",
            tooltip=[
                alt.Tooltip("name:N", title="Student"),
                count_tip("games", "Games"),
                percent_tip("rate", "Win rate", 6),
                percent_tip("low", "Band from", 6),
                percent_tip("high", "Band to", 6),
            ],
        )
    )


def class_dots(rows: Sequence[tuple[str, Checked]], win: Fraction) -> bool:
    """A dot for each named result, in the band for its games. True if some are off the scale."""
    fewest_games = min(each.result.claim.games for _, each in rows)
    reach = FARTHEST_ERRORS * standard_error(win, fewest_games) or 1
    named = len(rows) <= MOST_NAMED
    if not named:  # Then the bands line up as a funnel.
        rows = sorted(rows, key=lambda row: row[1].result.claim.games)
    points = []
    for place, (name, each) in enumerate(rows):
        games, rate = each.result.claim.games, float(each.result.claim.rate)
        fewest, most = _usual_wins(games, win)
        shown = min(max(rate, float(win) - reach), float(win) + reach)
        on_scale = "flag" if each.flagged else "dot"
        points.append(
            {
                "row": f"{place:04}{name}",
                "name": name,
                "games": float(games),
                "rate": rate,
                "shown": shown,
                "low": fewest / games,
                "high": most / games,
                "exact": float(win),
                "series": FLAGGED if each.flagged else RESULT,
                "shape": "below" if rate < shown else "above" if rate > shown else on_scale,
            }
        )
    height = 120 + ROW_HEIGHT * len(rows) if named else 460
    base.draw(_dots(named), points, "Each student's win rate against the exact chance.", height)
    return any(point["shown"] != point["rate"] for point in points)
