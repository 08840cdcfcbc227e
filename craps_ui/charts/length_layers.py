"""How the histogram of lengths is drawn: the same layers twice, each time on axes of their own."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import altair as alt

from craps_core.simulation.length_trace import ONE_BY_ONE
from craps_ui.charts import base
from craps_ui.charts.base import (
    EXACT,
    FAIR,
    FAIR_EXACT,
    LOST,
    SIMULATED,
    WON,
    layer,
    part,
    percent_tip,
)

HALF_BAR = 0.42
FEWEST_CLOSE_BARS = 5  # So that a lone bar does not fill the close-up.
# During Play the first games are bricks of one size, so the axes have no meaning yet.
STACKING = f"(head && head.games[0] < {ONE_BY_ONE})"
BAR_LABEL = "datum.value == bars ? last + '+' : datum.value"
# Each series is keyed by the shape of its marks.
LEGEND = base.LEGEND.copy()
LEGEND.symbolType = alt.ExprRef(
    f"datum.value == '{FAIR}' ? 'M-1-.2H1V.2H-1Z' : "
    f"indexof({[EXACT, FAIR_EXACT]}, datum.value) < 0 ? 'square' : 'diamond'"
)
TOO_RARE = "Below 1 in a trillion: off the chart"
# The close-up's frame and its plot, in pixels. It hangs over the low bars, or else stands beside.
CLOSE_UP = {
    "is_roomy": "width > 560",
    "whole_right": "is_beside ? 0.42 * width : width - 1",
    "frame_left": "is_beside ? whole_right + 12 : (is_roomy ? 0.42 : 0.35) * width",
    "frame_foot": "(is_beside ? 1 : height < 200 ? 0.83 : 0.76) * height",
    "close_left": "frame_left + (close_top < 1e-4 ? 62 : close_top < 0.01 ? 50 : 38)",
    "close_head": "(is_roomy ? 34 : 27) + (fair_heading ? 13 : 0)",
    "close_foot": "frame_foot - 20",
}


class Look(NamedTuple):
    """All that needs a chart of its own. `known` names the exact values."""

    known: str
    x_title: str
    log: bool
    by_outcome: bool
    has_fair: bool
    has_lines: bool
    has_tail: bool
    has_close_up: bool
    has_too_rare: bool

    @property
    def stack(self) -> dict[str, tuple[str, str]]:
        """The fields at the foot and the top of each series' part of a bar."""
        if self.by_outcome:
            return {WON: ("ground", "won_now"), LOST: ("won_now", "all_now")}
        return {SIMULATED: ("ground", "all_now")}


@base.spec
def layers(look: Look) -> object:
    """The chart of the points that `lengths.histogram` makes."""
    fields = ["bars", "last", "bottom", "top"]
    fields += ["first_long", "close_top", "is_beside", "heading", "fair_heading"] * look.has_tail
    params = [base.playhead(), *base.constants(*fields)]
    if not look.has_close_up:
        return base.layered(*_whole(look), *_headings(look, "width - 6"), params=params)
    params += [alt.param(name=name, expr=expr) for name, expr in CLOSE_UP.items()]
    whole = base.group(*_whole(look), name="whole")
    close = base.group(*_close_up(look), name="close")
    apart = {"scale": {"x": "independent", "y": "independent"}}
    headings = _headings(look, "width - 8")
    return base.layered(whole, *_frame(), close, *headings, params=params, resolve=apart)


