"""Charts of how evenings at the table go."""

from collections.abc import Mapping
from typing import Any

import altair as alt

from craps_core.betting.money import dollars
from craps_core.betting.strategies.evenings import PERCENTILES, SAMPLE_PATHS, StrategyEvenings
from craps_core.betting.strategies.luck import is_mostly_noise
from craps_ui.charts import base
from craps_ui.charts.base import layer
from craps_ui.charts.bets import DOLLAR_AXIS, side_colour

WHOLE_AXIS = alt.Axis(tickMinStep=1, format=",d", tickCount=5)
# Its grid would follow only one of the rows.
NET_AXIS = alt.Axis(**DOLLAR_AXIS.to_dict(), grid=False)
NET_TITLE = "Gain or loss in an evening (▲ mean, △ if mostly noise)"
BARS = 40
# The histograms' scale ends at one of these percentages, so that a drag seldom moves it.
TOPS = (4, 6, 10, 20, 30, 40, 60, 80, 100)
# Pixels above each histogram, for its title.
STRIP = 22
FAN_KEY = (
    "The thick line is the middle evening. The bands hold 50% and 90% of evenings. The thin lines "
    f"are evenings 1 to {SAMPLE_PATHS}."
)


def _dollar_tip(field: str, title: str) -> alt.Tooltip:
    return alt.Tooltip(f"{field}:Q", title=title, format="$,.2f")


def _histogram(row: int, rows: int) -> Any:
    """One of the rows. Each has an axis of its own, and all have the same scale."""
    floor, ceiling = f"height * {row + 1} / {rows}", f"height * {row} / {rows} + {STRIP}"
    axis = alt.Axis(
        orient="left",
        values=alt.ExprRef(f"height > {80 * rows} ? [0, top / 2, top] : [0, top]"),
        labelExpr=base.PERCENT_LABEL,
        labelOverlap=False,
        title=None if row else "Share of evenings",
        titleY=alt.ExprRef("height / 2"),
        grid=True,
    )
    ends: list[Any] = [alt.ExprRef(floor), alt.ExprRef(ceiling)]
    up = alt.Y("share:Q", axis=axis, scale=alt.Scale(domain=alt.ExprRef("[0, top]"), range=ends))
    scale = alt.Scale(domain=alt.ExprRef("[left, right]"), nice=False)
    across = alt.X("net:Q", title=NET_TITLE, axis=NET_AXIS, scale=scale)
    tips = [
        alt.Tooltip("title:N", title="Played with"),
        _dollar_tip("least", "From"),
        _dollar_tip("most", "To"),
        base.percent_tip("share", "Evenings"),
    ]
    colour = alt.Color("colour:N", scale=None)
    bars, level, mean = (base.part(f"{name} {row}") for name in ("bar", "level", "mean"))
    strip: dict[str, Any] = {
        "y": alt.ExprRef(f"{ceiling} - 3"),
        "baseline": "bottom",
        "fontWeight": 600,
    }
    # Losses beyond the axis are named on its losing side, just after the title.
    title_room = "width - 6 * length(datum.beyond)"
    beyond_at = f"datum.is_loss ? min(7 * length(datum.title) + 10, {title_room}) : width"
    side = alt.ExprRef("datum.is_loss ? 'left' : 'right'")
    return base.group(
        bars.mark_rect(xOffset=0.5, x2Offset=-0.5).encode(
            across, up, colour, x2="end:Q", y2=alt.datum(0), tooltip=tips
        ),
        level.mark_rule(color=base.GREY, strokeWidth=4).encode(
            across, up, y2=alt.datum(0), tooltip=tips
        ),
        mean.mark_point(
            shape="triangle-up",
            fill=base.INK,
            fillOpacity=alt.ExprRef("datum.is_noise ? 0 : 1"),
            stroke=base.INK,
            strokeWidth=1,
            size=70,
            opacity=1,
        ).encode(across, up, tooltip=[tips[0], _dollar_tip("net", "Simulated mean")]),
        mean.mark_text(
            x=0, align="left", color=base.INK, limit=alt.ExprRef(title_room), **strip
        ).encode(text="title:N"),
        mean.mark_text(align=side, color=alt.ExprRef("datum.colour"), **strip).encode(
            text="beyond:N", **base.in_pixels(x=beyond_at)
        ),
    )


