"""Charts of what bets cost, and of how evenings go."""

from collections.abc import Iterator, Mapping
from math import ceil, floor
from typing import Any, NamedTuple

import altair as alt

from craps_core.betting.summary import PERCENTILES, SAMPLE_PATHS, Evenings, usual_nets
from craps_ui.charts import base
from craps_ui.charts.base import LOST, WON, layer

DOLLAR_LABEL = "format(datum.value, datum.value % 1 ? '$,.2f' : '$,d')"
DOLLAR_AXIS = alt.Axis(
    labelExpr=DOLLAR_LABEL, tickCount=5, labelOverlap="greedy", labelSeparation=8
)
WHOLE_AXIS = alt.Axis(tickMinStep=1, format=",d", tickCount=5)
# The ranking's axis moves in steps of this many dollars, so that a drag moves the bars and not it.
AXIS_STEP = 20
OUTCOME_WIDTH = 88
BINS = 40
# Of a histogram's row. Its title has the rest.
TALLEST_BAR = 0.64
NOTE: dict[str, Any] = {"color": base.GREY, "fontSize": 12, "aria": False}


class Loss(NamedTuple):
    """Dollars lost for each $100, in words too. `fair` is None if the dice are fair themselves."""

    yours: float
    fair: float | None
    outcome: str
    explanation: str


def _dollar_tip(field: str, title: str) -> alt.Tooltip:
    return alt.Tooltip(f"{field}:Q", title=title, format="$,.2f")


def _colour(is_ahead: bool) -> str:
    return base.COLOURS[WON if is_ahead else LOST]


@base.spec
def _ranking() -> object:
    def loss(field: str) -> alt.X:
        ends: list[Any] = [0, alt.ExprRef(f"width - {OUTCOME_WIDTH}")]
        scale = alt.Scale(domain=alt.ExprRef("[least, most]"), range=ends, nice=False)
        return alt.X(f"{field}:Q", title="Average loss per $100", axis=DOLLAR_AXIS, scale=scale)

    colour, row = alt.Color("colour:N", scale=None), alt.RelativeBandSize(0.55)
    tall = "0.85 * bandwidth('y')"
    fair = layer().transform_filter("isValid(datum.fair)").encode(loss("fair"))
    first = fair.transform_filter("datum._row == 1")
    outcome = layer().mark_text(align="right", x="width", fontSize=13, fontWeight=600, aria=False)
    return (
        alt.layer(
            layer().mark_bar(height=row, cornerRadius=2).encode(loss("yours"), colour),
            fair.mark_tick(color=base.GREY, thickness=3, size=alt.ExprRef(tall), opacity=1),
            first.mark_text(text="fair dice", dy=alt.ExprRef(f"-{tall} / 2 - 6"), **NOTE),
            outcome.encode(colour, text="outcome:N"),
        )
        .encode(
            y=alt.Y(
                "bet:N", title=None, sort=None, axis={"labelLimit": 190, "labelOverlap": False}
            ),
            tooltip=[
                alt.Tooltip("bet:N", title="Bet"),
                alt.Tooltip("explanation:N", title="How it wins"),
            ],
        )
        .add_params(*base.constants("least", "most"))
    )


def ranking(losses: Mapping[str, Loss]) -> None:
    """A bar for each bet, by its title."""
    steps = [x / AXIS_STEP for each in losses.values() for x in (each.yours, each.fair or 0)]
    ends = {"least": AXIS_STEP * floor(min(0, *steps)), "most": AXIS_STEP * ceil(max(1, *steps))}
    points = [
        {"bet": title, **loss._asdict(), "colour": _colour(loss.yours < 0), **ends}
        for title, loss in losses.items()
    ]
    base.draw(_ranking(), points, "Bets ranked from the cheapest to the dearest.")


@base.spec
def _results() -> object:
    def part(name: str) -> Any:
        across = {"nice": False, "padding": 8}
        return (
            layer()
            .transform_filter(f"datum.part == '{name}'")
            .encode(
                alt.X("net:Q", title="Result of an evening", axis=DOLLAR_AXIS, scale=across),
                alt.Y("top:Q", axis=None, scale={"nice": False}),
            )
        )

    tips = [
        alt.Tooltip("title:N", title="Played with"),
        _dollar_tip("least", "From"),
        _dollar_tip("most", "To"),
        base.percent_tip("share", "Evenings"),
    ]
    bars = part("bar").mark_rect(xOffset=0.5, x2Offset=-0.5)
    mean, level = part("mean"), part("level")
    floors = layer().transform_filter("datum.part == 'mean'").encode(alt.Y("row:Q", axis=None))
    title: dict[str, Any] = {
        "align": "left",
        "baseline": "bottom",
        "fontSize": alt.ExprRef("height < 250 ? 12 : 14"),
        "fontWeight": 600,
    }
    return alt.layer(
        bars.encode(alt.Color("colour:N", scale=None), x2="end:Q", y2="row:Q", tooltip=tips),
        level.mark_rule(color=base.GREY, aria=False).encode(y2="row:Q"),
        level.mark_text(text="◀ behind", align="right", dx=-5, dy=-7, **NOTE),
        level.mark_text(text="ahead ▶", align="left", dx=5, dy=-7, **NOTE),
        mean.mark_rule(color=base.BLUE, strokeWidth=2.5, aria=False).encode(y2="row:Q"),
        mean.transform_filter("datum.row == 0").mark_text(
            text="mean", align="right", dx=-3, dy=-6, **NOTE | {"color": base.BLUE}
        ),
        floors.mark_rule(color=base.GREY, strokeWidth=0.5, aria=False),
        mean.mark_text(color=base.GREY, **title).encode(x=alt.value(0), text="title:N"),
    )


def results(runs: Mapping[str, Evenings]) -> None:
    """A histogram of each run's net results, by its title, one under another on one axis."""
    within = usual_nets(runs.values())
    points: list[base.Point] = [{"part": "level", "net": 0.0, "row": 0, "top": float(len(runs))}]
    for row, (title, run) in enumerate(reversed([*runs.items()])):
        here = {"title": title, "row": row}
        points += ({"part": "bar", **here, **bar} for bar in _bars(run, within, row))
        mean = float(run.net.mean()) / 100
        points.append({"part": "mean", **here, "net": mean, "top": row + TALLEST_BAR})
    base.draw(_results(), points, "How far behind or ahead the evenings end.", 340)


def _bars(run: Evenings, within: tuple[int, int], row: int) -> Iterator[base.Point]:
    bars = [(low - run.start, high - run.start, s) for low, high, s in run.spread(BINS, within)]
    tallest = max(share for *_, share in bars)
    for low, high, share in bars:
        if share:
            # The outermost bars hold the rare results beyond them too.
            least = int(run.net.min()) if low == bars[0][0] else low
            most = int(run.net.max()) if high == bars[-1][1] else high - 1
            yield {
                **{"net": (low - 1) / 100, "end": (high - 1) / 100, "share": share},
                **{"least": least / 100, "most": most / 100, "colour": _colour(low > 0)},
                "top": row + TALLEST_BAR * share / tallest,
            }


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
