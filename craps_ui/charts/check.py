"""The pictures of /check: a class's results, and its guesses."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import altair as alt

from craps_core.classroom.pooling import Checked
from craps_core.estimates import standard_error
from craps_core.inference.result_check import usual_wins
from craps_ui.charts import base
from craps_ui.charts.base import EXACT, count_tip, layer, percent_tip

MOST_NAMED = 45
MOST_FLAGS_NAMED = 3
# A broken program's 0% would squeeze all other dots into a line, so the scale stops here.
FARTHEST_ERRORS = 8
GUESS_STACKS = 40
LABEL: dict[str, Any] = {"fontSize": 12, "fontWeight": 600, "aria": False}

_usual_wins = lru_cache(1_024)(usual_wins)


def _inwards(field: str, text: str = "name") -> alt.ExprRef:
    """An alignment that keeps a label inside the chart."""
    at, half = f"scale('x', datum.{field})", f"min(3 * length(datum.{text}), width / 3)"
    return alt.ExprRef(f"{at} < {half} ? 'left' : {at} > width - {half} ? 'right' : 'center'")


@base.spec
def _dots(named: bool) -> object:
    # A row's label starts with its place, which keeps equal names apart and in order.
    names = alt.Axis(
        labels=named,
        labelExpr="width / length(domain('x')) < 16 ? '' : slice(datum.value, 4)",
        labelAngle=-45,
        labelLimit=70,
        labelOverlap=False,
        ticks=False,
    )
    title = "Students" if named else "Students, from fewest games to most"
    x = alt.X("row:O", title=title, axis=names, scale={"padding": 0})
    y = alt.Y("low:Q", title="Win rate", scale={"zero": False, "nice": False, "padding": 16})
    shapes = alt.Scale(
        domain=["dot", "flag", "below", "above"],
        range=["circle", "square", "triangle-down", "triangle-up"],
    )
    band = layer().mark_rect(color=base.ORANGE, opacity=0.13, aria=False)
    exact = layer().encode(y="mean(exact):Q")
    dots = layer().encode(x, alt.Color("colour:N", scale=None), y="shown:Q")
    tips = [
        alt.Tooltip("name:N", title="Student"),
        count_tip("games", "Games"),
        percent_tip("rate", "Win rate", 6),
        percent_tip("low", "Band from", 6),
        percent_tip("high", "Band to", 6),
    ]
    return base.layered(
        band.encode(x, y.axis(base.PERCENT_AXIS), y2="high:Q"),
        exact.mark_rule(color=base.ORANGE, strokeWidth=2, strokeDash=[6, 4]),
        exact.mark_text(text=EXACT, color=base.ORANGE, x="width", dx=4, align="left", **LABEL),
        dots.mark_point(filled=True, opacity=1, size=70 if named else 22).encode(
            alt.Shape("shape:N", scale=shapes, legend=None), tooltip=tips
        ),
        dots.transform_filter("datum.label")
        .mark_text(dy=-12, limit=110, align=_inwards("row", "label"), **LABEL)
        .encode(text="label:N"),
    )


def class_dots(rows: Sequence[tuple[str, Checked]], win: Fraction) -> bool:
    """A dot for each named result, in the band for its games. True if some are off the scale."""
    fewest_games = min(each.result.claim.games for _, each in rows)
    reach = FARTHEST_ERRORS * standard_error(win, fewest_games) or 1
    named = len(rows) <= MOST_NAMED
    if not named:  # Then the bands line up as a funnel.
        rows = sorted(rows, key=lambda row: row[1].result.claim.games)
    names_flags = sum(each.flagged for _, each in rows) <= MOST_FLAGS_NAMED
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
                "label": name * (each.flagged and names_flags),
                "games": float(games),
                "rate": rate,
                "shown": shown,
                "low": fewest / games,
                "high": most / games,
                "exact": float(win),
                "colour": base.PINK if each.flagged else base.BLUE,
                "shape": "below" if rate < shown else "above" if rate > shown else on_scale,
            }
        )
    base.draw(_dots(named), points, "Each student's win rate against the exact chance.")
    return any(point["shown"] != point["rate"] for point in points)


@base.spec
def _guesses() -> object:
    axis = alt.Axis(labelExpr=base.PERCENT_LABEL, tickCount=5, grid=False)
    x = alt.X("guess:Q", title="Guess", scale={"zero": True, "nice": True}, axis=axis)
    y = alt.Y("level:Q", axis=None, scale={"domain": [0, 1]})
    exact = base.part("exact").encode(x, y, color=alt.value(base.ORANGE))
    tips = [alt.Tooltip("name:N", title="Student"), percent_tip("guess", "Guess", 6)]
    return base.layered(
        exact.mark_rule(strokeWidth=2, strokeDash=[6, 4]).encode(y2=alt.datum(0)),
        exact.mark_text(text=EXACT, dy=-8, align=_inwards("guess"), **LABEL),
        base.part("dot")
        .mark_circle(size=70, opacity=0.85, color=base.BLUE)
        .encode(x, y, tooltip=tips),
    )


def guess_dots(guesses: Sequence[tuple[str, Fraction]], exact: Fraction) -> None:
    """A dot for each named guess, with near ones stacked, beside the exact answer."""
    step = max(exact, *(guess for _, guess in guesses)) / GUESS_STACKS or 1
    stacks: Counter[int] = Counter()
    levels = []
    for _, guess in guesses:
        stacks[round(guess / step)] += 1
        levels.append(stacks[round(guess / step)] - 0.5)
    top = 1.2 * max(8, *levels)
    points: list[base.Point] = [
        {"part": "exact", "name": EXACT, "guess": float(exact), "level": 0.9}
    ]
    points += [
        {"part": "dot", "name": name, "guess": float(guess), "level": level / top}
        for (name, guess), level in zip(guesses, levels, strict=True)
    ]
    base.draw(_guesses(), points, "The class's guesses beside the exact answer.", 180)
