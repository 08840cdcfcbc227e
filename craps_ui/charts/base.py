"""One look for all charts, and the fast way to draw them.

Building an Altair chart takes far longer than drawing one. So each is built once, without data,
and everything that changes travels in the data.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self
from zlib import crc32

import altair as alt
import pyarrow as pa
import streamlit as st

from craps_core.estimates import Estimate

Spec = dict[str, Any]
Point = Mapping[str, Any]


def _in_words(number: str) -> str:
    """An expression that writes a power of ten up to a trillion: 1,000, or 10 million."""
    words = (("trillion", 1e12), ("billion", 1e9), ("million", 1e6))
    cases = (
        f"{number} > {size / 2} ? round({number} / {size}) + ' {word}' : " for word, size in words
    )
    return f"{''.join(cases)}format({number}, ',')"


SIMULATED, EXACT = "Simulated", "Exact"
OBSERVED, FAIR_EXACT = "Observed", "Fair dice, exact"
FAIR, FAIR_AGAIN, LOADED, YOURS = "Fair", "Fair again", "Loaded", "Your dice"
WON, LOST = "Won", "Lost"
# Middle tones, which stand out from both the light and the dark background.
BLUE, ORANGE, GREY = "#3d84e8", "#e8720c", "#8a919c"
VIOLET, TEAL, PINK, SLATE = "#9661e0", "#14998a", "#d9538f", "#5683a6"
INK = "currentColor"
COLOURS = {
    SIMULATED: BLUE,
    OBSERVED: BLUE,
    EXACT: ORANGE,
    FAIR_EXACT: ORANGE,
    FAIR: SLATE,
    FAIR_AGAIN: VIOLET,
    LOADED: VIOLET,
    YOURS: VIOLET,
    WON: TEAL,
    LOST: PINK,
}
DASHES = {
    "A": [1, 0],
    "B": [8, 3],
    "C": [2, 2],
    "D": [9, 3, 2, 3],
    "E": [4, 5],
    "F": [12, 2, 2, 2, 2, 2],
}
LEGEND = alt.Legend(
    orient="top", title=None, symbolOpacity=1, symbolType="square", symbolStrokeWidth=0, offset=6
)
# A plain `format` would round 12% to 10% whenever the ticks are 2% apart.
PERCENT_LABEL = "format(datum.value, '.9~p')"
PERCENT_AXIS = alt.Axis(labelExpr=PERCENT_LABEL, tickCount=5)
# Below a millionth, nobody can count the zeros of a percentage.
LOG_PERCENT_AXIS = alt.Axis(
    values=[float(f"1e{power}") for power in range(-12, 7)],
    labelExpr=f"datum.value >= 1e-6 ? {PERCENT_LABEL} : '1 in ' + ({_in_words('1 / datum.value')})",
    labelOverlap="parity",
    labelLimit=120,
)
# A saved picture needs a title, but the page has its own heading. The picture is drawn afresh from
# the specification, without the page's styles, so page.css hides the title there.
TITLE_HEIGHT = 18
TITLE = {"fontSize": 12, "offset": 4, "anchor": "start", "frame": "group", "aria": False}
# Streamlit's own margins would take half of a chart's height on a phone.
PADDING = {"left": 2, "right": 2, "top": 0, "bottom": 2}
TIGHT = {
    "axis": {"labelPadding": 5, "titlePadding": 6, "labelFontSize": 12, "titleFontSize": 12},
    "axisY": {"minExtent": 36},  # Or the plot would move when its labels change.
    "axisXBand": {"labelPadding": 5},
    "legend": {"padding": 0, "labelFontSize": 12},
    "mark": {"tooltip": False},  # Or every mark would list its fields, colours included.
}


def spec(build: Callable[..., Any]) -> Callable[..., Spec]:
    """Turn a function that builds a chart into one that returns its cached specification."""

    @lru_cache(maxsize=16)
    def cached(*options: Any) -> Spec:
        chart = build(*options)
        chart.data = alt.NamedData("points")  # `properties` would copy every layer.
        built: Spec = chart.to_dict(validate=False)  # The tests do, which takes half a second.
        del built["data"]
        # Each series' name is also a constant field, which lets a whole layer join a legend.
        names = [{"calculate": repr(name), "as": name} for name in COLOURS]
        built["transform"] = [*built.get("transform", ()), *names]
        _follow_the_data(built)
        return built

    return cached


def _follow_the_data(chart: Spec) -> None:
    """Make `sort=None` mean the order of the current data.

    The browser keeps a chart when only its data changes, and Vega then keeps unsorted categories in
    the order in which it first met them.
    """
    unsorted = [channel for channel in _channels(chart) if channel.get("sort", "") is None]
    for channel in unsorted:
        channel["sort"] = {"field": "_row", "op": "min"}
    if unsorted:
        chart["transform"].insert(0, {"window": [{"op": "row_number", "as": "_row"}]})


def _channels(chart: Spec) -> Iterator[Spec]:
    yield from (each for each in chart.get("encoding", {}).values() if isinstance(each, dict))
    for part in chart.get("layer", ()):
        yield from _channels(part)


def draw(
    chart: Spec,
    points: Sequence[Point],
    alt_text: str,
    height: int = 310,
    *,
    title: str = "",
    key: str = "",
) -> None:
    """Draw a chart of these points.

    Saved as a picture, it has its title or else its alt text, and a `key` in words for the marks
    that have no legend. A change in any of these makes the browser build the chart anew.
    """
    # Without a limit, a long title would squeeze the plot on a phone.
    heading = {"text": title or alt_text.removesuffix("."), "limit": {"expr": "width"}, **TITLE}
    whole = {"padding": PADDING, **chart, "title": heading, "config": {**chart["config"], **TIGHT}}
    whole["params"] = [*chart.get("params", ()), {"name": "key", "value": key}]
    st.vega_lite_chart(
        _table(points), whole, width="stretch", height=height + TITLE_HEIGHT, alt=alt_text
    )


def _table(points: Sequence[Point]) -> pa.Table:
    """Streamlit sends Arrow, so pandas would be a detour. A field that a point lacks is null."""
    if not points:
        return pa.table({})
    batch = pa.RecordBatch.from_struct_array(pa.array(points))
    # Streamlit redraws only for a new size or new column names, so one name follows the values.
    return pa.table(batch).append_column(f"_{crc32(batch.serialize())}", pa.nulls(len(points)))


def playhead() -> alt.Parameter:
    """The parameter `head`: where browser/playback.js has got to, and nothing while it rests."""
    return alt.param(name="head", value=0, bind=alt.BindDirect(element="body", event="playhead"))


def constants(*fields: str) -> list[alt.Parameter]:
    """Parameters that hold these fields of the first point, and so change without a new chart."""
    points = "data('source')"  # Streamlit's name for them.
    return [
        alt.param(name=field, expr=f"length({points}) ? {points}[0].{field} : 1")
        for field in fields
    ]


def dashes() -> alt.StrokeDash:
    """A pattern of its own for the kept run in the field `letter`."""
    scale = alt.Scale(domain=["", *DASHES], range=[[1, 0], *DASHES.values()])
    return alt.StrokeDash("letter:N", scale=scale, legend=None)


def estimate_fields(estimate: Estimate | None) -> dict[str, float | None]:
    """An estimate as part of a point. None leaves a gap in the chart."""
    return {name: getattr(estimate, name, None) for name in ("value", "low", "high")}


class _Layer(alt.Chart):
    def encode(self, *channels: Any, **named: Any) -> Self:
        """Altair would search all of its classes for each channel that is given in short."""
        return super().encode(*channels, **{n: _channel(n, given) for n, given in named.items()})


def _channel(name: str, given: Any) -> Any:
    kind = name[0].upper() + name[1:]
    match given:
        case str():
            return getattr(alt, kind)(given)
        case dict({"value": _}):
            return getattr(alt, f"{kind}Value")(**given)
        case dict({"datum": _}):
            return getattr(alt, f"{kind}Datum")(**given)
    return given


def layer() -> alt.Chart:
    """The start of every layer."""
    return _Layer()


def layered(*layers: Any, params: Sequence[alt.Parameter] = (), **properties: Any) -> Any:
    """A chart of these layers. Unlike `alt.layer`, it does not copy them all."""
    chart = alt.LayerChart(**properties)
    chart.layer, chart.params = list(layers), [each.param for each in params] or alt.Undefined
    return chart


def group(*layers: Any, **properties: Any) -> Any:
    """Layers inside a chart. Charts inside charts are copied at every level, for seconds."""
    inner = alt.LayerSpec(layer=[], **properties)
    inner.layer = list(layers)
    return inner


def part(name: str) -> Any:
    """A layer of the points whose field `part` has this name."""
    return layer().transform_filter(f"datum.part == '{name}'")


def in_pixels(**channels: str) -> dict[str, Any]:
    """Channels that expressions place. As a mark's properties, they would not place a rule."""
    return {name: alt.value(alt.ExprRef(place)) for name, place in channels.items()}


