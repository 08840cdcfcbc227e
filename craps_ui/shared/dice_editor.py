"""The dice editor's side on the server. The editor itself is browser/dice.js."""

from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import NamedTuple

from craps_core import Dice
from craps_core.checks import number_text
from craps_core.dice import MAX_WEIGHT, TOTALS, Weights
from craps_ui.edits.actions import action, call_of
from craps_ui.edits.protocol import last_seen
from craps_ui.link import Changes
from craps_ui.link import parameters as p
from craps_ui.link.routes import COMPARE, EXAMPLE_DICE, chosen_dice, dice_changes
from craps_ui.shell import browser, controls
from craps_ui.shell.state import Field, attach, current_link, field_of, update, visit
from craps_ui.text.words import weights_in_words

TWO_DICE = "two_dice"
TYPED_HELP = "Six numbers such as 2, 0.5, 1/6 or 25%. They need not add up to 1."
CONTROL_HELP = (
    "Some shooters claim to throw fewer sevens. Fair dice give one 7 in 6 throws: try 7. "
    "Leave it empty for no control."
)


class Preset(NamedTuple):
    """A well-known pair of dice."""

    dice: Dice
    about: str = ""


PRESETS = {
    "Fair": Preset(Dice()),
    "1 and 6 ×2": Preset(EXAMPLE_DICE),
    "2 and 5 ×2": Preset(Dice([1, 2, 1, 1, 2, 1])),
    "3 and 4 ×2": Preset(Dice([1, 1, 2, 2, 1, 1])),
    "Flats": Preset(
        Dice(["1.1", 1, 1, 1, 1, "1.1"]), "Ace-six flats are shaved, so 1 and 6 come a little more."
    ),
    "Tops": Preset(
        Dice([0, 0, 1, 1, 1, 0], [1, 0, 0, 0, 1, 1]),
        "Tops are misspotted 3-4-5 and 1-5-6, so they never make 7.",
    ),
    "Wolf's pair": Preset(
        Dice([3246, 3449, 2897, 2841, 3635, 3932], [3407, 3631, 3176, 2916, 3448, 3422]),
        "Real dice: the astronomer Rudolf Wolf's 20,000 throws.",
    ),
}


def _change(changes: Changes) -> None:
    update(chosen_dice(current_link(), changes, visit().route))


@action
def choose_preset(name: str) -> None:
    """Dice control lies on top of any weights, and only Fair ends it."""
    dice = PRESETS[name].dice
    _change({**dice_changes(dice), **({} if dice.is_fair else {p.SRR: current_link()[p.SRR]})})


@action
def set_weight(die: int, face: int, text: str) -> None:
    """Change one face. The others keep their exact weights."""
    parameter = p.DIE2 if die == 2 and current_link()[p.DIE2] else p.DIE1
    weights = list(map(number_text, _weights(die)))
    weights[face - 1] = text
    _change({parameter: parameter.read(",".join(weights))})


@action
def nudge_weight(die: int, face: int, power: int, direction: int) -> None:
    """Move one face by 10^`power`, or in its second digit if that is more, to a round weight."""
    weight, step = _weights(die)[face - 1], Fraction(10) ** min(max(power, -20), -1)
    while weight > 100 * step or (weight == 100 * step and direction > 0):
        step *= 10
    steps = floor(weight / step) + 1 if direction > 0 else max(ceil(weight / step) - 1, 0)
    set_weight(die, face, number_text(min(steps * step, Fraction(MAX_WEIGHT))))


def _weights(die: int) -> Weights:
    dice = current_link().settings.dice
    return dice.second if die == 2 else dice.first


@action
def _type(name: str, text: str) -> None:
    _change({p.BY_NAME[name]: p.BY_NAME[name].read(text)})


@action
def _use_two_dice(text: str) -> None:
    link = current_link()
    second = link[p.DIE2] or link[p.SPARE_DIE] or link[p.DIE1]
    _change({p.DIE2: second if text == "1" else None, p.SPARE_DIE: second})


def _texts(first: Weights, second: Weights | None) -> list[list[str]]:
    return [list(map(number_text, die)) for die in (first, second) if die]


_OFFERED = {
    name: {"dice": _texts(dice.first, dice_changes(dice)[p.DIE2]), "about": about}
    for name, (dice, about) in PRESETS.items()
}


def editor(*, live: bool) -> None:
    """Presets and the six weights, above the chance of each total."""
    link = current_link()
    dice, rules = link.settings.dice, link.settings.rules
    rate, spare = dice.throws_per_seven, link[p.SPARE_DIE]
    shown = " and ".join(map(weights_in_words, (dice.first, dice.second)))
    browser.show(
        "dice",
        "dice",
        title="Loaded" if visit().route == COMPARE else "Dice",
        presets=_OFFERED,
        dice=_texts(link[p.DIE1], link[p.DIE2]),
        spare=spare and list(map(number_text, spare)),
        twoDice={"key": TWO_DICE, "seen": last_seen(visit().edits.progress, TWO_DICE)},
        controlled=rate and f"Dice control is on: the chance of a 7 is 1 in {number_text(rate)}.",
        throwsPerSeven=rate and float(rate),
        firstThrow=[rules.outcome(total).value for total in TOTALS],
        live=live,
        weigh=call_of(set_weight),
        nudge=call_of(nudge_weight),
        **attach("dice", Field("dice", shown, choose_preset)),
    )


def typed_dice() -> None:
    """The second die, weights as numbers, and dice control."""
    second = current_link()[p.DIE2]
    two_dice = Field(TWO_DICE, "1" if second else "0", _use_two_dice)
    controls.toggle(two_dice, "Load the second die differently")
    labels = ["Weights of die 1", "Weights of die 2"] if second else ["Weights of faces 1 to 6"]
    for die, label in enumerate(labels, start=1):
        box = Field(f"die{die}", weights_in_words(_weights(die)), partial(_type, f"die{die}"))
        controls.typed(box, label, help=TYPED_HELP)
    rate = field_of(p.SRR, lambda rate: number_text(rate) if rate else "")
    box = rate._replace(apply=partial(_type, rate.name))
    controls.typed(box, "Dice control: throws for each 7", help=CONTROL_HELP)
