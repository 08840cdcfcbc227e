"""Games by their length, with the long ones magnified: the main chart of Game lengths."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import floor, log10
from typing import Any, NamedTuple

import altair as alt
import numpy as np
from numpy.typing import ArrayLike, NDArray

from craps_core.simulation.length_trace import ONE_BY_ONE
from craps_core.simulation.run import Run
from craps_ui.charts import base
from craps_ui.charts.base import EXACT, LOST, SIMULATED, WON, coloured, layer, percent_tip
from craps_ui.text.formats import rough

SMALLEST_SHOWN = 1e-15
DENSE_MARKS = 45
FEW_BARS, MANY_BARS, LONGEST_TAIL_OF_FEW = 25, 45, 20
# The axis ends at one of these, so that a drag moves the bars and not the scale.
TOPS = (0.4, 0.6, 0.8, 1.0)
MAGNIFIED_TO = 0.68  # Of the chart's height, at most.
HALF_BAR = 0.42
# During Play the first games are bricks of one size, so the axis has no meaning yet.
STACKING = f"(head && head.games[0] < {ONE_BY_ONE})"


class Bins(NamedTuple):
    """The bars for games that are long from `tail` throws on. One always starts there."""

    tail: int

    @property
    def bars(self) -> int:
        """How many there are."""
        return FEW_BARS if self.tail <= LONGEST_TAIL_OF_FEW else MANY_BARS

    @property
    def last(self) -> int:
        """The shortest length in the last bar."""
        return max(self.bars, self.tail)

    @property
    def edges(self) -> list[int]:
        """The shortest length in each."""
        return [*range(1, self.bars), self.last]

    def bar_of(self, throws: int) -> int:
        """The bar of a game of this length. The first is 1."""
        return bisect(self.edges, throws)

    def gathered(self, by_length: NDArray[Any]) -> NDArray[Any]:
        """A row for each bar, from a row for each length up to `last`."""
        return np.add.reduceat(by_length, np.array(self.edges) - 1)


class Tail(NamedTuple):
    """The long games, their exact chance as written, and the runs to draw as lines."""

    bins: Bins
    chance: str
    earlier: Sequence[Run]
    kept: Mapping[str, Run]


def _x(field: str) -> alt.X:
    axis = alt.Axis(
        values=[1, *range(5, MANY_BARS + 1, 5)],
        labelExpr="datum.value == bars ? last + '+' : datum.value",
        grid=False,
    )
    scale = alt.Scale(domain=alt.ExprRef("[0.4, bars + 0.9]"), nice=False, zero=False)
    return alt.X(f"{field}:Q", title="Throws in a game", scale=scale, axis=axis)


def _y(field: str, log: bool) -> alt.Y:
    domain = alt.ExprRef("[bottom, top]")
    scale = alt.Scale(type="log" if log else "linear", domain=domain, clamp=True, nice=False)
    axis = (base.LOG_PERCENT_AXIS if log else base.PERCENT_AXIS).copy()
    axis.labelExpr = f"{STACKING} ? '' : {axis['labelExpr']}"
    return alt.Y(f"{field}:Q", title="Share of games" + " (log)" * log, scale=scale, axis=axis)


@base.spec
def _histogram(log: bool, known: str, by_outcome: bool) -> object:
    def part(name: str) -> Any:
        return layer().transform_filter(f"datum.part == '{name}'")

    def so_far(outcome: str, column: int) -> str:
        count = f"head.bars[2 * datum.bar - {2 - column}]"
        return f"head ? {count} / max(head.games[0], {ONE_BY_ONE}) : datum.{outcome}"

    series = (WON, LOST, known) if by_outcome else (SIMULATED, known)
    bars = part("bar").transform_calculate(
        left=f"datum.bar - {HALF_BAR}",
        right=f"datum.bar + {HALF_BAR}",
        ground="bottom",
        won_now=so_far("won", 0),
        all_now=f"max(datum.won_now + ({so_far('lost', 1)}), bottom)",
    )
    blocks = bars.mark_rect(aria=False).encode(_x("left"), x2="right:Q")
    stack = {WON: ("ground", "won_now"), LOST: ("won_now", "all_now")}
    solid = [
        blocks.encode(_y(top, log), coloured(name, *series), y2=f"{foot}:Q")
        for name, (foot, top) in (
            stack if by_outcome else {SIMULATED: ("ground", "all_now")}
        ).items()
    ]
    is_magnified = "datum.times > 1"
    pale = (
        blocks.transform_filter(is_magnified)
        .transform_calculate(tall="datum.all_now * datum.times")
        .encode(_y("tall", log), y2="ground:Q", color=alt.value(base.BLUE), opacity=alt.value(0.3))
    )
    exact = (
        base.exact_marks(DENSE_MARKS)
        .transform_filter(f"datum.part == 'bar' && datum.exact >= bottom && !{STACKING}")
        .transform_calculate(mark="datum.exact * datum.times")
        .encode(_x("bar"), _y("mark", log), coloured(known, *series))
    )
    tips = [
        alt.Tooltip("label:N", title="Throws"),
        base.count_tip("games", "Games"),
        *[percent_tip(name.lower(), name) for name in (WON, LOST) if by_outcome],
        percent_tip("share", "Share of games"),
        percent_tip("exact", known),
    ]
    columns = bars.mark_rect(opacity=0).encode(_x("left"), x2="right:Q", tooltip=tips)
    lines = {"x": _x("bar"), "y": _y("share", log), "detail": "line:N"}
    earlier = part("earlier").mark_line(color=base.BLUE, opacity=0.45, strokeWidth=1, aria=False)
    kept = part("kept").mark_line(color=base.INK, opacity=0.7, strokeWidth=1.3, aria=False)
    letters = part("letter").mark_text(color=base.INK, dx=6, dy=-8, fontWeight=700, fontSize=13)
    falling = (
        bars.transform_filter("head && datum.bar == head.drop")
        .mark_circle(size=110, opacity=1, color=base.BLUE, aria=False)
        .encode(_x("bar"), y=alt.value(alt.ExprRef("head.fallen * scale('y', datum.all_now)")))
    )
    return alt.layer(
        *_zone(part("zone")),
        pale,
        *solid,
        earlier.encode(**lines),
        kept.encode(base.dashes(), **lines),
        letters.encode(text="letter:N", **lines),
        exact,
        falling,
        columns,
    ).add_params(base.playhead(), *base.constants("bars", "last", "bottom", "top"))


def _zone(zone: Any) -> Iterator[Any]:
    """The shade over the long games, and its words."""
    shade = zone.mark_rect(color=base.BLUE, opacity=0.08, aria=False)
    yield shade.encode(_x("bar"), x2=alt.value("width"))
    for field, y, weight in (("heading", 13, 700), ("remark", 29, 400)):
        look = {"align": "right", "x": "width", "dx": -6, "y": y, "fontWeight": weight}
        words = zone.mark_text(color=base.BLUE, fontSize=13, **look)
        yield words.encode(text=f"{field}:N")


def histogram(
    counts: ArrayLike,
    chances: ArrayLike,
    tail: Tail | None = None,
    *,
    log: bool = False,
    known: str = EXACT,
    by_outcome: bool = True,
) -> None:
    """Rows of (won, lost) for each bar, counted and exact. A log scale cannot stack the two."""
    games, exact = np.asarray(counts, dtype=float), np.asarray(chances).sum(axis=1)
    shares = games / games.sum()
    edges = tail.bins.edges if tail else list(range(1, len(games) + 1))
    kept = [_shares(run, tail.bins) for run in tail.kept.values()] if tail else []
    frame = _frame(np.concatenate([shares.sum(axis=1), exact, *kept]), log)
    first_long = tail.bins.bar_of(tail.bins.tail) if tail else len(edges) + 1
    times = np.ones(len(edges))
    if tail and not log:
        times[first_long - 1 :] = _magnification(exact[first_long - 1 :].max(), frame["top"])
    columns = zip(_labels(edges), games.sum(axis=1), shares.tolist(), exact, times, strict=True)
    points: list[base.Point] = [
        {"part": "bar", "bar": bar, "label": label, "games": count, "times": factor}
        | {"won": won, "lost": lost, "share": won + lost, "exact": chance}
        for bar, (label, count, (won, lost), chance, factor) in enumerate(columns, start=1)
    ]
    if tail:
        points += [_zone_point(tail, first_long, times[-1]), *_lines(tail, times)]
    points[0] = {**points[0], **frame, "bars": len(edges), "last": edges[-1], "letter": ""}
    chart = _histogram(log, known, by_outcome and not log)
    base.draw(chart, points, "The share of games of each length.", height=360)


def _frame(shares: NDArray[np.float64], log: bool) -> dict[str, float]:
    if log:
        smallest = shares[shares >= SMALLEST_SHOWN].min()
        return {"bottom": 10.0 ** floor(log10(smallest) - 0.1), "top": 1.0}
    return {"bottom": 0.0, "top": next((top for top in TOPS if shares.max() < top), 1.0)}


def _labels(edges: Sequence[int]) -> list[str]:
    spans = pairwise(edges)
    return [*(f"{a}" if b == a + 1 else f"{a} to {b - 1}" for a, b in spans), f"{edges[-1]}+"]


def _magnification(tallest: float, top: float) -> float:
    """The greatest of 1, 2, 5, 10, 20 ... that leaves the tallest long bar below the words."""
    if tallest < SMALLEST_SHOWN:
        return 1
    room = max(MAGNIFIED_TO * top / tallest, 1)
    power = 10.0 ** floor(log10(room))
    return next(step * power for step in (5, 2, 1) if step * power <= room)


def _zone_point(tail: Tail, first_long: int, times: float) -> base.Point:
    return {
        "part": "zone",
        "bar": first_long - 0.5,
        "heading": f"{tail.bins.tail:,} or more throws: {tail.chance}",
        "remark": f"Pale bars: magnified {rough(times)} times" if times > 1 else "",
    }


def _shares(run: Run, bins: Bins) -> NDArray[np.float64]:
    return np.asarray(bins.gathered(run.length_counts(bins.last)).sum(axis=1) / run.games)


def _lines(tail: Tail, times: NDArray[np.float64]) -> Iterator[base.Point]:
    """The other runs, magnified where the bars are. A line breaks where its scale does."""
    runs = {**{str(number): run for number, run in enumerate(tail.earlier)}, **tail.kept}
    for name, run in runs.items():
        heights = (_shares(run, tail.bins) * times).tolist()
        look = {"part": "kept", "letter": name} if name in tail.kept else {"part": "earlier"}
        for bar, (share, factor) in enumerate(zip(heights, times, strict=True), start=1):
            yield {**look, "bar": bar, "share": share, "line": f"{name} {factor}"}
        if name in tail.kept:
            at = 2 + list(base.DASHES).index(name)  # Each letter has a bar to itself.
            yield {**look, "part": "letter", "bar": at, "share": heights[at - 1], "line": name}