def palette(*series: str) -> alt.Scale:
    """The fixed colours of these series."""
    return alt.Scale(domain=list(series), range=[COLOURS[name] for name in series])


def coloured(name: str, *series: str) -> alt.Color:
    """One series' colour, in a chart whose legend lists all of `series`."""
    return alt.Color(f"{name}:N", scale=palette(*series), legend=LEGEND)


def percent_tip(field: str, title: str, digits: int = 4) -> alt.Tooltip:
    """A tooltip line that shows a percentage."""
    return alt.Tooltip(f"{field}:Q", title=title, format=f".{digits}~p")


def count_tip(field: str, title: str) -> alt.Tooltip:
    """A tooltip line that shows a whole number."""
    return alt.Tooltip(f"{field}:Q", title=title, format=",d")


def categories(title: str) -> alt.X:
    """An axis of the `label` field, in the order of the data."""
    axis = alt.Axis(labelAngle=0, labelOverlap="parity", labelSeparation=3, labelLimit=140)
    return alt.X("label:O", title=title, sort=None, axis=axis)


def games_axis(field: str = "games", **extent: Any) -> alt.X:
    """A logarithmic axis of games."""
    axis = alt.Axis(
        values=[10**power for power in range(13)],
        labelExpr=_in_words("datum.value"),
        labelOverlap="greedy",
        labelSeparation=10,
    )
    scale = alt.Scale(type="log", nice=False, **extent)
    return alt.X(f"{field}:Q", title="Games played (log scale)", scale=scale, axis=axis)


def exact_marks(size: int | alt.ExprRef = 85) -> Any:
    """Diamonds: the shape of an exact value over a simulated bar."""
    return layer().mark_point(
        shape="diamond", filled=True, size=size, opacity=1, stroke="white", strokeWidth=0.8
    )
