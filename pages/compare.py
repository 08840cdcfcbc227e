"""Fair vs loaded."""

import craps_ui.process  # noqa: F401
from craps_ui.views.compare.page import show

show()
