"""Strategies."""

import craps_ui.process  # noqa: F401
from craps_ui.views.strategies.page import show

show()
