"""Your own dice."""

import streamlit as st

from craps_ui.link.parameters.rolls import EXAMPLE, WAY
from craps_ui.shared import settings
from craps_ui.shared.roll_entries import confirmed_rolls
from craps_ui.shell.layout import fold
from craps_ui.shell.navigation import page
from craps_ui.views.rolls import roll_input, roll_reading, roll_results, roll_verdict


def show() -> None:
    """Draw the page."""
    with page("rolls", "Are your dice fair?", uses=["rules"]) as link:
        top = st.container()
        entry, reading = st.columns(2, gap="medium")
        with entry:
            roll_input.ways_to_enter()
        with reading:
            roll_reading.how_it_was_read()
        rolls = confirmed_rolls()
        with top:
            if rolls:
                roll_verdict.verdict(rolls.findings, made_up=link[WAY] == EXAMPLE)
                roll_reading.left_out_note(rolls)
            else:
                roll_reading.why_no_verdict()
        with st.container():
            if rolls:
                roll_verdict.evidence(rolls.findings)
                roll_results.win_chance(rolls.findings, link.settings.rules)
                roll_results.games_played(rolls, link.settings.rules)
        findings = rolls.findings if rolls else None
        fold(
            "dice_control_throws",
            "Dice control: how many throws show it?",
            lambda: roll_verdict.claim(findings),
        )
        settings.folded_panel()
        st.caption("Your rolls are not part of the link, and a reload forgets them.")
