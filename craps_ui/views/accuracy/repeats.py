"""The whole experiment, many times over."""

from collections.abc import Iterator
from fractions import Fraction

from craps_core.estimates import Estimate, proportion, standard_error
from craps_core.inference.accuracy import (
    Repeats,
    chance_ahead,
    chance_of_a_miss,
    chance_within,
)
from craps_core.wording import counted
from craps_ui.charts import accuracy as charts
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shell import controls
from craps_ui.shell.downloads import Record, download
from craps_ui.shell.layout import Tile, caption, measured_tile, tiles, words
from craps_ui.text.formats import Measurement, in_points, percent, significant, typed_percent
from craps_ui.views.accuracy.target import Target

REPEAT_STOPS = [10, 20, 50, 100, 200, 500, 1000]
INTERVALS_SHOWN = 100


def _repeats(link: Link, tail: int | None) -> Repeats:
    s = link.settings
    return results.repeat(s.dice, s.rules, s.games, s.seed, link[p.accuracy.REPEATS], tail)


def picture(link: Link, target: Target) -> None:
    """Where repeated runs of the link's size land, against the target."""
    title = f"Share of {'long games' if target.tail else 'games won'} in a run"
    charts.spread(_repeats(link, target.tail), target.chance, target.error, title)


def figures(link: Link, target: Target) -> None:
    """How often runs of this size meet the target, and how the visitor's own did."""
    repeats = _repeats(link, target.tail)
    on_target = [_on_target(repeats, target)] if target.exists else []
    ahead = [] if target.tail else [_ahead(repeats, target.chance)]
    tiles(*on_target, _own_run(link, target), _spread(repeats, target), *ahead)


def ranges(link: Link, target: Target) -> None:
    """The range that each run would report, and how many of those miss the exact value."""
    games, count, confidence = link[p.GAMES], link[p.accuracy.REPEATS], target.confidence
    controls.slider(p.accuracy.REPEATS, f"Runs of {counted(games, 'game')}", REPEAT_STOPS)
    estimates = _repeats(link, target.tail).intervals(float(confidence))
    misses = sum(not estimate.covers(target.chance) for estimate in estimates)
    miss = chance_of_a_miss(games, target.chance, float(confidence))
    expected = f"The exact chance of a miss is {percent(miss, 1)}" if miss else "None can miss here"
    words(f"**{misses:,} of {count:,}** ranges missed the exact value. {expected}.")
    charts.intervals(estimates[:INTERVALS_SHOWN], target.chance)
    which = f"each of the first {INTERVALS_SHOWN} runs" if count > INTERVALS_SHOWN else "each run"
    caption(f"The {typed_percent(confidence)} range of {which}.")
    download("repeats", "Download every run (CSV)", lambda: _records(estimates, target))


def _own_run(link: Link, target: Target) -> Tile:
    run = results.run(link.settings)
    hits = run.games_of_at_least(target.tail) if target.tail else run.wins
    met = abs(Fraction(hits, run.games) - target.chance) <= target.error
    verdict = f", {'on' if met else 'off'} target" if target.exists else ""
    figure = Measurement(proportion(hits, run.games), target.chance)
    return measured_tile(f"Your own run{verdict}", figure, with_exact=True)


def _on_target(repeats: Repeats, target: Target) -> Tile:
    met, count = repeats.within(target.chance, target.error), len(repeats.hits)
    share = Measurement(
        proportion(met, count), chance_within(repeats.games, target.chance, target.error)
    )
    return measured_tile(f"{met:,} of {count:,} met the target", share, with_exact=True)


def _ahead(wins: Repeats, win: Fraction) -> Tile:
    share = Measurement(proportion(wins.ahead, len(wins.hits)), chance_ahead(wins.games, win))
    return measured_tile(f"Player ahead{' by luck' * (2 * win <= 1)}", share, with_exact=True)


def _spread(repeats: Repeats, target: Target) -> Tile:
    exact = significant(100 * standard_error(target.chance, repeats.games), 3)
    has_spread = len(repeats.hits) > 1
    return Tile(
        "Spread of the runs",
        significant(100 * repeats.standard_deviation, 3) if has_spread else "None in one run",
        f"Exact: {in_points(exact)}",
        "The standard deviation, in percentage points. Exactly, √(p × (1 − p) / games).",
    )


def _records(estimates: list[Estimate], target: Target) -> Iterator[Record]:
    exact = float(target.chance)
    for run, each in enumerate(estimates, start=1):
        yield {
            "Run": run,
            "Simulated": each.value,
            "From": each.low,
            "To": each.high,
            "Exact": exact,
        }
