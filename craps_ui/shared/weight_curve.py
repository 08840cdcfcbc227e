"""The curve that a released link to /compare asks for with `faces`."""

from craps_core import Dice
from craps_core.loading.levers import FaceWeight
from craps_core.loading.survey import Measure, survey
from craps_ui.charts.explore import curves
from craps_ui.link import Changes, Link
from craps_ui.link import parameters as p
from craps_ui.link.routes import MENU, dice_changes
from craps_ui.shell.layout import heading
from craps_ui.shell.navigation import link_to


def weight_curve(link: Link) -> None:
    """The win chance as the link's faces get heavier on both dice, the others weighing 1."""
    faces, settings = link[p.FACES], link.settings
    if not faces:
        return
    dice = Dice(throws_per_seven=settings.dice.throws_per_seven)
    heading("What if some faces were heavier, and the rest weighed 1?")
    curves(survey([FaceWeight(dice, faces)], settings.rules, Measure()), "Exact win chance")
    there: Changes = {
        **{each: each.default for each in (p.explore.LOAD_DIE, p.explore.CURVE)},
        p.explore.VARY: "together",
        p.explore.TOGETHER: faces,
        **dice_changes(dice),
    }
    link_to("explore", f"Try other faces in “{MENU['explore']}”", there)
