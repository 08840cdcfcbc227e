"""The steps from the fair dice's win chance to the loaded dice's."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor
from typing import Any, NamedTuple

import altair as alt

from craps_ui.charts import base
from craps_ui.charts.base import FAIR, LOADED, LOST, WON, layer
from craps_ui.text.formats import percent, percentage_points, percents_apart

ROWS, HEIGHT = 5, 320
# The axis ends on a multiple of this, so that a drag moves the arrows more often than the scale.
AXIS_STEP = Fraction(2, 100)
TEXT = 12
# A phone has no room beside the arrows, so there each one lies under its words.
NARROW = "width < 560"
LEFT = f"({NARROW} ? 0 : {18 * TEXT})"
ROW = f"height / {ROWS}"
HEAD = 10  # The length of an arrow's head, in pixels.


class Arrow(NamedTuple):
    """One step: what changes, by how much, and what that adds to the win chance."""

    title: str
    note: str
    change: Fraction


@base.spec
def _steps() -> object:
    def chance(field: str) -> alt.X:
        domain, pixels = alt.ExprRef("[first, last]"), [alt.ExprRef(LEFT), alt.ExprRef("width - 2")]
        scale = alt.Scale(domain=domain, range=pixels, nice=False, zero=False)
        axis = alt.Axis(
            labelExpr=base.PERCENT_LABEL,
            tickCount=5,
            grid=True,
            gridColor=base.GREY,
            gridOpacity=alt.ExprRef("datum.value == 0.5 ? 0.8 : 0.18"),  # An even game.
            labelFlush=True,
        )
        title = "Exact win chance, with the steps in percentage points"
        return alt.X(f"{field}:Q", title=title, scale=scale, axis=axis)

    def level(narrow: float | str, wide: float | str, row: str = "datum.row") -> alt.ExprRef:
        return alt.ExprRef(f"({row} + ({NARROW} ? {narrow} : {wide})) * {ROW}")

    def text(field: str, **look: Any) -> Any:
        words = layer().mark_text(fontSize=TEXT, **look)
        return words.encode(text=f"{field}:N")

    y, colour = level(0.76, 0.5), alt.Color("colour:N", scale=None)
    arrows = layer().transform_filter("datum.start != null").encode(chance("end"), colour)
    ends = layer().transform_filter("datum.start == null").encode(chance("end"), colour)
    length = "abs(scale('x', datum.end) - scale('x', datum.start))"
    way, head = "(datum.end < datum.start ? -1 : 1)", f"min({HEAD}, {length})"
    # The head's tip is at the value, and the shaft stops short of it.
    shaft = arrows.mark_rule(y=y, strokeWidth=6, xOffset=alt.ExprRef(f"-{way} * {head}"))
    heads = arrows.mark_point(
        y=y,
        shape="M0,0L-2,-1.5L-2,1.5Z",
        size=alt.ExprRef(f"pow({head}, 2)"),
        angle=alt.ExprRef(f"{way} < 0 ? 180 : 0"),
        filled=True,
        opacity=1,
    )
    joins = layer().transform_filter(f"datum.row < {ROWS - 1}").encode(chance("end"))
    below = level(0.76, 0.5, "datum.row + 1")
    # A figure stands right of its mark, or left of it where the chart ends.
    right, left = (
        f"{edge}(datum.end, datum.start == null ? datum.end : datum.start)"
        for edge in ("max", "min")
    )
    fits = f"scale('x', {right}) + (length(datum.figure) * 0.62 + 1) * {TEXT} < width"
    figures = text(
        "figure",
        y=y,
        x=alt.ExprRef(f"{fits} ? scale('x', {right}) + 9 : scale('x', {left}) - 9"),
        align=alt.ExprRef(f"{fits} ? 'left' : 'right'"),
        fontWeight=600,
    )
    words: dict[str, Any] = {"x": 0, "align": "left", "color": base.INK}
    room = alt.ExprRef(f"{NARROW} ? width : {LEFT} - 8")
    return base.layered(
        joins.mark_rule(y=y, y2=below, color=base.GREY, strokeDash=[2, 2], aria=False),
        shaft.encode(x2="start:Q"),
        heads,
        ends.mark_circle(y=y, size=130, opacity=1),
        figures.encode(colour),
        text(
            "title",
            y=level("(datum.note ? 0.17 : 0.44)", "(datum.note ? 0.34 : 0.5)"),
            fontWeight=600,
            **words,
        ),
        text("note", y=level(0.44, 0.68), opacity=0.75, limit=room, **words),
        params=base.constants("first", "last"),
    )


def steps(fair: Fraction, arrows: Sequence[Arrow]) -> None:
    """The fair chance, an arrow for each step, and the loaded chance at which they arrive."""
    stops = list(accumulate((arrow.change for arrow in arrows), initial=fair))
    written = percents_apart(fair, stops[-1]) or (percent(fair), percent(stops[-1]))
    rows: list[dict[str, Any]] = [_end(FAIR, fair, written[0])]
    for arrow, start in zip(arrows, stops, strict=False):
        colour = base.COLOURS[WON if arrow.change > 0 else LOST] if arrow.change else base.GREY
        rows.append(
            {"title": arrow.title, "note": arrow.note, "figure": percentage_points(arrow.change)}
            | {"start": float(start), "end": float(start + arrow.change), "colour": colour}
        )
    rows.append(_end(LOADED, stops[-1], written[1]))
    room = max(AXIS_STEP / 4, (max(stops) - min(stops)) / 7)
    first, last = floor((min(stops) - room) / AXIS_STEP), ceil((max(stops) + room) / AXIS_STEP)
    rows[0]["first"] = max(float(first * AXIS_STEP), 0.0)
    rows[0]["last"] = min(float(last * AXIS_STEP), 1.0)
    points = [{"row": number, **row} for number, row in enumerate(rows)]
    base.draw(_steps(), points, "Three steps from the fair win chance to the loaded one.", HEIGHT)


def _end(dice: str, win: Fraction, figure: str) -> dict[str, Any]:
    words = {"title": f"{dice} dice", "note": "", "figure": figure}
    return {**words, "start": None, "end": float(win), "colour": base.COLOURS[dice]}
