"""The shape of the first pages: the question, the rules, and the panel beside a picture."""

from collections.abc import Sequence

import streamlit as st

from craps_core import Rules
from craps_core.wording import either
from craps_ui.link import Link
from craps_ui.shared import settings
from craps_ui.shell import layout, navigation
from craps_ui.shell.layout import Stage
from craps_ui.text.words import WHOLE_RUN


def set_stage(
    route: str, question: str, uses: Sequence[str] = WHOLE_RUN, *, keeps_runs: bool = False
) -> tuple[Link, Stage]:
    """Draw all but the page's own answer, picture and details."""
    link, stage = navigation.begin(route, uses), layout.stage()
    with stage.lead:
        navigation.title(question)
        st.html(f'<p class="rules">{_rules(link.settings.rules)}</p>')
    with stage.panel:
        settings.panel(live=True, keeps_runs=keeps_runs)
    return link, stage


def _rules(rules: Rules) -> str:
    """The rules in one line, in the colours of the panel's totals."""
    chips = [
        f'<span class="{look}">{either(totals)} {verb}</span>'
        for totals, look, verb in (
            (rules.first_wins, "won", "wins"),
            (rules.first_loses, "lost", "loses"),
        )
        if totals
    ]
    line = " ".join(["Throw two dice:", *chips])
    if not rules.point_totals:
        return line
    point = f"<span>any {'other' if chips else 'total'} is your point</span>"
    before = f" before {either(rules.point_loses)}" if rules.point_loses else ""
    return f"{line} {point}. To win, throw the point again{before}."
