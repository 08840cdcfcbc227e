"""A live class as dots that stack into a bell: a row for each round, all on one axis."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor, log10, sqrt
from typing import Any

import altair as alt

from craps_core.classroom.live import Round, bell_span, outline
from craps_core.classroom.mystery import FAIR_WIN
from craps_core.wording import counted
from craps_ui.charts import base
from craps_ui.charts.base import Point
from craps_ui.runtime import results
from craps_ui.text.formats import Measurement, percent

DOT, EXACT, FAIR = (base.COLOURS[name] for name in (base.SIMULATED, base.EXACT, base.FAIR))
MOST_COLUMNS, GUESS_COLUMN, CROWD, FEW = 64, 5, 100, 12
LARGEST_DOT, ROW_HEIGHT = 46, 150  # In pixels.
FONT = "(width > 700 ? 18 : width > 450 ? 15 : 13)"


def rounds(shown: Sequence[Round], own_place: int | None = None) -> None:
    """The latest round is on top. `own_place` marks one of its dots."""
    low, high = _extent(shown)
    points: list[Point] = [{"low": low, "high": high, "rows": len(shown)}]
    for row, each in enumerate(shown):
        is_latest = each is shown[-1]
        marks = list(_round(each, high - low, is_latest, own_place if is_latest else None))
        points += _in_row(marks, row)
    words = "Each player's share of games won, as a dot. Close results share a column."
    chart = _dots("Share of games won: a dot for each player, in the nearest column")
    base.draw(chart, points, words, 130 + ROW_HEIGHT * len(shown))


def guesses(now: Round) -> None:
    """The guesses, beside the exact chance of a revealed round."""
    columns = [round(100 * each / GUESS_COLUMN) * GUESS_COLUMN / 100 for each in now.guesses]
    dots = _stacked(columns, [f"Guessed {percent(each, 1)}" for each in now.guesses], base.GREY)
    win = _win(now)
    assert win is not None
    marks = [{"part": "name", "text": "The guesses", "column": GUESS_COLUMN / 100}, *dots]
    marks.append(_line(win, f"Exact: {percent(win)}", EXACT, "center"))
    points = [{"low": 0.0, "high": 1.0, "rows": 1}, *_in_row(marks, 0)]
    chart = _dots(f"Guesses, to the nearest {GUESS_COLUMN}%")
    base.draw(chart, points, "Each player's guess, as a dot.", 130 + ROW_HEIGHT)


def _win(each: Round) -> Fraction | None:
    return results.exact(each.dice, each.rules).win if each.is_revealed and each.dice else None


def _curves(each: Round) -> dict[Fraction, str]:
    """The win chance of each bell that may be shown, and its colour."""
    win = _win(each)
    return ({FAIR_WIN: FAIR} if each.is_mystery else {}) | ({} if win is None else {win: EXACT})


def _extent(shown: Sequence[Round]) -> tuple[float, float]:
    """Round ends that hold everything, and that give no hidden chance away."""
    shares: list[float] = []
    for each in shown:
        shares += [wins / each.games for wins in each.wins]
        spans = [bell_span(each.games, win) for win in _curves(each)]
        if each.wins:
            shares += [each.pooled.low, each.pooled.high]
            spans = spans or [bell_span(each.games, each.pooled.value)]
        shares += [span[end] / each.games for span in spans for end in (0, -1)]
    if len(set(shares)) < 2:
        return 0.0, 1.0
    step = 10 ** floor(log10(max(shares) - min(shares))) / 2
    return floor(min(shares) / step) * step, min(ceil(max(shares) / step) * step, 1.0)


def _round(
    each: Round, extent: float, is_latest: bool, own: int | None
) -> Iterator[dict[str, Any]]:
    games, players, win = each.games, len(each.wins), _win(each)
    # A column is this many wins wide: two fifths of a standard deviation, and half that in a crowd.
    wide = max(
        round(sqrt(games) / (5 if players < CROWD else 10)), ceil(extent * games / MOST_COLUMNS), 1
    )
    name = f"Round {each.number}: {counted(games, 'game')} each"
    yield {"part": "name", "text": name, "column": wide / games}
    for chance, colour in _curves(each).items():
        corners = outline(games, chance, bell_span(games, chance))
        scale, curve = max(players, FEW) * wide, f"{each.number} {colour}"
        for order, (wins, share) in enumerate(corners):
            at = {"x": wins / games, "dots": share * scale, "order": order}
            yield {"part": "curve", "curve": curve, "colour": colour, **at}
        if colour == FAIR and is_latest:
            yield {"part": "key", "text": "Curve: fair dice"}
    starts = [wins - wins % wide for wins in each.wins]
    columns = [(start + min(start + wide - 1, games)) / 2 / games for start in starts]
    dots = _stacked(columns, [f"Won {wins:,} of {games:,}" for wins in each.wins], DOT)
    if own is not None:
        dots[own] |= {"part": "own", "colour": base.INK}
    elif dots and is_latest:
        dots[-1]["part"] = "newest"
    yield from dots
    is_left = win is not None and players > 0 and each.pooled.value < win
    if players:
        pooled = each.pooled
        yield {"part": "range", "x": pooled.low, "x2": pooled.high, "colour": DOT}
        side = "center" if win is None else "right" if is_left else "left"
        yield _line(pooled.value, f"The class: {Measurement(pooled, None).value}", DOT, side)
    if win is not None:
        yield _line(win, f"Exact: {percent(win)}", EXACT, "left" if is_left else "right")


def _line(at: float | Fraction, text: str, colour: str, side: str) -> dict[str, Any]:
    return {"part": "line", "x": float(at), "text": text, "colour": colour, "side": side}


def _stacked(columns: Sequence[float], texts: Sequence[str], colour: str) -> list[dict[str, Any]]:
    """Each dot lands on those before it, and so never moves."""
    heights: Counter[float] = Counter()
    dots = []
    for x, text in zip(columns, texts, strict=True):
        dots.append(
            {"part": "dot", "x": x, "dots": heights[x] + 0.5, "text": text, "colour": colour}
        )
        heights[x] += 1
    return dots


def _in_row(marks: Sequence[Point], row: int) -> list[Point]:
    """The first mark has the width of the row's columns."""
    tallest = max(mark.get("dots", 0) for mark in marks) + 0.5
    return [
        {**mark, "row": row, "tallest": tallest, "column": marks[0]["column"]} for mark in marks
    ]


