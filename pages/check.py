"""Check results."""

import craps_ui.process  # noqa: F401
from craps_ui.views.check.page import show

show()
