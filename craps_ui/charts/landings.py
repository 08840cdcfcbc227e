"""Where luck alone lands a run, with a result placed in it and its tail shaded."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

import altair as alt

from craps_core.inference.result_check import Claim, Tail, usual_wins, wins_bars
from craps_core.wording import counted
from craps_ui.charts import base
from craps_ui.text.luck import brief_chance

# Bells peak at 1. Each label has a height of its own above that, so that nothing covers it.
LUCK_HEIGHT, CAUSE_HEIGHT, YOURS_HEIGHT, TOP = 1.02, 1.15, 1.52, 1.6
FAINT, STRONG = 0.3, 0.75
LETTER = 7  # Pixels, or a little more.

_wins_bars = lru_cache(64)(wins_bars)


@base.spec
def _landings() -> object:
    axis = alt.Axis(labelExpr=base.PERCENT_LABEL, tickCount=6, labelOverlap="greedy", grid=False)
    x = alt.X("rate:Q", title="Win rate", scale={"zero": False, "nice": False}, axis=axis)
    y = alt.Y("height:Q", axis=None, scale={"domain": [0, TOP], "nice": False}, stack=None)
    place = x, y, alt.Color("colour:N", scale=None)
    marks = base.part("mark").encode(*place)
    # A label leans away from the other lines, where it has the room.
    at, room = "scale('x', datum.rate)", f"{LETTER} * datum.letters"
    leftwards = f"(datum.leans_left ? {at} > min({room}, width / 2) : {at} > width / 2"
    leftwards += f" && width - {at} < {room})"
    return base.layered(
        base.part("bar")
        .mark_rect(aria=False, tooltip=False)
        .encode(*place, alt.Opacity("shade:Q", scale=None), x2="high:Q", y2=alt.datum(0)),
        marks.mark_rule(
            strokeWidth=2, strokeDash=alt.ExprRef("datum.is_exact ? [6, 4] : []")
        ).encode(y2=alt.datum(0), tooltip=[base.percent_tip("rate", "Win rate", 8)]),
        marks.mark_text(
            align=alt.ExprRef(f"{leftwards} ? 'right' : 'left'"),
            dx=alt.ExprRef(f"{leftwards} ? -4 : 4"),
            dy=alt.ExprRef("datum.is_exact ? -6 : 0"),
            lineBreak="\n",
            fontSize=12,
            fontWeight=600,
            aria=False,
            tooltip=False,
        ).encode(text="name:N"),
    )


def landings(
    games: int,
    win: Fraction,
    claim: Claim | None = None,
    *,
    luck: str = "Luck alone",
    yours: str = "Your result",
    cause: Fraction | None = None,
    colour: str = base.ORANGE,
    about: str = "",
) -> None:
    """The runs of this win chance, and those of a `cause`.

    A result's tail is shaded. Without a result, it is the likely range. Where the games
    keep changing, a fixed text `about` the chart saves building it anew.
    """
    is_low = claim is not None and claim.rate < win
    if claim is None:
        fewest, most = usual_wins(games, win)
        points = _bell(games, win, colour, (fewest, most), colour)
    elif claim.possible_wins():
        tail = claim.tail(win)
        shaded = (0, tail.wins) if tail.is_low else (tail.wins, games)
        points = _bell(games, win, colour, shaded, base.BLUE)
        yours += f"\n{_tail_label(tail, win)}"
    else:
        points = _bell(games, win, colour)
    points.append(_mark(luck, colour, LUCK_HEIGHT, win, not is_low and claim is not None))
    if cause is not None:
        points += _bell(games, cause, base.PINK)
        points.append(_mark("Best fit", base.PINK, CAUSE_HEIGHT, cause, cause < win))
    if claim:
        points.append(_mark(yours, base.BLUE, YOURS_HEIGHT, claim.rate, is_low))
    base.draw(_landings(), points, about or f"Where runs of {counted(games, 'game')} land.")


def _tail_label(tail: Tail, win: Fraction) -> str:
    is_impossible = win in (0, 1) and not tail.chance
    chance = "no run" if is_impossible else f"{brief_chance(tail.chance)} of runs"
    return f"This or {'lower' if tail.is_low else 'higher'}: {chance}"


def _mark(name: str, colour: str, height: float, rate: Fraction, left: bool) -> dict[str, Any]:
    label = {"name": name, "letters": max(map(len, name.splitlines())), "leans_left": left}
    line = {"rate": float(rate), "height": height, "is_exact": colour != base.BLUE}
    return {"part": "mark", "colour": colour, **line, **label}


def _bell(
    games: int, win: Fraction, colour: str, shaded: tuple[int, int] = (0, -1), shade: str = ""
) -> list[dict[str, Any]]:
    """Bars that reach half a win beyond their counts. Those within `shaded` take that colour."""
    bars = _wins_bars(games, win, (shaded[0], shaded[1] + 1))
    peak = max(chance / len(wins) for wins, chance in bars)
    return [
        {
            "part": "bar",
            "rate": max((wins[0] - 0.5) / games, 0.0),
            "high": min((wins[-1] + 0.5) / games, 1.0),
            "height": chance / len(wins) / peak,
            "colour": shade if (is_shaded := shaded[0] <= wins[0] <= shaded[1]) else colour,
            "shade": STRONG if is_shaded else FAINT,
        }
        for wins, chance in bars
    ]
