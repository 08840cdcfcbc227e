"""Fair vs loaded."""

from dataclasses import replace

import streamlit as st

from craps_core import Dice
from craps_core.comparison import Shift
from craps_core.dice import FACES
from craps_core.estimates import difference
from craps_core.wording import counted
from craps_ui import parameters as p
from craps_ui import results
from craps_ui.charts import compare as charts
from craps_ui.charts.base import FAIR, LOADED
from craps_ui.formats import POINTS, Figure
from craps_ui.layout import answer, heading, measured_tile, tiles, to_try
from craps_ui.navigation import page
from craps_ui.sections import run_tables, settings
from craps_ui.state import Binding
from craps_ui.words import engine_in_words, shift_in_words

with page("compare", "Do loaded dice change the game?") as link:
    stand_in = settings.ONE_AND_SIX if link.settings.dice.is_fair else None
    loaded_settings = replace(link.settings, dice=stand_in or link.settings.dice)
    loaded, loaded_exact = results.run_and_exact(loaded_settings)
    fair = results.run(replace(link.settings, dice=Dice()), stream=1)
    fair_exact = results.exact(fair.dice, fair.rules)
    pair = {FAIR: (fair, fair_exact), LOADED: (loaded, loaded_exact)}

    shift = Shift.between(fair_exact, loaded_exact)
    gap = Figure(difference(loaded.win, fair.win), shift.total, POINTS)
    fair_win, loaded_win = Figure(fair.win, fair_exact.win), Figure(loaded.win, loaded_exact.win)
    verdict = "cannot be told from luck" if gap.estimate.covers(0) else "is more than luck explains"
    answer(
        f"The loaded dice won **{loaded_win.value}** of games and the fair dice "
        f"**{fair_win.value}**. With {counted(fair.games, 'game')} each, the gap **{verdict}**."
    )
    controls, figures = st.columns([1, 2], gap="medium")
    with controls:
        with st.container():
            if stand_in:
                st.info(
                    "Your dice are fair, so the loaded pair starts with 1 and 6 twice as likely."
                )
        settings.panel(stand_in)
    with figures:
        tiles(
            measured_tile("Fair win chance", fair_win, with_exact=True),
            measured_tile("Loaded win chance", loaded_win, with_exact=True),
            measured_tile("Gap, in percentage points", gap, with_exact=True),
        )
        left, right = st.columns(2)
        with left:
            heading("Totals")
            charts.totals(pair)
        with right:
            heading("Game lengths")
            charts.lengths(pair)
        run_tables.side_by_side(pair, link[p.TAIL])
        st.caption(f"The two runs use independent throws. {engine_in_words(loaded)}")
        to_try("Pick **2 and 5 ×2**, then raise **Games** until the gap is more than luck.")

    why, what_if = st.columns(2, gap="medium")
    with why:
        heading("Why the chance moved")
        st.markdown(shift_in_words(shift))
        charts.ways_to_win(pair)
    with what_if:
        heading("What if some faces were heavier?")
        faces = Binding({"faces": sorted(link[p.FACES])}, lambda new: {p.FACES: frozenset(new)})
        st.pills(
            "Faces to load on both dice; the others keep weight 1",
            FACES,
            selection_mode="multi",
            key="faces",
            on_change=faces.on_change,
        )
        charts.weight_curve(results.win_curve(link[p.FACES], fair.rules))
