"""Bets and bankroll."""

from craps_ui.shared import settings
from craps_ui.shell import layout, navigation
from craps_ui.views.bets import edges, evening


def show() -> None:
    """Draw the page."""
    link, stage = navigation.begin("bets", ("dice", "rules", "seed")), layout.stage()
    with stage.lead:
        navigation.title("What do these dice cost at the table?")
        edges.pass_line(link)
    with stage.picture:
        edges.ranking(link)
    with stage.panel:
        settings.panel(live=True)
    with stage.details:
        edges.details(link)
        evening.evening_at_the_table(link)
