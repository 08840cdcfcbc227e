"""The controls for the dice, games, rules and seed."""

import secrets
from functools import partial

from craps_core import Rules
from craps_core.dice import TOTALS
from craps_core.rules import RULE_NAMES
from craps_core.simulation.streams import MAX_GAMES
from craps_core.wording import listed
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.shared.dice_editor import editor
from craps_ui.shell import controls
from craps_ui.shell.layout import fold
from craps_ui.shell.state import OWN_SEEDS, current_link, field_of, reset, update, visit
from craps_ui.text.formats import rough
from craps_ui.text.words import rules_in_a_line

GAME_STOPS = [n for e in range(1, 13) for n in (10**e, 2 * 10**e, 5 * 10**e) if n <= MAX_GAMES]
GAME_LABELS = {games: rough(games) for games in GAME_STOPS}
RULE_TITLES = {name: name.capitalize() for name in (*RULE_NAMES, p.CUSTOM)}
RULES_EXPLAINED = "\n".join(
    f"{RULE_TITLES[name]}. {rules_in_a_line(Rules.named(name))}" for name in RULE_NAMES
)
CUSTOM_LABELS = ("Wins on the first throw", "Loses on the first throw", "Loses once a point is set")


def panel(*, comparing: bool = False, preview: bool = True) -> None:
    """The controls for those of the dice, games, rules and seed that this page uses."""
    uses = visit().uses
    with controls.together("settings"):
        if "dice" in uses:
            editor(comparing=comparing, preview=preview)
        if "games" in uses:
            controls.slider(p.GAMES, "Games", GAME_STOPS, lambda n: GAME_LABELS.get(n) or f"{n:,}")
        _rules()
        if "seed" in uses:
            controls.button("roll_again", "Roll again", roll_again, primary=True)
        controls.button("reset", "Reset", reset)
    if typed := [name for name in ("games", "seed") if name in uses]:
        fold(
            "typed_settings", f"Type the {listed(typed, 'or the')}", partial(_typed_settings, typed)
        )


def folded_panel(*, preview: bool = True) -> None:
    """The same controls, for pages where they are not the main thing."""
    named = [name for name in ("dice", "games") if name in visit().uses]
    fold(
        "settings", f"Change the {listed([*named, 'rules'], 'or')}", partial(panel, preview=preview)
    )


def roll_again() -> None:
    """Move to another seed."""
    update({p.SEED: (current_link()[p.SEED] + 1 + secrets.randbelow(OWN_SEEDS - 1)) % OWN_SEEDS})


def _rules() -> None:
    rules = field_of(p.RULES)._replace(apply=_choose_rules)
    controls.choice(rules, "Rules", RULE_TITLES, RULES_EXPLAINED)
    if current_link()[p.RULES] == p.CUSTOM:
        for totals, label in zip(p.CUSTOM_RULES, CUSTOM_LABELS, strict=True):
            chosen = field_of(totals)._replace(apply=partial(_choose_totals, totals))
            controls.several(chosen, label, {total: str(total) for total in TOTALS})


def _choose_rules(text: str) -> None:
    name, now = p.RULES.read(text), current_link().settings.rules
    # Custom rules start from those in force, and other rules leave none behind in the link.
    totals = (now.first_wins, now.first_loses, now.point_loses)
    kept = totals if name == p.CUSTOM else (each.default for each in p.CUSTOM_RULES)
    update({p.RULES: name, **dict(zip(p.CUSTOM_RULES, kept, strict=True))})


def _choose_totals(totals: Parameter[frozenset[int]], text: str) -> None:
    chosen = totals.read(text)
    # No first throw can both win and lose, so choosing it for one takes it from the other.
    rivals = {p.FIRST_WINS: [p.FIRST_LOSES], p.FIRST_LOSES: [p.FIRST_WINS]}.get(totals, [])
    update({totals: chosen, **{rival: current_link()[rival] - chosen for rival in rivals}})


def _typed_settings(names: list[str]) -> None:
    if "games" in names:
        controls.typed_count(p.GAMES, "Any number of games", "1 to 1 trillion. “2 million” works.")
    controls.typed(p.SEED, "Seed", help="The same seed gives the same throws. A whole number.")
