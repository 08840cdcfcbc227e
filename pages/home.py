"""Set up a run."""

import craps_ui.process  # noqa: F401
from craps_ui.views.home.page import show

show()