def _whole(look: Look) -> Iterator[Any]:
    right = "whole_right" if look.has_close_up else "width"
    x = alt.X("left:Q", title=look.x_title, scale=_across("0.4, bars + 0.6", "0", right))
    ticks = alt.ExprRef(
        f"{right} < 6 * bars ? [1, (bars - 5) / 2, bars] : [1, 5, 10, 15, 20, 25, 30, 35, 40, 45]"
    )
    x = x.axis(values=ticks, labelExpr=BAR_LABEL, labelFlush=False, grid=False)
    axis = (base.LOG_PERCENT_AXIS if look.log else base.PERCENT_AXIS).copy()
    axis.labelExpr = f"{STACKING} ? '' : {axis['labelExpr']}"
    # Without a domain of its own, an axis grows for the bars of Play's first games.
    scale = alt.Scale(type="log", domain=alt.ExprRef("[bottom, top]")) if look.log else alt.Scale()
    scale.nice = False
    y = alt.Y("roof:Q", title="Share of games" + " (log)" * look.log, scale=scale, axis=axis)
    name = "whole_" * look.has_close_up
    if look.has_tail:
        top = "scale('whole_y', close_top) - 3" if look.has_close_up else "0"
        start = f"scale('{name}x', first_long - 0.5)"
        outline = {"stroke": base.BLUE, "strokeWidth": 0.8} if look.has_close_up else {}
        yield _once("rect", x=start, x2=right, y=top, y2="height", **_tint(0.1), **outline)
    yield _plot(look, x, y, "top", f"{right} / bars")
    if look.has_lines:
        letters = part("letter").transform_filter("datum.share >= bottom")
        yield letters.mark_text(color=base.INK, dx=6, dy=-8, fontWeight=700, fontSize=13).encode(
            x="bar:Q", y="share:Q", text="letter:N"
        )
    count = "head.bars[2 * datum.bar - 2] + head.bars[2 * datum.bar - 1]"
    landing = f"scale('{name}y', max(({count}) / {ONE_BY_ONE}, bottom))"
    yield (
        part("bar")
        .transform_filter("head && datum.bar == head.drop")
        .mark_circle(size=110, opacity=1, color=base.BLUE, aria=False)
        .encode(x="bar:Q", y=alt.value(alt.ExprRef(f"head ? head.fallen * {landing} : 0")))
    )


def _close_up(look: Look) -> Iterator[Any]:
    slots = f"max(bars - first_long + 1, {FEWEST_CLOSE_BARS})"
    scale = _across(f"first_long - 0.6, first_long + {slots} - 0.4", "close_left", "width - 12")
    x = alt.X("left:Q", title=None, scale=scale)
    is_clear = "min(datum.value - first_long, bars - datum.value) * "
    is_clear += f"(width - close_left) / {slots} > 24 && datum.value % 5 == 0"
    x = x.axis(
        values=alt.ExprRef("sequence(first_long, bars + 1)"),
        labelExpr=f"datum.value == bars || {is_clear} || datum.value == first_long"
        f" ? ({BAR_LABEL}) : ''",
        offset=alt.ExprRef("close_foot - height"),
        orient="bottom",
        labelOverlap=False,
        labelFlush=False,
        labelPadding=3,
        grid=False,
        zindex=1,
    )
    y = alt.Y("roof:Q", title=None).scale(
        range=[alt.ExprRef("close_foot"), alt.ExprRef("close_head")], nice=False
    )
    y = y.axis(
        labelExpr=f"{STACKING} ? '' : {base.PERCENT_LABEL}",
        offset=alt.ExprRef("-close_left"),
        orient="left",
        tickCount=3,
        labelPadding=3,
        minExtent=0,
        grid=True,
        gridColor=base.GREY,
        gridOpacity=0.2,
        zindex=1,
    )
    plot = _plot(look, x, y, "close_top", f"(width - close_left) / {slots}")
    yield base.group(plot, transform=[{"filter": "datum.bar >= first_long"}])


def _across(domain: str, left: str, right: str) -> alt.Scale:
    pixels = [alt.ExprRef(left), alt.ExprRef(right)]
    return alt.Scale(domain=alt.ExprRef(f"[{domain}]"), range=pixels, nice=False, zero=False)


