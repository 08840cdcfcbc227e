"""The results of Fair vs loaded."""

from dataclasses import replace

import streamlit as st

from craps_core import Dice
from craps_core.comparison import Shift
from craps_core.dice import FACES
from craps_core.estimates import difference
from craps_core.wording import counted
from craps_ui.charts import compare as charts
from craps_ui.charts.base import FAIR, LOADED
from craps_ui.charts.compare import Pair
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shared import prediction, run_tables, settings
from craps_ui.shell import controls, layout
from craps_ui.shell.layout import Tile, fold, heading, measured_tile, tiles, to_try
from craps_ui.shell.navigation import page
from craps_ui.text.formats import POINTS, Measurement, decimal
from craps_ui.text.words import LIKELY_RANGE, engine_in_words, gap_in_words, shift_in_words

FAIR_DICE = Dice()


def _pair(link: Link) -> Pair:
    loaded = link.settings
    fair = results.run(replace(loaded, dice=FAIR_DICE))
    return {
        FAIR: (fair, results.exact(fair.dice, fair.rules)),
        LOADED: results.run_and_exact(loaded),
    }


def _wins(pair: Pair) -> tuple[Measurement, Measurement, Measurement]:
    """The fair dice's win chance, the loaded dice's, and the gap."""
    (fair, fair_exact), (loaded, loaded_exact) = pair[FAIR], pair[LOADED]
    gap = Measurement(difference(loaded.win, fair.win), loaded_exact.win - fair_exact.win, POINTS)
    return Measurement(fair.win, fair_exact.win), Measurement(loaded.win, loaded_exact.win), gap


def answer(link: Link) -> None:
    """Both shares won, and whether luck explains the gap."""
    pair = _pair(link)
    fair, loaded, gap = _wins(pair)
    run, exact = pair[LOADED]
    subject, other = "The loaded dice", "the fair dice"
    if run.dice.is_fair:
        subject, other = "Your dice are fair too. They", "the other fair pair"
    layout.answer(
        f"{subject} won **{loaded.value}** of games and {other} **{fair.value}**. "
        f"With {counted(run.games, 'game')} each, the gap {gap_in_words(gap)}."
        + prediction.beside(link, p.GUESS_LOADED, exact.win)
    )


def figures(link: Link) -> None:
    """The tiles, the main charts and the folded working."""
    pair = _pair(link)
    fair, loaded, gap = _wins(pair)
    with st.container():
        if link[p.LOADED] == "lent":
            st.info("Your dice are fair, so the loaded pair starts with 1 and 6 twice as likely.")
    tiles(
        _win_tile("Fair win chance", fair),
        _win_tile("Loaded win chance", loaded),
        measured_tile("Gap, in percentage points", gap, with_exact=True),
    )
    heading("How often each total comes up")
    charts.totals(pair)
    to_try("Pick **2 and 5 ×2**, then raise **Games** until the gap is more than luck.")
    heading("Side by side")
    run_tables.side_by_side(pair, link[p.TAIL])
    st.caption(
        "The two runs use independent throws, and each figure is rounded on its own. "
        + engine_in_words(pair[LOADED][0])
    )
    fold("long_games_last", "How long the games last", lambda: charts.lengths(pair))
    fold("why_chance_moved", "Why the chance moved", lambda: _why(pair))
    fold(
        "faces_heavier",
        "What if some faces were heavier?",
        lambda: _what_if(link),
        opened=link.has(p.FACES),
    )


def _win_tile(label: str, win: Measurement) -> Tile:
    note = f"Exact: {win.exact_text} ({decimal(win.exact or 0)})\n{win.range_note}"
    return Tile(label, win.value, note, LIKELY_RANGE)


def _why(pair: Pair) -> None:
    st.markdown(shift_in_words(Shift.between(pair[FAIR][1], pair[LOADED][1])))
    charts.ways_to_win(pair)


def _what_if(link: Link) -> None:
    label = "Faces to load on both dice; the others keep weight 1"
    controls.several(p.FACES, label, {face: str(face) for face in FACES})
    loaded = link.settings
    curve = results.win_curve(link[p.FACES], loaded.rules, loaded.dice.throws_per_seven)
    charts.weight_curve(curve)


def show() -> None:
    """Draw the page."""
    with page(
        "compare",
        "Do loaded dice change the game?",
    ) as link:
        waiting = prediction.waits_for(link, p.GUESS_LOADED)
        if waiting:
            prediction.ask(p.GUESS_LOADED, "What share of games do the dice below win?")
        else:
            answer(link)
        left, right = st.columns([1, 2], gap="medium")
        with left:
            settings.panel()
        if not waiting:
            with right:
                figures(link)
