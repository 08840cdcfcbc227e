"""Charts of how far simulated answers stray."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from statistics import NormalDist
from typing import Any

import altair as alt

from craps_core.estimates import Estimate, standard_error
from craps_core.inference.accuracy import Repeats
from craps_core.wording import counted
from craps_ui.charts import base
from craps_ui.charts.base import EXACT, SIMULATED, coloured, count_tip, layer, percent_tip

HOLDS, MISSES = "Holds the exact value", "Misses it"
CURVE_STEPS = [step / 5 for step in range(-17, 18)]
SPREAD_KEY = "Blue bars met the target. The curve and the dashed line are what theory expects."
TARGETS_WIDE, HEADROOM = 2.5, 1.2
ESTIMATE_AXIS = alt.Axis(
    labelExpr=base.PERCENT_LABEL,
    tickCount=4,
    labelOverlap="greedy",
    labelSeparation=8,
    labelBound=True,
)


@base.spec
def _errors(title: str) -> object:
    def error(field: str) -> alt.Y:
        scale = alt.Scale(type="log")
        return alt.Y(f"{field}:Q", title=title, scale=scale, axis=base.LOG_PERCENT_AXIS)

    series = (SIMULATED, EXACT)
    line = layer().mark_line(strokeDash=[6, 4]).encode(error("exact"), coloured(EXACT, *series))
    dots = layer().mark_circle(size=45, opacity=1)
    return (line + dots.encode(error("measured"), coloured(SIMULATED, *series))).encode(
        x=base.games_axis(),
        tooltip=[
            count_tip("games", "Games"),
            percent_tip("measured", "Measured error", 2),
            percent_tip("exact", "Expected error", 2),
        ],
    )


def errors(measured: Mapping[int, float], chance: Fraction, relative: bool) -> None:
    """The typical error against the number of games, on log-log axes."""
    scale = float(chance) if relative else 1.0
    points = [
        {
            "games": float(games),
            "measured": error / scale or None,
            "exact": standard_error(chance, games) / scale or None,
        }
        for games, error in measured.items()
    ]
    chart = _errors(f"Typical {'relative' if relative else 'absolute'} error (log)")
    base.draw(chart, points, "The typical error against the number of games.", 380)


@base.spec
def _spread(x_title: str) -> object:
    scale = alt.Scale(domain=alt.ExprRef("[first, last]"), nice=False, zero=False)
    x = alt.X("start:Q", title=x_title, scale=scale, axis=ESTIMATE_AXIS)
    up = alt.Scale(domain=alt.ExprRef("[0, top]"), nice=False)
    y = alt.Y("runs:Q", title="Runs", scale=up, axis=alt.Axis(tickMinStep=1, format=",d"))

    def part(name: str) -> Any:
        return base.part(name).encode(x)

    def bars(name: str, colour: str, **look: Any) -> Any:
        # An outline keeps a bar in sight, however narrow it is beside the target.
        marks = part(name).mark_rect(fill=colour, stroke=colour, strokeWidth=0.6, clip=True, **look)
        return marks.encode(y, x2="end:Q", y2=alt.datum(0))

    tips = [percent_tip("start", "From", 8), percent_tip("end", "To", 8), count_tip("runs", "Runs")]
    tips.append(count_tip("met", "On target"))
    words: dict[str, Any] = {"fontSize": 12, "fontWeight": 600, "aria": False}
    exact: dict[str, Any] = {"color": base.ORANGE, "clip": True, "aria": False}
    side = "(datum.start - first) / (last - first)"
    align = alt.ExprRef(f"{side} < 0.1 ? 'left' : {side} > 0.9 ? 'right' : 'center'")
    corner = {"align": alt.ExprRef(f"{side} < 0.45 ? 'right' : 'left'"), "lineBreak": "\n"}
    return base.layered(
        part("target").mark_rect(opacity=0.13, **exact).encode(x2="end:Q"),
        bars("bar", base.GREY, fillOpacity=0.35).encode(tooltip=tips),
        bars("met", base.BLUE, fillOpacity=0.8, aria=False).encode(
            tooltip=[*tips[:2], count_tip("runs", "On target")]
        ),
        part("curve").mark_line(**exact).encode(y),
        part("exact").mark_rule(strokeWidth=2, strokeDash=[6, 4], y=22, y2="height", **exact),
        part("exact")
        .mark_text(color=base.ORANGE, y=11, align=align, **words)
        .encode(text="name:N"),
        part("exact")
        .mark_text(color=base.BLUE, y=11, **corner, **words)
        .encode(x=alt.value(alt.ExprRef(f"{side} < 0.45 ? width - 4 : 4")), text="size:N"),
        params=base.constants("first", "last", "top"),
    )


def spread(repeats: Repeats, chance: Fraction, error: Fraction, x_title: str) -> None:
    """A histogram of the runs' estimates under their normal curve, and the target around them."""
    middle, reach, bins = float(chance), float(error), repeats.spread(chance, error)
    points: list[base.Point] = []
    for start, end, runs, met in bins:
        points.append({"part": "bar", "start": start, "end": end, "runs": runs, "met": met})
        if error and met:
            points.append({"part": "met", "start": start, "end": end, "runs": met})
    # The target sets the scale for as long as the runs fit, so that they are seen to close in.
    half = max(TARGETS_WIDE * reach, 1 / repeats.games)
    while half < max(middle - bins[0].start, bins[-1].end - middle):
        half *= 2
    first, last = max(middle - half, 0.0), min(middle + half, 1.0)
    points += (point for point in _bell(repeats, chance) if first <= point["start"] <= last)
    frame = {"first": first, "last": last, "top": HEADROOM * max(each["runs"] for each in points)}
    size = f"{counted(len(repeats.hits), 'run')} of\n{counted(repeats.games, 'game')}"
    if error:
        size += f"\n{sum(each.met for each in bins):,} on target"
    labels = {"name": "Target" if error else EXACT, "size": size}
    exact = {"part": "exact", "start": middle, **labels, **frame}
    target = {"part": "target", "start": max(middle - reach, 0.0), "end": min(middle + reach, 1.0)}
    alt_text = "The estimates of repeated runs, around the exact value."
    base.draw(_spread(x_title), [exact, target, *points], alt_text, key=SPREAD_KEY)


