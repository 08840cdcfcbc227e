"""Set up a run."""

from fractions import Fraction

from craps_core.estimates import relative_error
from craps_core.simulation.run import Run
from craps_core.solver import Solution
from craps_core.wording import counted, rounded
from craps_ui.charts.base import SIMULATED
from craps_ui.charts.run import totals
from craps_ui.charts.settling import settling
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.link.routes import HOME
from craps_ui.runtime import results
from craps_ui.shared import kept_runs, prediction, run_tables
from craps_ui.shared.playback import felt
from craps_ui.shared.stage import set_stage
from craps_ui.shell.layout import Tile, answer, caption, fold, measured_tile, tiles, to_try
from craps_ui.text.formats import Measurement, decimal, percent, short_fraction
from craps_ui.text.words import against_the_odds, edge_in_words, who_is_ahead
from craps_ui.views.home import working


def show() -> None:
    """Draw the page."""
    link, stage = set_stage(HOME, "How often do you win at craps?", keeps_runs=True)
    if prediction.hides_win(link):
        with stage.lead:
            prediction.ask_win()
        return
    played = results.played(link.settings)
    run, exact = played.run, played.exact
    with stage.lead:
        guess = prediction.beside(link, p.GUESS_WIN)
        verdict = who_is_ahead(exact.win, exact.dice) + edge_in_words(exact.win)
        answer(f"{verdict}.{against_the_odds(run, exact.win)}{guess}")
        felt({"": run})
    with stage.picture:
        settling({SIMULATED: played}, {SIMULATED: kept_runs.earlier(link)}, kept_runs.played(link))
    with stage.details:
        caption(f"The band holds about 95% of runs or more.{kept_runs.faint_lines(link)}")
        _tiles(run, exact)
        kept_runs.section(link)
        to_try("Slide **Games** to 100 and press **Roll again** a few times. Then try a million.")
        _folds(link, run, exact)


def _tiles(run: Run, exact: Solution) -> None:
    win, mean = Measurement(run.win, exact.win), run_tables.mean_throws(run, exact)
    error = relative_error(Fraction(run.wins, run.games), exact.win)
    fraction = short_fraction(exact.win)
    written = f"{fraction} = {decimal(exact.win)}" if fraction else percent(exact.win, 4)
    tiles(
        # A large run has more digits than the answer gives the exact chance.
        measured_tile("Won in this run", win, with_exact=win.decimals > 2),
        Tile(
            "Relative error",
            "None" if error is None else percent(error, max(win.decimals, 2)),
            "The exact chance is 0, and nothing can be divided by 0"
            if error is None
            else f"Against the exact {written}",
            "The gap as a share of the exact chance: |(simulated − exact) / exact|, unrounded.",
        ),
        Tile(
            "Mean throws",
            mean.value,
            f"Exact: {mean.exact_text}\n{mean.range_note}",
            "Throws in a game, counting the first.",
        ),
        Tile(
            "Total throws",
            f"{run.total_throws:,}",
            f"Exact average: {counted(rounded(run.games * exact.mean_throws), 'throw')}",
        ),
    )


def _folds(link: Link, run: Run, exact: Solution) -> None:
    fold("show_working", "Show the working", lambda: working.win_sum(exact))
    fold("often_each_total", "How often each total came up", lambda: totals(run, exact))
    fold(
        "results_first_throw",
        "Results by first throw and point",
        lambda: run_tables.by_first_throw(run, exact),
    )
    fold(
        "all_figures_downloads",
        "All figures and downloads",
        lambda: run_tables.all_figures(run, exact, run_tables.shown_tail(link)),
    )
