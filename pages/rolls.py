"""Your own dice."""

import streamlit as st

from craps_ui.navigation import page
from craps_ui.sections import roll_input, roll_results, settings

with page("rolls", "Are your dice fair?") as link:
    entry, reading = st.columns(2, gap="medium")
    with entry:
        source = roll_input.choose_source()
    with reading:
        rolls = roll_input.read_and_explain(source) if source else None
    if rolls:
        roll_results.fairness(rolls.log, link.settings.seed)
        roll_results.win_chance(rolls.log, link.settings)
        roll_results.games_played(rolls, link.settings.rules)
    settings.folded_panel()
    st.caption("Your rolls are not part of the link, and a reload forgets them.")
