"""Live class."""

import craps_ui.process  # noqa: F401
from craps_ui.shared.prediction import after_the_guess
from craps_ui.views.live.page import show

after_the_guess("class", show)
