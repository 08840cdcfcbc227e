"""Games by their length, with a close-up of the long ones: the main chart of Game lengths."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import floor, log10
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from craps_core.simulation.run import Run
from craps_ui.charts import base
from craps_ui.charts.base import EXACT
from craps_ui.charts.length_layers import Look, layers

Shares = NDArray[np.float64]

SMALLEST_SHOWN = 1e-12  # One game of the largest run.
FEW_BARS, MANY_BARS, LONGEST_TAIL_OF_FEW = 25, 45, 20
# An axis ends at one of these, so that a drag moves the bars and not the scale.
TOPS = (0.4, 0.6, 0.8, 1.0)
CLOSE_TOPS = [step * 10.0**power for power in range(-6, 1) for step in (1, 1.5, 2, 4, 6)]
# Of the chart's height: long bars below the first get a close-up, which hangs above the second.
HARD_TO_SEE, UNDER_THE_CLOSE_UP = 0.25, 0.14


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


class LongGames(NamedTuple):
    """The long games, their exact chance as written, and what to draw beside the bars."""

    bins: Bins
    chance: str
    earlier: Sequence[Run]
    kept: Mapping[str, Run]
    # Where the dice are loaded: fair dice's exact rows of (won, lost), and their long games.
    fair: ArrayLike | None = None
    fair_chance: str = ""


def histogram(
    counts: ArrayLike,
    chances: ArrayLike,
    tail: LongGames | None = None,
    *,
    log: bool = False,
    known: str = EXACT,
    by_outcome: bool = True,
) -> None:
    """Rows of (won, lost) for each bar, counted and exact. A log scale cannot stack the two."""
    games = np.asarray(counts, dtype=float)
    edges = tail.bins.edges if tail else list(range(1, len(games) + 1))
    won, lost = games.T / games.sum()
    heights = {"share": won + lost, "exact": np.asarray(chances).sum(axis=1)}
    if tail and tail.fair is not None:
        heights["fair"] = np.asarray(tail.fair).sum(axis=1)
    columns = {"games": games.sum(axis=1), "won": won, "lost": lost, **heights}
    rows = np.column_stack([*columns.values()]).tolist()
    points: list[base.Point] = [
        {"part": "bar", "bar": bar, "label": label, **dict(zip(columns, row, strict=True))}
        for bar, (label, row) in enumerate(zip(_labels(edges), rows, strict=True), start=1)
    ]
    runs = {**{str(n): run for n, run in enumerate(tail.earlier)}, **tail.kept} if tail else {}
    lines = {name: _shares(run, tail.bins) for name, run in runs.items()} if tail else {}
    drawn = np.array([*heights.values(), *lines.values()])
    frame: dict[str, Any] = {"bars": len(edges), "last": edges[-1], **_frame(drawn, log)}
    if tail:
        points += _lines(lines, tail.kept)
        frame |= _long_games(tail, drawn, heights["exact"], frame["top"])
    points[0] = {**points[0], **frame, "letter": ""}
    # A title that named the wide bar's end would need a new chart for every threshold.
    wide_bars = (f"; bar {a} reaches to the last" for a, b in pairwise(edges) if b > a + 1)
    look = Look(
        known,
        "Throws in a game" + "".join(wide_bars),
        log=log,
        by_outcome=by_outcome and not log,
        has_fair="fair" in heights,
        has_lines=bool(lines),
        has_tail=tail is not None,
        has_close_up=not log and frame.get("close_top", 0) > 0,
        has_too_rare=log and bool(((drawn > 0) & (drawn < SMALLEST_SHOWN)).any()),
    )
    key = (
        "Bars are the games played, and diamonds the exact chances."
        + " The outline is the exact chance with fair dice." * look.has_fair
        + " Thin lines are other runs." * look.has_lines
    )
    base.draw(layers(look), points, "The share of games of each length.", height=360, key=key)


def _frame(drawn: Shares, log: bool) -> dict[str, float]:
    if log:
        smallest = drawn[drawn >= SMALLEST_SHOWN].min()
        return {"bottom": float(f"1e{max(floor(log10(smallest) - 0.1), -12)}"), "top": 1.0}
    return {"bottom": 0.0, "top": next((top for top in TOPS if drawn.max() < top), 1.0)}


def _long_games(tail: LongGames, drawn: Shares, exact: Shares, top: float) -> dict[str, Any]:
    """Their words, and their close-up's axis, which ends at 0 if a close-up would show no more."""
    first = tail.bins.bar_of(tail.bins.tail)
    needs_close_up = CLOSE_TOPS[0] / 2 < exact[first - 1 :].max() < HARD_TO_SEE * top
    tallest = drawn[:, first - 1 :].max()
    close_top = next(each for each in CLOSE_TOPS if tallest <= each) * bool(needs_close_up)
    under_it = drawn[:, min(first - 1, tail.bins.bars // 3) :].max()
    return {
        "first_long": first,
        "close_top": close_top,
        "is_beside": bool(max(under_it, close_top / 1.5) > UNDER_THE_CLOSE_UP * top),
        "heading": f"{tail.bins.tail:,}+ throws, exact: {tail.chance}",
        "fair_heading": tail.fair_chance and f"Fair dice: {tail.fair_chance}",
    }


def _labels(edges: Sequence[int]) -> list[str]:
    spans = pairwise(edges)
    return [*(f"{a}" if b == a + 1 else f"{a} to {b - 1}" for a, b in spans), f"{edges[-1]}+"]


def _shares(run: Run, bins: Bins) -> Shares:
    return np.asarray(bins.gathered(run.length_counts(bins.last)).sum(axis=1) / run.games)


def _lines(lines: Mapping[str, Shares], kept: Mapping[str, Run]) -> Iterator[base.Point]:
    for name, shares in lines.items():
        look = {"part": "kept", "letter": name} if name in kept else {"part": "earlier"}
        for bar, share in enumerate(shares.tolist(), start=1):
            yield {**look, "bar": bar, "share": share, "line": name}
        if name in kept:
            # Each letter has room to itself.
            at = 2 + list(base.DASHES).index(name) * round(len(shares) / FEW_BARS)
            yield {**look, "part": "letter", "bar": at, "share": shares[at - 1], "line": name}
