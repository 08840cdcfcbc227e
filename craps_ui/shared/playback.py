"""The felt, where a page's own run is played back. The player itself is browser/playback.js.

Most runs are never played back. So a page carries only the first throws, and the browser asks for
the whole script while it shows those.
"""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from craps_core.rules import Outcome
from craps_core.simulation.length_trace import length_trace
from craps_core.simulation.play import Throw
from craps_core.simulation.playback import Moment, first_moments, moments
from craps_core.simulation.run import Run
from craps_core.wording import counted
from craps_ui.charts.lengths import Bins
from craps_ui.runtime.results import ENTRIES
from craps_ui.shared.settings import roll_again_button
from craps_ui.shell import controls
from craps_ui.shell.state import visit

# Play takes five seconds over these.
THROWS_AT_HAND = 8


class Shown(NamedTuple):
    """A moment as the felt shows it. The `counts` go with the control's `labels`."""

    games: int
    counts: Sequence[int]
    words: str
    toss: Mapping[str, Any] | None = None


def felt(runs: Mapping[str, Run], bins: Bins | None = None) -> None:
    """A table for each run, under its name. With `bins` it counts long games, and not wins."""
    labels = ("Shorter", f"{bins.tail:,}+ throws:") if bins else ("Won", "Lost")
    played = tuple(runs.values())
    results = [_result(run, bins) for run in played]
    counts = " · ".join(f"{a} {b:,}" for a, b in zip(labels, results[0].counts, strict=True))
    controls.request(
        "playback",
        "playback",
        partial(_whole_script, played, bins),
        names=list(runs),
        labels=labels,
        result=results,
        # Nobody presses Play in the middle of a drag.
        start=None if visit().is_dragging else _script(first_moments(played, THROWS_AT_HAND), bins),
        printed=counts if len(runs) == 1 else None,
    )
    with controls.inside("playback"):
        roll_again_button()


def _result(run: Run, bins: Bins | None) -> Shown:
    marked = run.games_of_at_least(bins.tail) if bins else run.losses
    counts = run.games - marked, marked
    return Shown(run.games, counts, f"{counted(run.games, 'game')} played")


@lru_cache(ENTRIES)
def _whole_script(runs: tuple[Run, ...], bins: Bins | None) -> str:
    return _script(moments(runs), bins, runs[0])


def _script(told: Sequence[Sequence[Moment]], bins: Bins | None, run: Run | None = None) -> str:
    """Moments past the opening need the `run` whose lengths fill the bins."""
    opening = max(sum(moment.throw is not None for moment in table) for table in told)
    script: dict[str, Any] = {"opening": opening}
    long_games = None
    if bins:
        bars, long_games = _lengths_thrown(told[0], bins)
        for games, counts, long in length_trace(run, bins.last, bins.tail) if run else ():
            bars[games], long_games[games] = bins.gathered(counts).ravel().tolist(), long
        script |= {"bars": bars, "drops": [_bar_of(each.throw, bins) for each in told[0][:opening]]}
    script["tables"] = [[shown(moment, long_games) for moment in table] for table in told]
    return json.dumps(script, separators=(",", ":"))


def _lengths_thrown(
    table: Sequence[Moment], bins: Bins
) -> tuple[dict[int, list[int]], dict[int, int]]:
    """After each game that is told throw by throw: each bar's won and lost, and the long games."""
    bars, long_games = {0: [0] * 2 * bins.bars}, {0: 0}
    for games, _, throw in table:
        if throw and (bar := _bar_of(throw, bins)):
            bars[games] = bars[games - 1].copy()
            bars[games][2 * (bar - 1) + (throw.outcome is Outcome.LOST)] += 1
            long_games[games] = long_games[games - 1] + (throw.number >= bins.tail)
    return bars, long_games


def _bar_of(throw: Throw | None, bins: Bins) -> int:
    return bins.bar_of(throw.number) if throw and throw.outcome is not Outcome.CONTINUES else 0


def shown(moment: Moment, long_games: Mapping[int, int] | None = None) -> Shown:
    """With the number of `long_games` after each game, it counts those and not wins."""
    games, wins, throw = moment
    marked = long_games[games] if long_games else games - wins
    counts = games - marked, marked
    if throw is None:
        return Shown(games, counts, f"Game {games:,}")
    outcome, goes_on = throw.outcome.value, throw.outcome is Outcome.CONTINUES
    toss = {
        "faces": throw.faces,
        "point": throw.point_before or (throw.total if goes_on else None),
        "outcome": outcome,
        "event": {"point": throw.point_before, "total": throw.total, "outcome": outcome},
    }
    return Shown(games, counts, _in_words(throw), toss)


def _in_words(throw: Throw) -> str:
    total, point = throw.total, throw.point_before
    return {
        Outcome.WON: f"{total} again: won" if point else f"{total} wins at once",
        Outcome.LOST: f"{total} before {point}: lost" if point else f"{total} loses at once",
        Outcome.CONTINUES: f"{total}: throw again" if point else f"{total} is the point",
    }[throw.outcome]
