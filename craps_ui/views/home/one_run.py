"""The first page's results."""

from fractions import Fraction

import streamlit as st

from craps_core.estimates import relative_error
from craps_core.simulation.run import Run
from craps_core.solver import Solution
from craps_core.wording import counted
from craps_ui.charts import run as charts
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shared import prediction, run_tables
from craps_ui.shell import layout
from craps_ui.shell.layout import Tile, fold, heading, measured_tile, tiles, to_try
from craps_ui.text.formats import Measurement, decimal, percent, short_fraction
from craps_ui.text.words import engine_in_words
from craps_ui.views.home import working


def answer(link: Link) -> None:
    """The wins, beside the exact chance."""
    run, exact = results.run_and_exact(link.settings)
    win = Measurement(run.win, exact.win)
    layout.answer(
        f"The player won **{run.wins:,}** and lost **{run.losses:,}** of "
        f"{counted(run.games, 'game')}: **{win.value}** won, against an exact chance of "
        f"**{win.exact_text}**.{prediction.beside(link, p.GUESS_WIN, exact.win)}"
    )


def figures(link: Link) -> None:
    """The tiles, the main chart and the folded working."""
    run, exact = results.run_and_exact(link.settings)
    _tiles(run, exact)
    heading("The estimate settles as games add up")
    charts.settling(run, exact)
    band = "The band holds about 95% of runs or more at each size. " * (run.games > 1)
    st.caption(band + engine_in_words(run))
    to_try("Slide **Games** to 100 and press **Roll again** a few times. Then try a million.")
    fold("show_working", "Show the working", lambda: working.win_sum(exact))
    fold("often_each_total", "How often each total came up", lambda: charts.totals(run, exact))
    fold(
        "results_first_throw",
        "Results by first throw and point",
        lambda: run_tables.by_first_throw(run, exact),
    )
    fold(
        "all_figures_downloads",
        "All figures and downloads",
        lambda: run_tables.all_figures(run, exact, link[p.TAIL]),
    )


def _tiles(run: Run, exact: Solution) -> None:
    win, mean = Measurement(run.win, exact.win), run_tables.mean_throws(run, exact)
    error = relative_error(Fraction(run.wins, run.games), exact.win)
    fraction = short_fraction(exact.win)
    written = f"{fraction} = {decimal(exact.win)}" if fraction else decimal(exact.win)
    tiles(
        measured_tile("Simulated win chance", win),
        Tile("Exact win chance", win.exact_text, f"{written}, from the rules"),
        Tile(
            "Relative error",
            "None" if error is None else percent(error, max(win.decimals, 2)),
            "The exact chance is 0, and nothing can be divided by 0"
            if error is None
            else "The gap, as a share of the exact chance",
            "|(simulated − exact) / exact|, for these dice and rules, worked out before rounding.",
        ),
        Tile(
            "Mean throws",
            mean.value,
            f"Exact: {mean.exact_text}\n{mean.range_note}\n"
            f"{counted(run.total_throws, 'throw')} in all",
            "Throws in a game, counting the first.",
        ),
    )
