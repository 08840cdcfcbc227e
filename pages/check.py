"""Check results."""

import craps_ui.process  # noqa: F401
from craps_ui.shared.prediction import after_the_guess
from craps_ui.views.check.page import show

after_the_guess("check", show)
