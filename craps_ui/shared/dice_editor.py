"""The dice editor's side on the server. The editor itself is browser/dice.js."""

import json
from typing import Any, NamedTuple

from craps_core import Dice
from craps_ui.link import Changes, Link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.shell import browser
from craps_ui.shell.state import Field, attach, current_link, update

ONE_AND_SIX = Dice([2, 1, 1, 1, 1, 2])
PARTS: tuple[Parameter[Any], ...] = (p.DIE1, p.DIE2, p.SRR)


class Preset(NamedTuple):
    """A well-known pair of dice."""

    dice: Dice
    about: str = ""


PRESETS = {
    "Fair": Preset(Dice()),
    "1 and 6 ×2": Preset(ONE_AND_SIX),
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


def dice_changes(dice: Dice) -> Changes:
    """The settings that give these dice."""
    second = None if dice.second == dice.first else dice.second
    return {p.DIE1: dice.first, p.DIE2: second, p.SRR: dice.throws_per_seven, p.LOADED: "example"}


def loaded_link(link: Link) -> Link:
    """The link as /compare reads it: fair dice give way to an example, unless chosen there."""
    stands_in = link.settings.dice.is_fair and link[p.LOADED] != "fair"
    return link.changed(dice_changes(ONE_AND_SIX)) if stands_in else link


def _texts(values: Link | Changes) -> dict[str, str | None]:
    return {part.name: None if values[part] is None else part.write(values[part]) for part in PARTS}


def _offered(preset: Preset) -> dict[str, object]:
    texts = _texts(dice_changes(preset.dice))
    if not preset.dice.is_fair:
        del texts[p.SRR.name]  # Dice control lies on top of any weights, and only Fair ends it.
    return {"dice": texts, "about": preset.about}


_OFFERED = {name: _offered(preset) for name, preset in PRESETS.items()}


def editor(*, comparing: bool = False, preview: bool = True) -> None:
    """Presets, weights and dice control, with a preview of what they do under the rules."""

    def apply(text: str) -> None:
        sent = json.loads(text)
        changes: Changes = {
            part: None if sent[part.name] is None else part.read(sent[part.name]) for part in PARTS
        }
        update({**changes, p.LOADED: "example"})
        if comparing and current_link().settings.dice.is_fair:
            update({p.LOADED: "fair"})

    link = loaded_link(current_link()) if comparing else current_link()
    rules, in_force = link.settings.rules, _texts(link)
    totals = {
        "firstWins": sorted(rules.first_wins),
        "firstLoses": sorted(rules.first_loses),
        "pointLoses": sorted(rules.point_loses),
    }
    browser.show(
        "dice",
        "dice",
        presets=_OFFERED,
        inForce=in_force,
        afterReset=_texts(dice_changes(ONE_AND_SIX if comparing else Dice())),
        rules=totals if preview else None,
        **attach("dice", Field("dice", json.dumps(in_force), apply)),
    )
