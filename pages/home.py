"""Set up a run."""

from fractions import Fraction

import streamlit as st

from craps_core.estimates import relative_error
from craps_core.wording import counted
from craps_ui import parameters as p
from craps_ui import results
from craps_ui.charts import run as charts
from craps_ui.formats import NUMBER, Figure, percent, short_fraction
from craps_ui.layout import Tile, answer, fold, heading, measured_tile, tiles, to_try
from craps_ui.navigation import page
from craps_ui.sections import run_tables, settings
from craps_ui.words import engine_in_words

with page("home", "How often do you win at craps?") as link:
    run, exact = results.run_and_exact(link.settings)
    win = Figure(run.win, exact.win)
    mean = Figure(run.mean_throws, exact.mean_throws, NUMBER)
    error = relative_error(Fraction(run.wins, run.games), exact.win)

    answer(
        f"The player won **{run.wins:,}** and lost **{run.losses:,}** of "
        f"{counted(run.games, 'game')}: **{win.value}** won, against an exact chance of "
        f"**{win.exact_text}**."
    )
    controls, figures = st.columns([1, 2], gap="medium")
    with controls:
        settings.panel()
    with figures:
        fraction = short_fraction(exact.win)
        tiles(
            measured_tile("Simulated win chance", win),
            Tile(
                "Exact win chance",
                win.exact_text,
                f"{fraction}, from the rules" if fraction else "Worked out from the rules",
            ),
            Tile(
                "Relative error",
                "None" if error is None else percent(error, max(win.decimals, 2)),
                "The exact chance is 0, and nothing can be divided by 0"
                if error is None
                else "The gap, as a share of the exact chance",
                "|(simulated − exact) / exact|, for these dice and rules.",
            ),
            Tile(
                "Mean throws",
                mean.value,
                f"Exact: {mean.exact_text}\n{counted(run.total_throws, 'throw')} in all",
                f"Throws in a game, counting the first. Likely range: {mean.range}.",
            ),
        )
        heading("The estimate settles as games add up")
        charts.settling(run, exact)
        st.caption(f"The band holds about 95% of runs at each size. {engine_in_words(run)}")
        to_try("Slide **Games** to 100 and press **Roll again** a few times. Then try a million.")
        heading("The chance of each total")
        charts.totals(run, exact)
        fold("All figures and downloads", lambda: run_tables.all_figures(run, exact, link[p.TAIL]))
        fold("Results by first throw and point", lambda: run_tables.by_first_throw(run, exact))
