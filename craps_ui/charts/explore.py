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
from craps_ui.charts.labels import apart
from craps_ui.text.formats import significant

# None of these has a meaning on another page. A lone curve has the colour of exact values.
FACE_COLOURS = ("#e0524a", "#b8860b", "#5f9e2f", "#1a9fc4", "#5a6fe8", "#b5708f")
FACE_DASHES = ([1, 0], [7, 3], [1, 0], [3, 3], [1, 0], [9, 3, 2, 3])
PIP_PLACES = ("4", "08", "048", "0268", "02468", "023568")
CONTROL = "control"
LOW = "height < 260"
LABELS_APART = {True: 0.125, False: 0.07}  # Of the chart's height, if that is low and if not.
NARROW = "width < 520"
END = f"width - ({NARROW} ? 32 : 78)"
MOST_SQUEEZED = 20  # The y axis spans at least this part of its top, so that noise stays flat.


def _face_shape(places: str) -> str:
    """A die's face as a path in Vega's square of side 2. The pips are holes."""
    die = "M-.6-1H.6Q1-1 1-.6V.6Q1 1 .6 1H-.6Q-1 1-1 .6V-.6Q-1-1-.6-1Z"
    centres = ((int(place) % 3 - 1, int(place) // 3 - 1) for place in places)
    hole = "a.2 .2 0 0 0 .4 0a.2 .2 0 0 0 -.4 0Z"
    return die + "".join(f"M{0.54 * x - 0.2:.2f} {0.54 * y:.2f}{hole}" for x, y in centres)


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
        return layer().transform_filter(f"datum.part == '{name}'").encode(x, y)

    def by_face(values: Any) -> alt.Scale:
        return alt.Scale(domain=list(range(1, 7)), range=list(values))

    colour = alt.Color("colour:N", scale=None)
    dashes = alt.StrokeDash("face:N", scale=by_face(FACE_DASHES), legend=None)
    width = alt.StrokeWidth("width:Q", scale=None)
    icons = alt.Shape("face:N", scale=by_face(map(_face_shape, PIP_PLACES)), legend=None)
    words: dict[str, Any] = {"fontSize": 12, "fontWeight": 600, "aria": False}
    dot: dict[str, Any] = {"filled": True, "opacity": 1, "aria": False}
    level = layer().transform_filter("datum.part == 'level'").encode(y)
    # browser/curve-point.js finds the curves by this name.
    lines = part("curve").mark_line(clip=True, aria=False).properties(name="curves")
    rings = part("turn").mark_point(size=60, strokeWidth=2, fill="white", **dot)
    yours = {"color": base.VIOLET, "yOffset": alt.ExprRef("datum.side * 40")}
    names = part("label").transform_filter(f"datum.is_low == ({LOW})")
    return alt.layer(
        *(_sides() if has_sides else ()),
        level.mark_rule(color=base.VIOLET, strokeDash=[2, 3], x=0, x2=alt.ExprRef(END), aria=False),
        lines.encode(colour, dashes, width, detail="lever:N"),
        rings.encode(stroke=alt.Stroke("colour:N", scale=None)),
        part("yours")
        .mark_rule(color=base.VIOLET, y2Offset=alt.ExprRef("datum.side * 31"), aria=False)
        .encode(y2="value:Q"),
        part("yours")
        .mark_text(align=alt.ExprRef("datum.align"), **yours, **words)
        .encode(text="name:N"),
        part("present").mark_point(shape="diamond", size=150, color=base.VIOLET, **dot),
        part("further")
        .mark_text(align="right", dy=-9, color=base.GREY, **words)
        .encode(text="name:N"),
        names.mark_rule(xOffset=12, aria=False).encode(colour, x2="at:Q", y2="end:Q"),
        names.mark_point(size=290, xOffset=20, strokeWidth=0, **dot).encode(colour, icons),
        names.transform_filter(f"!({NARROW})")
        .mark_text(align="left", dx=34, **words)
        .encode(colour, text="name:N"),
    ).add_params(*base.constants("first", "last", "bottom", "top"))


def _sides() -> Iterator[Any]:
    """The line of an even game, and who is ahead on each side of it."""
    once = layer().transform_aggregate(rows="count()")
    look: dict[str, Any] = {"color": base.GREY, "aria": False}
    yield once.mark_rule(x=0, x2=alt.ExprRef(END), strokeWidth=1.5, **look).encode(y=alt.datum(0.5))
    for text, y in (("▲ player ahead", "10"), ("▼ house ahead", "height - 10")):
        yield once.mark_text(text=text, align="left", x=6, y=alt.ExprRef(y), fontSize=12, **look)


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
    for curve in found.curves:
        points += _line(curve, found)
    if len(found.curves) > 1:
        points += _labels(found, bottom, top)
    if present is not None:
        points += _present(found, float(present), (bottom + top) / 2)
    turns = {at for curve in found.curves if curve.turns for at in curve.turns.at}
    if further := sorted(at for at in turns if at > found.end):
        name = f"turns at {listed(map(significant, further))} →"
        points.append({"part": "further", "at": found.end, "value": 0.5, "name": name})
    frame = {"first": float(lever.least), "last": found.end, "bottom": bottom, "top": top}
    points[0] = {**points[0], **frame}
    x_title = _x_title(found)
    chart = _curves(x_title, y_title, found.measure.name != "mean", is_win)
    base.draw(chart, points, f"{y_title}, by the {x_title[0].lower()}{x_title[1:]}.")


def _x_title(found: Survey) -> str:
    lever = found.curves[0].lever
    if not isinstance(lever, FaceWeight):
        return "Throws for each 7"
    faces = "one face" if len(found.curves) > 1 else lever_name(lever).lower()
    die = {"both": "both dice", "first": "die 1", "second": "die 2"}[lever.die]
    return f"Weight of {faces}, on {die}"


def _frame(values: list[float]) -> tuple[float, float]:
    """Round ends for the y axis, so that a drag mostly moves the lines and not the scale."""
    low, high = min(values), max(values)
    span = max(high - low, high / MOST_SQUEEZED, 1e-300) if high else 1
    step = 10.0 ** floor(log10(span))
    step /= 2 if span < 2 * step else 1
    steps = max(floor(low / step - 0.1), 0), ceil(high / step + 0.1)
    bottom, top = (float(f"{count * step:.6g}") for count in steps)  # Or a tick may fall outside.
    return bottom, min(top, 1.0) if high <= 1 and bottom < 1 else top


def _look(curve: Curve, found: Survey) -> dict[str, Any]:
    if len(found.curves) == 1:
        return {"face": 1, "colour": base.ORANGE}
    face = found.curves.index(curve) + 1
    return {"face": face, "colour": FACE_COLOURS[face - 1]}


def _line(curve: Curve, found: Survey) -> Iterator[base.Point]:
    look = _look(curve, found)
    line = {"part": "curve", "lever": lever_key(curve.lever), "name": lever_name(curve.lever)}
    look_of_line = {**look, "width": 3.2 if curve in found.highest else 1.8}
    turns = curve.turns.at if curve.turns else ()
    for at, value in curve.points.items():
        yield {**line, **look_of_line, "at": at, "value": value, "is_turn": at in turns}
    for at in turns:
        if at <= found.end:
            yield {"part": "turn", "at": at, "value": 0.5, **look}


def _labels(found: Survey, bottom: float, top: float) -> Iterator[base.Point]:
    ends = [curve.points[found.end] for curve in found.curves]
    for is_low, gap in LABELS_APART.items():
        places = apart(ends, gap * (top - bottom), bottom, top)
        for curve, end, place in zip(found.curves, ends, places, strict=True):
            label = {"part": "label", "name": lever_name(curve.lever), "is_low": is_low}
            yield {**label, "at": found.end, "value": place, "end": end, **_look(curve, found)}


def _present(found: Survey, value: float, middle: float) -> Iterator[base.Point]:
    """A diamond on each curve that passes through the dice in force, and else their level."""
    weights = [curve.lever.present for curve in found.curves]
    on_axis = [float(at) for at in weights if at is not None and at <= found.end]
    for at in set(on_axis):
        yield {"part": "present", "at": at, "value": value}
    if len(on_axis) < len(weights):
        yield {"part": "level", "value": value}
    at = max(on_axis, key=on_axis.count, default=found.end / 2)
    align = "left" if at < 0.1 * found.end else "right" if at > 0.9 * found.end else "center"
    label = {"name": base.YOURS, "align": align, "side": 1 if value > middle else -1}
    yield {"part": "yours", "at": at, "value": value, **label}