def _plot(look: Look, x: alt.X, y: alt.Y, top: str, bar_width: str) -> Any:
    """The bars, and all that is drawn over them. One layer describes the axes for all."""

    def so_far(outcome: str, column: int) -> str:
        count = f"head.bars[2 * datum.bar - {2 - column}]"
        return f"(head ? {count} / max(head.games[0], {ONE_BY_ONE}) : datum.{outcome})"

    def shown(points: Any, field: str) -> Any:
        return points.transform_filter(f"datum.{field} >= bottom").encode(y=f"{field}:Q")

    def colour(name: str) -> alt.Color:
        series = [*look.stack, look.known, *[FAIR] * look.has_fair]
        return alt.Color(f"{name}:N", scale=base.palette(*series), legend=LEGEND)

    bars = [
        shown(layer(), high)
        .mark_rect(aria=False)
        .encode(colour(name), x="left:Q", x2="right:Q", y2=f"{foot}:Q")
        for name, (foot, high) in look.stack.items()
    ]
    if look.has_fair:
        steps = shown(layer(), "fair").transform_filter(f"!{STACKING}")
        steps = steps.transform_calculate(edge="[datum.bar - 0.5, datum.bar + 0.4999]")
        outline = steps.transform_flatten(["edge"]).mark_line(strokeWidth=1.5, aria=False)
        bars.append(outline.encode(colour(FAIR), x="edge:Q"))
    exact = base.exact_marks(alt.ExprRef(f"clamp(3.5 * {bar_width} - 8, 12, 60)"))
    exact = shown(exact.transform_filter(f"!{STACKING}"), "exact")
    tips = [
        alt.Tooltip("label:N", title="Throws"),
        base.count_tip("games", "Games"),
        *[percent_tip(name.lower(), name) for name in (WON, LOST) if look.by_outcome],
        percent_tip("share", "Share of games"),
        percent_tip("exact", look.known),
        *[percent_tip("fair", "Fair dice, exact")] * look.has_fair,
    ]
    columns = layer().mark_rect(opacity=0).encode(x, y, x2="right:Q", y2="ground:Q", tooltip=tips)
    fields = {
        "left": f"datum.bar - {HALF_BAR}",
        "right": f"datum.bar + {HALF_BAR}",
        "ground": "bottom",
        "roof": top,
        "won_now": so_far("won", 0),
        "all_now": f"datum.won_now + {so_far('lost', 1)}",
    }
    made = [{"calculate": formula, "as": name} for name, formula in fields.items()]
    bars += [exact.encode(colour(look.known), x="bar:Q"), columns]
    of_bars = base.group(*bars, transform=[{"filter": "datum.part == 'bar'"}, *made])
    if not look.has_lines:
        return of_bars
    earlier = part("earlier").mark_line(color=base.BLUE, opacity=0.45, strokeWidth=1, aria=False)
    kept = part("kept").mark_line(color=base.INK, opacity=0.7, strokeWidth=1.3, aria=False)
    lines = (
        shown(each, "share").encode(x="bar:Q", detail="line:N")
        for each in (earlier, kept.encode(base.dashes()))
    )
    return base.group(of_bars, *lines)


def _frame() -> Iterator[Any]:
    """The close-up's box, and the lines that lead to it from the long games."""
    box = {"x": "frame_left", "x2": "width - 1", "y": "0", "y2": "frame_foot", "cornerRadius": 6}
    yield _once("rect", fill=alt.ExprRef("background"), **box)
    yield _once("rect", stroke=base.BLUE, **_tint(0.05), **box)
    zone_top = "scale('whole_y', close_top) - 3"
    for start, end, end_y in (
        ("scale('whole_x', first_long - 0.5)", "frame_left + 2", "is_beside ? 4 : frame_foot"),
        ("whole_right", "is_beside ? frame_left : whole_right", "frame_foot - 4"),
    ):
        ends = {"x": start, "y": zone_top, "x2": end, "y2": end_y}
        yield _once("rule", stroke=base.BLUE, strokeWidth=0.8, strokeDash=[3, 3], **ends)


def _headings(look: Look, right: str) -> Iterator[Any]:
    def words(text: str, y: int, colour: str, **more: Any) -> Any:
        style = {"x": right, "align": "right", "fontSize": 12, "fontWeight": 600} | more
        return _once("text", text=alt.ExprRef(text), y=str(y), color=colour, **style)

    if look.has_tail:
        yield words("heading", 12, base.ORANGE)
    if look.has_fair:
        yield words("fair_heading", 26, base.COLOURS[FAIR])
    if look.has_close_up:
        title = "width - frame_left > 360 ? 'The long games, close up' : ''"
        yield words(title, 12, base.INK, x="frame_left + 10", align="left")
    if look.has_too_rare:
        yield words(repr(TOO_RARE), 40, base.GREY, fontWeight=400)


def _tint(opacity: float) -> dict[str, Any]:
    return {"fill": base.BLUE, "fillOpacity": opacity}


def _once(mark: str, **look: Any) -> Any:
    """A mark that shows no point. Its place is given by expressions."""
    places = base.in_pixels(**{way: look.pop(way) for way in ("x", "x2", "y", "y2") if way in look})
    one = layer().transform_filter("datum.part == 'bar' && datum.bar == 1").encode(**places)
    return getattr(one, f"mark_{mark}")(aria=mark == "text", tooltip=False, **look)
