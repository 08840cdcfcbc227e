"""Load the dice."""

import craps_ui.process  # noqa: F401
from craps_ui.views.explore.page import show

show()