def _bell(repeats: Repeats, chance: Fraction) -> Iterator[base.Point]:
    # Narrower than one count, the curve would be a spike that flattens the bars.
    if repeats.games * chance * (1 - chance) >= 1:
        bell = NormalDist(float(chance), standard_error(chance, repeats.games))
        area = len(repeats.hits) * repeats.bin_width / repeats.games
        for at in (bell.mean + z * bell.stdev for z in CURVE_STEPS):
            yield {"part": "curve", "start": at, "runs": area * bell.pdf(at)}


@base.spec
def _intervals() -> object:
    y = alt.Y("low:Q", title="Likely range", scale={"zero": False}, axis=ESTIMATE_AXIS)
    scale = alt.Scale(domain=[HOLDS, MISSES], range=[base.BLUE, base.PINK])
    across = alt.Scale(nice=False, zero=False, padding=8)
    runs = layer().encode(
        alt.X("run:Q", title="Run", scale=across, axis={"tickMinStep": 1}),
        alt.Color("verdict:N", scale=scale, legend=base.LEGEND),
        tooltip=[
            count_tip("run", "Run"),
            percent_tip("low", "From", 8),
            percent_tip("high", "To", 8),
            alt.Tooltip("verdict:N", title="Range"),
        ],
    )
    crosses = runs.mark_point(shape="cross", angle=45, filled=True, size=90, opacity=1)
    exact = layer().mark_rule(color=base.ORANGE, strokeWidth=2, strokeDash=[6, 4])
    return base.layered(
        runs.mark_rule(strokeWidth=1.5).encode(y, y2="high:Q"),
        crosses.encode(y="value:Q").transform_filter(alt.datum.verdict == MISSES),
        exact.encode(y="mean(exact):Q"),
    )


def intervals(estimates: Sequence[Estimate], chance: Fraction) -> None:
    """One range for each run, with a cross on those that miss the exact value."""
    points = [
        {"run": run, "verdict": HOLDS if estimate.covers(chance) else MISSES}
        | {"exact": float(chance), **base.estimate_fields(estimate)}
        for run, estimate in enumerate(estimates, start=1)
    ]
    base.draw(_intervals(), points, "The range of each run, against the exact value.")
