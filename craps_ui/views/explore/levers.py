"""What varies, which figure is drawn, and making a point of a curve the dice in force."""

from functools import lru_cache, partial

from craps_core import Dice, Rules
from craps_core.dice import FACES
from craps_core.loading.levers import DiceControl, FaceWeight, Lever
from craps_core.loading.survey import Measure, Survey, survey
from craps_ui.charts.explore import CONTROL
from craps_ui.edits.actions import action
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.link.routes import dice_changes
from craps_ui.runtime.results import ENTRIES
from craps_ui.shell import browser, controls
from craps_ui.shell.state import Field, attach, current_link, update

VARIED = {"each": "Each face", "together": "Faces together", "control": "Dice control"}
FIGURES = {"win": "Wins", "tail": "Long games", "mean": "Mean length"}
WHICH_DICE = {"both": "Both dice", "first": "Die 1", "second": "Die 2"}


def surveyed(link: Link) -> Survey:
    """The curves that the link asks for. It raises `InputError` if there can be none."""
    dice, die = link.settings.dice, link[p.explore.LOAD_DIE]
    levers: tuple[Lever, ...]
    match link[p.explore.VARY]:
        case "each":
            levers = tuple(FaceWeight(dice, frozenset({face}), die) for face in FACES)
        case "together":
            levers = (FaceWeight.checked(dice, link[p.explore.TOGETHER], die),)
        case _:
            levers = (DiceControl(dice),)
    return _survey(levers, link.settings.rules, Measure(link[p.explore.CURVE], link[p.TAIL]))


@lru_cache(ENTRIES)
def _survey(levers: tuple[Lever, ...], rules: Rules, measure: Measure) -> Survey:
    return survey(levers, rules, measure)


def tools(link: Link, *, has_curves: bool) -> None:
    """The controls under the chart."""
    varied = link[p.explore.VARY]
    with controls.together("levers"):
        if has_curves:
            _curve_point(link)
        with controls.in_a_row("auto", stretch=False):
            controls.choice(p.explore.VARY, "Vary", VARIED)
            controls.choice(p.explore.CURVE, "Show", FIGURES)
            if varied != "control":
                controls.choice(p.explore.LOAD_DIE, "Load", WHICH_DICE)
            if varied == "together":
                controls.several(p.explore.TOGETHER, "Faces", {face: str(face) for face in FACES})
            if link[p.explore.CURVE] == "tail":
                controls.typed_count(p.TAIL, "Throws in a long game")


def _curve_point(link: Link) -> None:
    use = Field("curve_point", "", partial(_use_point, link[p.explore.LOAD_DIE]))
    is_chance = link[p.explore.CURVE] != "mean"
    browser.show("curvePoint", use.name, isChance=is_chance, **attach(use.name, use))


@action
def _use_point(die: str, point: str) -> None:
    """A point is its curve's `lever_key` and the lever's value."""
    key, _, value = point.partition(" ")
    dice = current_link().settings.dice
    lever = DiceControl(dice) if key == CONTROL else FaceWeight.checked(dice, key.split(","), die)
    use(lever.dice_at(value))


def use(dice: Dice) -> None:
    """Make these the dice in force."""
    update(dice_changes(dice))