@base.spec
def _results(rows: int) -> object:
    return base.layered(
        *(_histogram(row, rows) for row in range(rows)),
        params=base.constants("left", "right", "top"),
        resolve={"scale": {"y": "independent"}},
    )


def results(runs: Mapping[str, StrategyEvenings], least: int, most: int, width: int) -> None:
    """A histogram of each run's net results from `least` to `most` cents, by its title."""
    points: list[dict[str, Any]] = []
    for row, (title, run) in enumerate(runs.items()):
        for low, high, share in run.histogram(least, most, width):
            bar = {"part": f"{'bar' if low else 'level'} {row}", "title": title, "share": share}
            # A bar reaches to where its inner neighbour ends.
            edges = {"net": (low - (low > 0)) / 100, "end": (high + (high < 0)) / 100}
            held = {"least": low / 100, "most": high / 100, "colour": side_colour(low > 0)}
            points.append(bar | edges | held)
        mean = {"part": f"mean {row}", "title": title, "net": run.net.mean() / 100, "share": 0.0}
        noise = {"is_noise": is_mostly_noise(run.mean_loss)}
        points.append(mean | noise | _beyond(run, least, most))
    tallest = max(point["share"] for point in points)
    top = next(each / 100 for each in TOPS if tallest <= each / 100)
    points[0] |= {"left": least / 100, "right": most / 100, "top": top}
    base.draw(_results(len(runs)), points, "How far behind or ahead the evenings end.", 340)


def _beyond(run: StrategyEvenings, least: int, most: int) -> dict[str, Any]:
    """How many evenings lie beyond the axis, and how far."""
    below, above = run.net[run.net < least], run.net[run.net > most]
    count = f"{below.size + above.size:,} off the chart"
    worst, best = dollars(run.net.min()), dollars(run.net.max())
    if below.size and above.size:
        said = f"{count}, {worst} to {best}"
    elif below.size:
        said = f"◀ {count}, to {worst}"
    else:
        said = f"{count}, to {best} ▶" * bool(above.size)
    return {"beyond": said, "is_loss": bool(below.size), "colour": side_colour(not below.size)}


@base.spec
def _fan(clock: str, title: str) -> object:
    def money(field: str) -> alt.Y:
        # From 0, a small stake on a large bankroll would be a flat line.
        return alt.Y(f"{field}:Q", title=title, axis=DOLLAR_AXIS, scale={"zero": False})

    across = alt.X("time:Q", title=f"{clock.capitalize()} so far", axis=WHOLE_AXIS)
    times = layer().encode(x=across)
    band = times.mark_area(color=base.BLUE, opacity=0.2)
    tips = [_dollar_tip(f"p{rank}", f"{rank}% have at most") for rank in PERCENTILES]
    median = times.mark_line(color=base.BLUE, strokeWidth=3, point={"opacity": 0, "size": 200})
    return base.layered(
        band.encode(money("p5"), y2="p95:Q"),
        band.encode(money("p25"), y2="p75:Q"),
        *(
            times.mark_line(color=base.GREY, strokeWidth=1).encode(money(f"path{index}"))
            for index in range(SAMPLE_PATHS)
        ),
        median.encode(money("p50"), tooltip=[base.count_tip("time", clock.capitalize()), *tips]),
    )


def fan(title: str, evenings: StrategyEvenings) -> None:
    """Percentiles of the money as the evening goes on, with a few single evenings."""
    points = [
        {"time": time}
        | {f"p{rank}": amount / 100 for rank, amount in zip(PERCENTILES, fan, strict=True)}
        | {f"path{index}": amount / 100 for index, amount in enumerate(paths)}
        for time, fan, paths in zip(evenings.times, evenings.fan, evenings.paths, strict=True)
    ]
    chart = _fan(evenings.clock, "Bankroll" if evenings.bankroll else "Net result")
    base.draw(
        chart, points, f"How the money of {title} spreads out as evenings go on.", key=FAN_KEY
    )
