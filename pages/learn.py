"""Learn."""

import craps_ui.process  # noqa: F401
from craps_ui.views.learn.page import show

show()
