"""How many games?"""

import craps_ui.process  # noqa: F401
from craps_ui.views.accuracy.page import show

show()
