"""Charts of what bets cost."""

from collections.abc import Mapping
from fractions import Fraction

import altair as alt

from craps_core.bets.summary import PERCENTILES, SAMPLE_PATHS, Evenings
from craps_ui.charts import base
from craps_ui.charts.base import FAIR, YOURS, layer

ROW_HEIGHT = 27
DOLLAR_LABEL = "format(datum.value, datum.value % 1 ? '$,.2f' : '$,d')"
DOLLAR_AXIS = alt.Axis(
    labelExpr=DOLLAR_LABEL, tickCount=5, labelOverlap="greedy", labelSeparation=8
)
WHOLE_AXIS = alt.Axis(tickMinStep=1, format=",d", tickCount=5)


def _dollar_tip(field: str, title: str) -> alt.Tooltip:
    return alt.Tooltip(f"{field}:Q", title=title, format="$,.2f")


@base.spec
def _ranking() -> object:
    def loss(field: str) -> alt.X:
        return alt.X(f"{field}:Q", title="Average loss per $100", axis=DOLLAR_AXIS)

    bars = layer().mark_bar(size=11).encode(loss("yours"), base.coloured(YOURS, YOURS, FAIR))
    ticks = layer().mark_tick(thickness=3, size=21, opacity=1)
    return (bars + ticks.encode(loss("fair"), base.coloured(FAIR, YOURS, FAIR))).encode(
        y=alt.Y("bet:N", title=None, sort=None, axis={"labelLimit": 190, "labelOverlap": False}),
        tooltip=[
            alt.Tooltip("bet:N", title="Bet"),
            _dollar_tip("yours", "Loss with your dice"),
            _dollar_tip("fair", "Loss with fair dice"),
        ],
    )


def ranking(edges: Mapping[str, tuple[Fraction, Fraction]]) -> None:
    """For each bet's title, its edge with the user's dice and with fair ones."""
    points = [
        {"bet": title, "yours": float(100 * yours), "fair": float(100 * fair)}
        for title, (yours, fair) in edges.items()
    ]
    height = 115 + ROW_HEIGHT * len(points)
    base.draw(_ranking(), points, "Bets ranked from the cheapest to the dearest.", height)


def _money(evenings: Evenings) -> str:
    return "Bankroll" if evenings.bankroll else "Net result"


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
    return alt.layer(
        band.encode(money("p5"), y2="p95:Q"),
        band.encode(money("p25"), y2="p75:Q"),
        *(
            times.mark_line(color=base.GREY, strokeWidth=1).encode(money(f"path{index}"))
            for index in range(SAMPLE_PATHS)
        ),
        median.encode(money("p50"), tooltip=[base.count_tip("time", clock.capitalize()), *tips]),
    )


def fan(evenings: Evenings) -> None:
    """Percentiles of the money as the evening goes on, with a few single evenings."""
    points = [
        {"time": time}
        | {f"p{rank}": amount / 100 for rank, amount in zip(PERCENTILES, fan, strict=True)}
        | {f"path{index}": amount / 100 for index, amount in enumerate(paths)}
        for time, fan, paths in zip(evenings.times, evenings.fan, evenings.paths, strict=True)
    ]
    chart = _fan(evenings.clock, _money(evenings))
    base.draw(chart, points, "How the evenings' money spreads out as they go on.")


@base.spec
def _finals(title: str) -> object:
    bars = (
        layer()
        .mark_rect(color=base.BLUE)
        .encode(
            alt.X("start:Q", title=f"{title} at the end", axis=DOLLAR_AXIS, scale={"zero": False}),
            alt.Y("share:Q", title="Share of evenings", axis=base.PERCENT_AXIS),
            x2="end:Q",
            y2=alt.datum(0),
            tooltip=[
                _dollar_tip("start", "From"),
                _dollar_tip("end", "To below"),
                base.percent_tip("share", "Evenings"),
            ],
        )
    )
    start = layer().mark_rule(color=base.GREY, strokeWidth=2, strokeDash=[6, 4])
    return bars + start.encode(x="mean(began):Q")


def finals(evenings: Evenings) -> None:
    """A histogram of the money at the end, with a line where it began."""
    points = [
        {"start": start / 100, "end": end / 100, "share": share, "began": evenings.start / 100}
        for start, end, share in evenings.spread()
    ]
    base.draw(_finals(_money(evenings)), points, "How much money the evenings end with.")
