"""The parameters of /accuracy."""

from craps_core.inference.accuracy import MAX_REPEATS
from craps_ui.link.parameters.kinds import choice, percent, whole

MEASURE = choice("measure", "The figure to measure", ("win", "tail"))
ERROR_KIND = choice("error_kind", "The kind of error", ("relative", "absolute"))
ERROR = percent("error", 1, "The error", "0.00000001", "99")
CONFIDENCE = percent("confidence", 95, "The confidence", "50", "99.9999")
POWER = percent("power", 80, "The power", "50", "99.9999")
REPEATS = whole("repeats", MAX_REPEATS, "The number of repeats", 1, MAX_REPEATS)
