"""The parameters of /explore."""

from fractions import Fraction

from craps_core.checks import number_text
from craps_core.loading.best import weight_limit
from craps_core.loading.levers import WHICH_DICE
from craps_core.loading.survey import MEASURES
from craps_ui.link.parameters.kinds import NONE, Parameter, choice, faces, switch

VARY = choice("vary", "What varies", ("each", "together", "control"))
TOGETHER = faces("together")
LOAD_DIE = choice("load_die", "The die to load", WHICH_DICE)
CURVE = choice("curve", "The figure to draw", MEASURES)
LIMIT: Parameter[Fraction | None] = Parameter(
    "limit",
    Fraction(2),
    lambda text: None if text.strip() == NONE else weight_limit(text),
    lambda limit: NONE if limit is None else number_text(limit),
)
BESIDE = switch("beside", "Keeping the first die")
