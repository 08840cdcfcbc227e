"""Labels at the ends of lines. Only the browser knows the room, so it moves them apart."""

from typing import Any

import altair as alt

from craps_ui.charts import base

POINTER = 13  # Pixels from a line's end to its label.
GAP, TIGHTEST_GAP = 15, 11


def at_line_ends(ends: Any, x: str, y: str, text: str, *, wall: float | None = None) -> Any:
    """A label for each point of the layer `ends`, with a pointer from its line's end to it.

    `x` and `y` name the fields of that end, `text` is an expression, and the field `colour` is the
    line's. No label crosses the level `wall`. The chart's scales need domains of their own, and
    its x range must leave room on the right.
    """
    level = "height" if wall is None else f"scale('y', {wall})"
    is_below = "false" if wall is None else f"datum.{y} < {wall}"
    downwards: dict[str, Any] = {"sort": [{"field": "end_y"}], "groupby": ["is_below"]}
    placed = (
        ends.transform_calculate(
            end_x=f"scale('x', datum.{x})", end_y=f"scale('y', datum.{y})", is_below=is_below
        )
        .transform_window(nth="row_number()", labels="count()", frame=[None, None], **downwards)
        .transform_calculate(
            roof=f"datum.is_below ? {level} + {GAP / 2} : 0",
            floor=f"datum.is_below ? height : {level} - {0 if wall is None else GAP / 2}",
            gap=f"clamp((datum.floor - datum.roof) / datum.labels, {TIGHTEST_GAP}, {GAP})",
            lowest="datum.floor - datum.gap * (datum.labels - 1)",
            # Without the gaps, the places need only be in order.
            wanted="datum.end_y - datum.gap * (datum.nth - 1)",
        )
        .transform_window(pushed_down="max(wanted)", frame=[None, 0], ignorePeers=True, **downwards)
        .transform_window(pushed_up="min(wanted)", frame=[0, None], ignorePeers=True, **downwards)
        .transform_calculate(
            middle="(datum.pushed_down + datum.pushed_up) / 2",
            # Too many labels spill over the chart's edge, and not over the wall.
            place="datum.gap * (datum.nth - 1) + (datum.is_below"
            " ? max(min(datum.middle, datum.lowest), datum.roof)"
            " : min(max(datum.middle, datum.roof), datum.lowest))",
        )
    )
    look: dict[str, Any] = {"color": alt.ExprRef("datum.colour"), "aria": False, "tooltip": False}
    beside = f"datum.end_x + {POINTER}"
    ways = base.in_pixels(x="datum.end_x", y="datum.end_y", x2=f"{beside} - 2", y2="datum.place")
    pointers = base.layer().mark_rule(strokeWidth=0.8, **look).encode(**ways)
    labels = base.layer().mark_text(
        text=alt.ExprRef(text),
        x=alt.ExprRef(beside),
        y=alt.ExprRef("datum.place"),
        limit=alt.ExprRef(f"width - ({beside})"),
        align="left",
        fontSize=12,
        fontWeight=600,
        **look,
    )
    return base.group(
        pointers.properties(name="pointers"),
        labels.properties(name="labels"),
        transform=placed.transform,
    )
