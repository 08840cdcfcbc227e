"""A figure of the game as the dice are loaded: one curve for each lever."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor, log10
from typing import Any

import altair as alt

from craps_core.loading.levers import FaceWeight, Lever
from craps_core.loading.survey import Curve, Survey
from craps_core.wording import listed
from craps_ui.charts import base
from craps_ui.charts.base import layer
from craps_ui.charts.labels import at_line_ends
from craps_ui.text.formats import significant

# None of these has a meaning on another page. A lone curve has the colour of exact values.
FACE_COLOURS = ("#e0524a", "#b8860b", "#5f9e2f", "#1a9fc4", "#5a6fe8", "#b5708f")
FACE_DASHES = ([1, 0], [7, 3], [1, 0], [3, 3], [1, 0], [9, 3, 2, 3])
CONTROL = "control"
NARROW = "width < 400"
END = f"width - 18 - 7.5 * (letters - ({NARROW} ? {len('Face ')} : 0))"  # Room for the labels.
MOST_SQUEEZED = 20  # The y axis spans at least this part of its top, so that noise stays flat.


@base.spec
def _curves(x_title: str, y_title: str, is_chance: bool, has_sides: bool) -> object:
    x = alt.X(
        "at:Q",
        title=x_title,
        scale=alt.Scale(
            domain=alt.ExprRef("[first, last]"), range=[0, alt.ExprRef(END)], nice=False, zero=False
        ),
        axis=alt.Axis(tickCount=5, labelExpr="format(datum.value, ',~g')", labelOverlap="greedy"),
    )
    y = alt.Y(
        "value:Q",
        title=y_title,
        scale=alt.Scale(domain=alt.ExprRef("[bottom, top]"), nice=False, zero=False),
        axis=alt.Axis(
            tickCount=5,
            grid=True,
            labelExpr=f"format(datum.value, '.6~{'p' if is_chance else 'g'}')",
        ),
    )

    def part(name: str) -> Any:
        return base.part(name).encode(x, y)

    colour = alt.Color("colour:N", scale=None)
    patterns = alt.Scale(domain=list(range(len(FACE_DASHES))), range=list(FACE_DASHES))
    dashes = alt.StrokeDash("look:N", scale=patterns, legend=None)
    width = alt.StrokeWidth("width:Q", scale=None)
    # browser/curve-point.js writes out the point under the pointer, in place of a tooltip.
    mute: dict[str, Any] = {"aria": False, "tooltip": False}
    words: dict[str, Any] = {"fontWeight": 600, **mute}
    dot: dict[str, Any] = {"filled": True, "opacity": 1, **mute}
    # It finds the curves by this name.
    lines = part("curve").mark_line(clip=True, **mute).properties(name="curves")
    rings = part("turn").mark_point(size=60, strokeWidth=2, fill="white", **dot)
    yours = {"color": base.VIOLET, "yOffset": alt.ExprRef("datum.side * 40")}
    name = f"{NARROW} ? replace(datum.name, 'Face ', '') : datum.name"
    return base.layered(
        *(_sides() if has_sides else ()),
        lines.encode(colour, dashes, width, detail="lever:N"),
        rings.encode(stroke=alt.Stroke("colour:N", scale=None)),
        part("yours")
        .mark_rule(color=base.VIOLET, y2Offset=alt.ExprRef("datum.side * 31"), **mute)
        .encode(y2="value:Q"),
        part("yours")
        .mark_text(align=alt.ExprRef("datum.align"), **yours, **words)
        .encode(text="name:N"),
        part("present").mark_point(shape="diamond", size=150, color=base.VIOLET, **dot),
        # Above the plot, where no curve can cross it.
        base.part("further")
        .mark_text(align="right", x=alt.ExprRef("width"), y=-9, color=base.GREY, **words)
        .encode(text="name:N"),
        at_line_ends(base.part("label"), "at", "value", name, wall=0.5 if has_sides else None),
        params=base.constants("first", "last", "bottom", "top", "letters"),
    )


def _sides() -> Iterator[Any]:
    """The line of an even game, and who is ahead on each side of it."""
    once = layer().transform_aggregate(rows="count()")
    look: dict[str, Any] = {"color": base.GREY, "aria": False, "tooltip": False}
    yield once.mark_rule(x=0, x2=alt.ExprRef(END), strokeWidth=1.5, **look).encode(y=alt.datum(0.5))
    for text, y in (("▲ player ahead", "10"), ("▼ house ahead", "height - 10")):
        yield once.mark_text(text=text, align="left", x=6, y=alt.ExprRef(y), **look)


def lever_name(lever: Lever) -> str:
    """Face 5, Faces 1 and 6, or Dice control."""
    if not isinstance(lever, FaceWeight):
        return "Dice control"
    return f"Face{'s' * (len(lever.faces) > 1)} {listed(sorted(lever.faces))}"


def lever_key(lever: Lever) -> str:
    """What a point sends to say which curve it is on."""
    return ",".join(map(str, sorted(lever.faces))) if isinstance(lever, FaceWeight) else CONTROL


def curves(found: Survey, y_title: str, present: Fraction | None = None) -> None:
    """The curves with their turns, and the dice in force if their `present` value is given."""
    lever, is_win = found.curves[0].lever, found.measure.name == "win"
    values = [value for curve in found.curves for value in curve.points.values()]
    bottom, top = _frame(values + [0.5] * is_win + ([] if present is None else [float(present)]))
    points: list[base.Point] = []
    for twins in found.distinct:
        points += _lines(twins, found)
    letters = max((len(each["name"]) for each in points if each["part"] == "label"), default=0)
    if present is not None:
        points += _present(found, float(present), (bottom + top) / 2)
    turns = {at for curve in found.curves if curve.turns for at in curve.turns.at}
    if further := sorted(at for at in turns if at > found.end):
        name = f"Turns at {listed(map(significant, further))}, off the chart →"
        points.append({"part": "further", "name": name})
    frame = {"first": float(lever.least), "last": found.end, "bottom": bottom, "top": top}
    points[0] = {**points[0], **frame, "letters": max(letters, len("Face "))}
    x_title = _x_title(found)
    chart = _curves(x_title, y_title, found.measure.name != "mean", is_win)
    base.draw(chart, points, f"{y_title}, by the {x_title[0].lower()}{x_title[1:]}.")


def _x_title(found: Survey) -> str:
    lever = found.curves[0].lever
    if not isinstance(lever, FaceWeight):
        return "Throws for each 7"
    faces = "one face" if len(found.curves) > 1 else lever_name(lever).lower()
    die = {"both": "both dice", "first": "die 1", "second": "die 2"}[lever.die]
    if all(isinstance(each.lever, FaceWeight) and each.lever.is_level for each in found.curves):
        return f"Weight of {faces}, on {die}"
    return f"Greatest weight of {faces}, on {die}"


def _frame(values: list[float]) -> tuple[float, float]:
    """Round ends for the y axis, so that a drag mostly moves the lines and not the scale."""
    low, high = min(values), max(values)
    span = max(high - low, high / MOST_SQUEEZED, 1e-300) if high else 1
    step = 10.0 ** floor(log10(span))
    step /= 2 if span < 2 * step else 1
    steps = max(floor(low / step - 0.1), 0), ceil(high / step + 0.1)
    bottom, top = (float(f"{count * step:.6g}") for count in steps)  # Or a tick may fall outside.
    return bottom, min(top, 1.0) if high <= 1 and bottom < 1 else top


def _lines(twins: list[Curve], found: Survey) -> Iterator[base.Point]:
    """Curves that lie on each other. They have one look and one label."""
    first, is_alone = twins[0], len(found.curves) == 1
    nth = found.curves.index(first)
    look = {"look": nth, "colour": base.ORANGE if is_alone else FACE_COLOURS[nth]}
    width = 3.2 if first in found.highest else 1.8
    for curve in twins:
        line = {"part": "curve", "lever": lever_key(curve.lever), "name": lever_name(curve.lever)}
        turns = curve.turns.at if curve.turns else ()
        for at, value in curve.points.items():
            yield {**line, **look, "width": width, "at": at, "value": value, "is_turn": at in turns}
    for at in first.turns.at if first.turns else ():
        if at <= found.end:
            yield {"part": "turn", "at": at, "value": 0.5, **look}
    if not is_alone:
        faces = listed((lever_key(curve.lever) for curve in twins), "or")
        name = "Face 1 to 6" if len(twins) == len(found.curves) else f"Face {faces}"
        end = {"at": found.end, "value": first.points[found.end]}
        yield {"part": "label", "name": name, **end, **look}


def _present(found: Survey, value: float, middle: float) -> Iterator[base.Point]:
    """A diamond where each curve passes through the dice in force."""
    weights = [float(curve.lever.present) for curve in found.curves]
    for at in set(weights):
        yield {"part": "present", "at": at, "value": value}
    at = max(weights, key=weights.count)
    align = "left" if at < 0.1 * found.end else "right" if at > 0.9 * found.end else "center"
    label = {"name": base.YOURS, "align": align, "side": 1 if value > middle else -1}
    yield {"part": "yours", "at": at, "value": value, **label}
