"""Bets and bankroll."""

from craps_ui.shared import settings
from craps_ui.shell.navigation import page
from craps_ui.views.bets import edges, evening


def show() -> None:
    """Draw the page."""
    with page("bets", "What do these dice cost at the table?", ("dice", "rules", "seed")) as link:
        edges.every_bet(link)
        settings.folded_panel()
        evening.evening_at_the_table(link)
