"""Game lengths, and the shooter's hand."""

import craps_ui.process  # noqa: F401
from craps_ui.views.lengths.page import show

show()