@base.spec
def _dots(axis_title: str) -> Any:
    font, colour = alt.ExprRef(FONT), alt.Color("colour:N", scale=None)
    axis = alt.Axis(
        labelExpr="datum.value < 0 || datum.value > 1 ? '' : format(datum.value, '.12~p')",
        tickCount=alt.ExprRef("max(4, width / 110)"),
        labelFontSize=font,
        labelOverlap="parity",
        labelSeparation=8,
        grid=False,
        ticks=True,
    )
    scale = alt.Scale(domain=alt.ExprRef("[low, high]"), padding=18, nice=False, zero=False)
    x = alt.X("x:Q", title=axis_title, scale=scale, axis=axis)
    y, ground, roof = (alt.ExprRef(f"datum.{name}") for name in ("level", "ground", "roof"))
    quiet: dict[str, Any] = {"aria": False, "tooltip": False}
    bold: dict[str, Any] = {"fontSize": font, "fontWeight": 600, **quiet}

    def dots(part: str, **look: Any) -> Any:
        size = alt.ExprRef("pow(max(datum.unit * 0.94, 4), 2)")
        marks = base.part(part).mark_circle(y=y, size=size, opacity=1, **look)
        return marks.encode(x, colour, tooltip="text:N").properties(name=part)

    def heading(part: str, **look: Any) -> Any:
        top = alt.ExprRef(f"datum.roof - {FONT} * 1.3")
        return base.part(part).mark_text(y=top, baseline="bottom", **look).encode(text="text:N")

    along = x, colour, alt.Detail("curve:N"), alt.Order("order:Q")
    above = alt.ExprRef(f"datum.roof - {FONT} * 0.2")
    own_top = alt.ExprRef(f"datum.roof + {FONT} * 1.3")
    layers = [
        base.part("name")
        .mark_rule(x=0, x2="width", y=ground, **quiet)
        .encode(color=alt.value(base.GREY)),
        base.part("curve")
        .mark_area(y=y, y2=ground, orient="vertical", opacity=0.16, **quiet)
        .encode(*along[:3]),
        base.part("curve").mark_line(y=y, strokeWidth=2, **quiet).encode(*along),
        base.part("range")
        .mark_rect(y=roof, y2=ground, opacity=0.14, **quiet)
        .encode(x, colour, x2="x2:Q"),
        dots("dot"),
        dots("newest"),
        base.part("line").mark_rule(y=roof, y2=ground, strokeWidth=2.5, **quiet).encode(x, colour),
        base.part("own").mark_rule(y=own_top, y2=y, **quiet).encode(x, colour),
        dots("own"),
        base.part("own")
        .mark_text(y=own_top, text="You", baseline="bottom", **bold)
        .encode(x, colour),
        base.part("line")
        .mark_text(
            y=above,
            baseline="bottom",
            align=alt.ExprRef("datum.side"),
            dx=alt.ExprRef("datum.side == 'left' ? 3 : datum.side == 'right' ? -3 : 0"),
            **bold,
        )
        .encode(x, colour, text="text:N"),
        heading("name", x=0, align="left", color=base.INK, fontSize=font, **quiet),
        # Anywhere beside the curve, dots could land on it.
        heading("key", x="width", align="right", color=FAIR, **bold),
    ]
    # Only the browser knows the room, and so how large a dot can be.
    return base.layered(*layers, params=base.constants("low", "high", "rows")).transform_calculate(
        ground="height * (1 - datum.row / rows)",
        roof=f"datum.ground - height / rows + {FONT} * 2.7",
        unit=f"min({LARGEST_DOT}, datum.column / (high - low) * (width - 36), "
        "(datum.ground - datum.roof) * 0.88 / datum.tallest)",
        level="datum.ground - datum.dots * datum.unit",
    )
