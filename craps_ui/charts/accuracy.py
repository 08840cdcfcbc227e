"""Charts of how far simulated answers stray."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import NormalDist

import altair as alt

from craps_core.accuracy import Repeats
from craps_core.estimates import Estimate, standard_error
from craps_ui.charts import base
from craps_ui.charts.base import EXACT, SIMULATED, coloured, count_tip, layer, percent_tip

HOLDS, MISSES = "Holds the exact value", "Misses it"
CURVE_STEPS = [step / 5 for step in range(-17, 18)]
ESTIMATE_AXIS = alt.Axis(
    labelExpr=base.PERCENT_LABEL, tickCount=4, labelOverlap="greedy", labelSeparation=8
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
def _spread() -> object:
    series = (SIMULATED, EXACT)
    x = alt.X("start:Q", title="Estimate", scale={"zero": False}, axis=ESTIMATE_AXIS)
    y = alt.Y("runs:Q", title="Runs")
    tips = [percent_tip("start", "From", 8), percent_tip("end", "To", 8), count_tip("runs", "Runs")]
    bars = layer().mark_rect(opacity=0.75).encode(x, y, x2="end:Q", y2=alt.datum(0), tooltip=tips)
    curve = layer().encode(x="at:Q", y="curve:Q").transform_filter("isValid(datum.curve)")
    middle = curve.mark_area(color=base.ORANGE, opacity=0.3).transform_filter("datum.middle")
    exact = layer().mark_rule(strokeWidth=2, strokeDash=[6, 4]).encode(x="mean(exact):Q")
    return (
        bars.encode(coloured(SIMULATED, *series))
        + middle
        + curve.mark_line(color=base.ORANGE)
        + exact.encode(coloured(EXACT, *series))
    )


def spread(repeats: Repeats, chance: Fraction, with_curve: bool) -> None:
    """A histogram of the estimates, under a normal curve shaded to one standard deviation."""
    blank = dict.fromkeys(("start", "end", "runs", "at", "curve", "middle"))
    points: list[base.Point] = [
        {**blank, "start": float(start), "end": float(end), "runs": runs, "exact": float(chance)}
        for start, end, runs in repeats.spread()
    ]
    if with_curve:
        bell = NormalDist(float(chance), standard_error(chance, repeats.games))
        area = len(repeats.hits) * repeats.bin_width() / repeats.games
        for z in CURVE_STEPS:
            if 0 <= (at := bell.mean + z * bell.stdev) <= 1:
                curve = {"at": at, "curve": area * bell.pdf(at), "middle": abs(z) <= 1}
                points.append({**blank, **curve, "exact": bell.mean})
    base.draw(_spread(), points, "The estimates of repeated runs, around the exact value.")


@base.spec
def _intervals() -> object:
    y = alt.Y("low:Q", title="Estimate and range", scale={"zero": False}, axis=ESTIMATE_AXIS)
    scale = alt.Scale(domain=[HOLDS, MISSES], range=[base.BLUE, base.PINK])
    runs = layer().encode(
        alt.X("run:Q", title="Run", scale={"nice": False}, axis={"tickMinStep": 1}),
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
    return (
        runs.mark_rule(strokeWidth=1.5).encode(y, y2="high:Q")
        + crosses.encode(y="value:Q").transform_filter(alt.datum.verdict == MISSES)
        + exact.encode(y="mean(exact):Q")
    )


def intervals(estimates: Sequence[Estimate], chance: Fraction) -> None:
    """One range for each run, with a cross on those that miss the exact value."""
    points = [
        {"run": run, "verdict": HOLDS if estimate.covers(chance) else MISSES}
        | {"exact": float(chance), **base.estimate_fields(estimate)}
        for run, estimate in enumerate(estimates, start=1)
    ]
    base.draw(_intervals(), points, "The range of each run, against the exact value.")
