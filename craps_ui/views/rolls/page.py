"""Your own dice."""

import streamlit as st

from craps_core import Rules
from craps_ui.charts.rolls import against_fair
from craps_ui.link.parameters.rolls import EXAMPLE, TALLY, WAY
from craps_ui.shared import settings
from craps_ui.shared.readers import SlimLog
from craps_ui.shared.roll_entries import INPUT, confirmed_rolls, reading
from craps_ui.shared.table_input import show_account
from craps_ui.shell import layout, navigation
from craps_ui.shell.layout import fold
from craps_ui.shell.state import visit
from craps_ui.views.rolls import roll_input, roll_reading, roll_results, roll_verdict


def show() -> None:
    """Draw the page."""
    link, stage = navigation.begin("rolls", uses=["rules"]), layout.stage()
    with stage.lead:
        navigation.title("Are your dice fair?")
    with stage.panel:
        with st.container():
            roll_input.ways_to_enter()
        with st.container(), st.spinner("Reading your rolls…"):
            read = reading()
        log = read.result if read and isinstance(read.result, SlimLog) else None
        if log:  # This page's files rest on the rolls alone, and on none of the link's settings.
            visit().settings_line = log.log.description
        INPUT.corrections(read)
    rolls = confirmed_rolls()
    with stage.lead:
        if rolls:
            roll_verdict.verdict(rolls.findings, made_up=link[WAY] == EXAMPLE)
        else:
            roll_reading.why_no_verdict(read)
    with stage.picture:
        if read and not rolls:
            roll_reading.obstacle(read)
        else:
            against_fair(roll_verdict.named(rolls.findings) if rolls else {})
    with stage.details:
        with st.container():
            if read and log and link[WAY] != TALLY:  # A typed tally speaks for itself.
                show_account(read.account, log.log.description, "skipped-lines", "Line")
        with st.container():
            if rolls:
                _findings(rolls, link.settings.rules)
        fold(
            "dice_control_throws",
            "Dice control: how many throws show it?",
            lambda: roll_verdict.claim(rolls.findings if rolls else None),
        )
        settings.folded_panel()
        layout.caption("Your rolls are not part of the link. This tab keeps what you typed.")


def _findings(rolls: SlimLog, rules: Rules) -> None:
    roll_verdict.tile_for_each_test(rolls.findings)
    roll_results.win_chance(rolls.findings, rules)
    fold("counts_tests", "The counts and the tests", lambda: roll_verdict.working(rolls.findings))
    roll_results.games_played(rolls, rules)
    roll_reading.first_rows(rolls)
