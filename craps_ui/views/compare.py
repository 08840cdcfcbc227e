"""Fair vs loaded."""

from dataclasses import replace

import streamlit as st

from craps_core import Dice
from craps_core.estimates import difference
from craps_core.loading.shift import Shift
from craps_core.wording import counted
from craps_ui.charts import compare as charts
from craps_ui.charts.base import FAIR, LOADED
from craps_ui.charts.compare import Pair
from craps_ui.charts.settling import settling
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.link.routes import COMPARE
from craps_ui.runtime import results
from craps_ui.shared import kept_runs, prediction, run_tables
from craps_ui.shared.playback import felt
from craps_ui.shared.stage import set_stage
from craps_ui.shared.weight_curve import weight_curve
from craps_ui.shell.layout import Tile, answer, fold, measured_tile, tiles, to_try
from craps_ui.text.formats import POINTS, Measurement, decimal, percent
from craps_ui.text.words import LIKELY_RANGE, gap_in_words, shift_in_words, who_is_ahead

FAIR_DICE = Dice()
LINES = "The orange lines are the exact chances. Each band holds about 95% of runs or more."
LENT = "Your dice are fair, so this page lends you a pair with 1 and 6 twice as likely."


def show() -> None:
    """Draw the page."""
    link, stage = set_stage(COMPARE, "Do loaded dice change the game?", keeps_runs=True)
    if prediction.hides_loaded(link):
        with stage.lead:
            prediction.ask_loaded()
        return
    tables = {
        FAIR: results.played(replace(link.settings, dice=FAIR_DICE)),
        LOADED: results.played(link.settings),
    }
    pair = {name: (played.run, played.exact) for name, played in tables.items()}
    with stage.lead:
        answer(_verdict(pair) + prediction.beside(link, p.GUESS_LOADED, tables[LOADED].exact.win))
        felt({name: played.run for name, played in tables.items()})
    with stage.picture:
        earlier = {FAIR: kept_runs.earlier(link, FAIR_DICE), LOADED: kept_runs.earlier(link)}
        settling(tables, earlier, kept_runs.played(link))
    with stage.details:
        _wins(pair)
        run_tables.side_by_side(pair, run_tables.shown_tail(link))
        lent = f"{LENT} " * (link[p.LOADED] == "lent")
        st.caption(f"{lent}{LINES}{kept_runs.faint_lines(link)}")
        kept_runs.section(link)
        to_try("Pick **Flats** under More, then raise **Games** until the gap is more than luck.")
        _folds(link, pair)


def _verdict(pair: Pair) -> str:
    fair, loaded = pair[FAIR][1], pair[LOADED][1]
    if loaded.dice.is_fair:
        return f"{who_is_ahead(fair.win, 'Both pairs are fair, and')}. Move a weight to load one."
    other = "as" if loaded.win == fair.win else f"against **{percent(fair.win)}**"
    return f"{who_is_ahead(loaded.win, 'The loaded dice')}, {other} with fair dice."


def _wins(pair: Pair) -> None:
    """Both shares won, and whether luck explains the gap."""
    (fair, fair_exact), (loaded, loaded_exact) = pair[FAIR], pair[LOADED]
    gap = Measurement(difference(loaded.win, fair.win), loaded_exact.win - fair_exact.win, POINTS)
    tiles(
        _win_tile("Won with fair dice", Measurement(fair.win, fair_exact.win)),
        _win_tile("Won with loaded dice", Measurement(loaded.win, loaded_exact.win)),
        measured_tile("Gap, in percentage points", gap, with_exact=True),
    )
    if fair == loaded:
        st.markdown("The same dice and seed play the same games, so there is no gap.")
    else:
        st.markdown(f"With {counted(fair.games, 'game')} each, the gap {gap_in_words(gap)}.")


def _win_tile(label: str, win: Measurement) -> Tile:
    exact = win.exact_text if win.decimals > 2 else decimal(win.exact or 0)
    return Tile(label, win.value, f"Exact chance: {exact}\n{win.range_note}", LIKELY_RANGE)


def _folds(link: Link, pair: Pair) -> None:
    fold("why_chance_moved", "Why the chance moved", lambda: _why(pair))
    fold("totals_compared", "How often each total comes up", lambda: charts.totals(pair))
    if not prediction.hides_tail(link):
        fold("long_games_last", "How long the games last", lambda: charts.lengths(pair))
    if link.has(p.FACES):
        weight_curve(link)


def _why(pair: Pair) -> None:
    st.markdown(shift_in_words(Shift.between(pair[FAIR][1], pair[LOADED][1])))
    charts.ways_to_win(pair)
