"""The share of games won as the games add up: the main chart of the first two pages."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import altair as alt

from craps_core.estimates import expected_band
from craps_ui.charts import base
from craps_ui.charts.base import EXACT, SIMULATED, count_tip, layer, percent_tip
from craps_ui.charts.labels import at_line_ends
from craps_ui.runtime.results import Played

# A run of `CLOSE_UP_GAMES` or more is shown from its tenth game, and from 25% to 75% if it fits.
CLOSE_UP_GAMES, FIRST_GAME, LOW, HIGH, ROOM = 100, 10, 0.25, 0.75, 0.04
NARROW = "width < 520"
LABEL_WIDTH = f"({NARROW} ? 58 : 126)"
ZOOM = "(head ? head.zoom : 1)"
KEY = (
    "A thick line is a run, and the dashed line in its band is the exact chance. A band holds "
    "about 95% of runs or more. Thin lines are other runs."
)


@base.spec
def _settling(is_close: bool) -> object:
    # One layer describes the axes, since every move sends all of the specification.
    across = base.games_axis(
        domain=alt.ExprRef(f"[pow(first_game, {ZOOM}), last_game]"),
        range=[0, alt.ExprRef(f"width - {LABEL_WIDTH}")],
    )
    if is_close:
        across = across.title("Games (log scale); any early swings are off the chart")
    domain = alt.ExprRef(f"[bottom * {ZOOM}, 1 - (1 - top) * {ZOOM}]")
    scale = alt.Scale(domain=domain, nice=False, zero=False)
    up = alt.Y("low:Q", title="Games won so far", scale=scale, axis=base.PERCENT_AXIS)

    def part(name: str) -> Any:
        return base.part(name).encode(x="games:Q", y="share:Q", detail="line:N")

    colour, exact_colour = (alt.Color(f"{name}:N", scale=None) for name in ("colour", "band"))
    live = part("live")
    band = live.mark_area(clip=True, opacity=0.15, aria=False)
    exact = live.mark_line(strokeDash=[6, 4], clip=True, aria=False)
    earlier = part("earlier").mark_line(clip=True, opacity=0.4, strokeWidth=1, aria=False)
    kept = part("kept").mark_line(
        clip=True, color=base.INK, opacity=0.6, strokeWidth=1.3, aria=False
    )
    # While the run is played back, each line ends at the head, between two of its points.
    drawn = (
        live.transform_calculate(
            at="head ? min(head.games[datum.table], datum.games) : datum.games"
        )
        .transform_filter("datum.at > datum.games_before && datum.at >= 1")
        .transform_calculate(
            so_far="datum.at == datum.games ? datum.share : lerp([datum.share_before, datum.share],"
            " log(datum.at / datum.games_before) / log(datum.games / datum.games_before))"
        )
        .encode(colour, x="at:Q", y="so_far:Q")
    )
    tip = drawn.transform_filter("head ? datum.games >= head.games[datum.table] : datum.is_last")
    tips = [
        count_tip("games", "Games"),
        count_tip("wins", "Wins"),
        percent_tip("share", SIMULATED, 8),
        percent_tip("exact", EXACT, 8),
    ]
    ends = base.part("label").transform_filter("!head")
    return base.layered(
        band.encode(across, up, exact_colour, y2="high:Q"),
        *_sides(),
        earlier.encode(colour),
        kept.encode(base.dashes()),
        exact.encode(exact_colour, y="exact:Q"),
        drawn.mark_line(clip=True, strokeWidth=2.5, strokeJoin="round", aria=False),
        tip.mark_circle(size=70, opacity=1, aria=False),
        live.mark_circle(clip=True, size=150, opacity=0, aria=False).encode(tooltip=tips),
        at_line_ends(ends, "games", "share", f"{NARROW} ? datum.brief : datum.line", wall=0.5),
        params=[base.playhead(), *base.constants("first_game", "last_game", "bottom", "top")],
    )


def _sides() -> Iterator[Any]:
    """The line of an even game, and who is ahead on each side of it."""
    once = layer().transform_aggregate(rows="count()")
    end = alt.ExprRef(f"width - {LABEL_WIDTH}")
    even = once.mark_rule(color=base.INK, strokeWidth=0.8, x=0, x2=end, aria=False)
    yield even.encode(y=alt.datum(0.5))
    for text, y in (("▲ player ahead", "10"), ("▼ house ahead", "height - 10")):
        look: dict[str, Any] = {"align": "right", "color": base.GREY, "fontSize": 12, "aria": False}
        yield once.mark_text(text=text, x=end, y=alt.ExprRef(y), **look)


def settling(
    live: Mapping[str, Played],
    earlier: Mapping[str, Sequence[Played]],
    kept: Mapping[str, tuple[str, Played]],
) -> None:
    """The `live` runs in their bands, and faintly the `earlier` ones of the same series.

    `kept` holds a name and a run for each letter.
    """
    points: list[base.Point] = []
    for table, (series, played) in enumerate(live.items()):
        run, colour = played.run, base.COLOURS[series]
        # Beside another run, an exact line must show whose it is.
        band = colour if len(live) > 1 else base.ORANGE
        look = {"line": series, "table": table, "colour": colour, "band": band}
        points += _live_points(played, look)
        text, brief = ("This run", "Run") if series == SIMULATED else (series, series.split()[-1])
        points.append(_label(run.games, run.win.value, colour, text, brief.capitalize()))
        if len(live) == 1:
            points.append(_label(run.games, float(played.exact.win), band, EXACT, EXACT))
        for number, other in enumerate(earlier[series]):
            points += _line(other, part="earlier", line=f"{series} {number}", colour=colour)
    for letter, (name, played) in kept.items():
        points += _line(played, part="kept", line=letter, letter=letter)
        run = played.run
        points.append(_label(run.games, run.win.value, base.INK, f"{letter}: {name}", letter))
    frame = _frame([*live.values(), *(played for _, played in kept.values())])
    points[0] = {"letter": "", **points[0], **frame}
    chart = _settling(frame["first_game"] > 1)
    base.draw(chart, points, "The share of games won as games add up.", key=KEY)


def _frame(runs: Sequence[Played]) -> dict[str, float]:
    """The axes. They move in large steps only, so that a drag moves the lines and not the scale."""
    ends = [float(share) for each in runs for share in (each.exact.win, each.run.win.value)]
    games = [each.run.games for each in runs]
    is_close = min(games) >= CLOSE_UP_GAMES
    return {
        "first_game": FIRST_GAME if is_close else 1,
        "last_game": max(FIRST_GAME, *games),
        "bottom": LOW if is_close and min(ends) > LOW + ROOM else 0.0,
        "top": HIGH if is_close and max(ends) < HIGH - ROOM else 1.0,
    }


def _line(played: Played, **fields: str) -> list[base.Point]:
    return [{"games": games, "share": wins / games, **fields} for games, wins in played.trace]


def _live_points(played: Played, fields: Mapping[str, object]) -> Iterator[base.Point]:
    games_before, share_before, exact = 0, 0.0, float(played.exact.win)
    for games, wins in played.trace:
        band = expected_band(exact, games)
        yield {
            **{"part": "live", "games": games, "wins": wins, "share": wins / games, **fields},
            **{"exact": band.value, "low": band.low, "high": band.high},
            **{"games_before": games_before, "share_before": share_before},
            "is_last": games == played.run.games,
        }
        games_before, share_before = games, wins / games


def _label(games: int, share: float, colour: str, text: str, brief: str) -> base.Point:
    words = {"colour": colour, "line": text, "brief": brief}
    return {"part": "label", "games": games, "share": share, **words}
