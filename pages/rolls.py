"""Your own dice."""

import craps_ui.process  # noqa: F401
from craps_ui.views.rolls.page import show

show()
