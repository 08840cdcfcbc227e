"""The whole experiment, many times over."""

import streamlit as st

from craps_core.accuracy import (
    Repeats,
    chance_ahead,
    chance_of_a_miss,
    chance_within,
    normal_is_poor,
)
from craps_core.estimates import Estimate, proportion, standard_error
from craps_core.wording import counted
from craps_ui.charts import accuracy as charts
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shell import controls
from craps_ui.shell.layout import Tile, fold, measured_tile, tiles
from craps_ui.shell.tables import Row, exactly, table
from craps_ui.text.formats import Measurement, in_points, percent, significant, typed_percent
from craps_ui.views.accuracy.target import Target

REPEAT_STOPS = [10, 20, 50, 100, 200, 500, 1000]
INTERVALS_SHOWN = 100


def repeated_runs(link: Link, target: Target) -> None:
    """How often runs of this size meet the target, and how their estimates and ranges fall."""
    s, count = link.settings, link[p.accuracy.REPEATS]
    confidence = link[p.accuracy.CONFIDENCE]
    controls.slider(p.accuracy.REPEATS, f"Repeats of {counted(s.games, 'game')}", REPEAT_STOPS)
    repeats = results.repeat(s.dice, s.rules, s.games, s.seed, count, target.tail)
    ranges = repeats.intervals(float(confidence))
    misses = sum(not estimate.covers(target.chance) for estimate in ranges)
    miss = chance_of_a_miss(s.games, target.chance, float(confidence))
    tiles(
        *([_on_target(repeats, target)] if target.exists else []),
        _ahead(link),
        Tile(
            "Ranges that miss",
            f"{misses:,} of {count:,}",
            f"Exact chance of a miss: {percent(miss, 1)}" if miss else "None can miss here",
        ),
    )
    left, right = st.columns(2, gap="medium")
    with left:
        _spread(repeats, target)
    with right:
        charts.intervals(ranges[:INTERVALS_SHOWN], target.chance)
        which = (
            f"each of the first {INTERVALS_SHOWN} runs" if count > INTERVALS_SHOWN else "each run"
        )
        st.caption(f"The {typed_percent(confidence)} range of {which}.")
    fold("every_repeat", "Every repeat", lambda: _table(ranges, target))


def _on_target(repeats: Repeats, target: Target) -> Tile:
    met, count = repeats.within(target.chance, target.error), len(repeats.hits)
    share = Measurement(
        proportion(met, count), chance_within(repeats.games, target.chance, target.error)
    )
    return measured_tile(f"{met:,} of {count:,} met the target", share, with_exact=True)


def _ahead(link: Link) -> Tile:
    s, count = link.settings, link[p.accuracy.REPEATS]
    wins = results.repeat(s.dice, s.rules, s.games, s.seed, count, None)
    win = results.exact(s.dice, s.rules).win
    share = Measurement(proportion(wins.ahead, count), chance_ahead(s.games, win))
    return measured_tile(f"Player ahead{' by luck' * (2 * win <= 1)}", share, with_exact=True)


def _spread(repeats: Repeats, target: Target) -> None:
    chance, games = target.chance, repeats.games
    # Narrower than one count, the curve would be a spike that flattens the bars.
    with_curve = games * chance * (1 - chance) >= 1
    charts.spread(repeats, chance, with_curve)
    if not standard_error(chance, games):
        st.caption("Every run gives the same estimate.")
        return
    exact = in_points(significant(100 * standard_error(chance, games), 3))
    caption = f"The exact standard deviation, √(p × (1 − p) / games), is {exact}."
    if len(repeats.hits) > 1:
        caption += f" These runs have {significant(100 * repeats.standard_deviation, 3)}."
    if with_curve:
        caption += " The normal curve is shaded to one standard deviation on each side."
        if normal_is_poor(chance, games):
            caption += " With so few games it fits only roughly."
    st.caption(caption)


def _table(ranges: list[Estimate], target: Target) -> None:
    digits = Measurement(ranges[0], None).decimals
    exact = exactly(target.chance, decimals=digits)
    rows: list[Row] = [
        {
            "Run": run,
            "Simulated": exactly(estimate.value, decimals=digits),
            "From": exactly(estimate.low, decimals=digits),
            "To": exactly(estimate.high, decimals=digits),
            "Exact": exact,
        }
        for run, estimate in enumerate(ranges, start=1)
    ]
    table("repeats", rows, "The estimate and range of every repeated run")
