"""Bets and bankroll."""

import craps_ui.process  # noqa: F401
from craps_ui.views.bets.page import show

show()
