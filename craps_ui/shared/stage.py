"""The shape of the first pages: the question, the rules, and the panel beside a picture."""

from collections.abc import Sequence

from craps_core import Rules
from craps_core.wording import either
from craps_ui.link import Link
from craps_ui.link.routes import COMPARE, HOME
from craps_ui.shared import settings
from craps_ui.shell import layout, navigation
from craps_ui.shell.layout import Stage
from craps_ui.text.words import WHOLE_RUN

PLAYED_BACK = (HOME, COMPARE, "lengths", "learn")


def set_stage(
    route: str, question: str, uses: Sequence[str] = WHOLE_RUN, *, keeps_runs: bool = False
) -> tuple[Link, Stage]:
    """Draw all but the page's own answer, picture and details."""
    link, stage = navigation.begin(route, uses), layout.stage()
    with stage.lead:
        navigation.title(question, panel_shows_settings=True)
        rules_line(link.settings.rules)
    with stage.panel:
        settings.panel(live=True, keeps_runs=keeps_runs, has_felt=route in PLAYED_BACK)
    return link, stage


def rules_line(rules: Rules) -> None:
    """The rules in one line, in the colours of the panel's totals."""
    ways = [
        f'<span class="{look}">{either(totals)} {verb}</span>'
        for totals, look, verb in (
            (rules.first_wins, "won", "wins"),
            (rules.first_loses, "lost", "loses"),
        )
        if totals
    ]
    then = ""
    if rules.point_totals:
        ways.append(f"<span>any {'other ' * bool(ways)}total is your point</span>")
        before = f" before {either(rules.point_loses)}" if rules.point_loses else ""
        then = f": to win, throw it again{before}"
    layout.markup(f'<p class="rules">Add two dice. First throw: {"; ".join(ways)}{then}.</p>')
