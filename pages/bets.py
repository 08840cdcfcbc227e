"""Bets and bankroll."""

import craps_ui.process  # noqa: F401
from craps_ui.navigation import page
from craps_ui.sections import edges, evening, settings

with page("bets", "What do these dice cost at the table?", ("dice", "rules", "seed")) as link:
    edges.every_bet(link)
    settings.folded_panel()
    evening.evening_at_the_table(link)
