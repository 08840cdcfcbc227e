"""The controls for the dice, games, rules and seed."""

from functools import partial
from random import Random

from craps_core import Rules
from craps_core.dice import TOTALS
from craps_core.rules import RULE_NAMES
from craps_core.simulation.streams import MAX_GAMES
from craps_core.wording import listed
from craps_ui.edits.actions import action
from craps_ui.link import exercises
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import items, toggled
from craps_ui.link.tasks import starting_values
from craps_ui.shared import dice_editor, kept_runs
from craps_ui.shell import controls
from craps_ui.shell.layout import fold
from craps_ui.shell.state import OWN_SEEDS, current_link, edit_number, field_of, update, visit
from craps_ui.text.formats import rough
from craps_ui.text.words import rules_in_a_line

GAME_STOPS = [n for e in range(1, 13) for n in (10**e, 2 * 10**e, 5 * 10**e) if n <= MAX_GAMES]
EARLIER_RUNS = 4
GAME_LABELS = {games: rough(games) for games in GAME_STOPS}
RULE_TITLES = {name: name.capitalize() for name in (*RULE_NAMES, p.CUSTOM)}
RULES_EXPLAINED = "\n".join(
    f"{RULE_TITLES[name]}. {rules_in_a_line(Rules.named(name))}" for name in RULE_NAMES
)
CUSTOM_LABELS = ("Wins on the first throw", "Loses on the first throw", "Loses once a point is set")


def panel(*, live: bool = False, keeps_runs: bool = False, has_felt: bool = False) -> None:
    """The controls for those of the games, dice, rules and seed that this page uses."""
    uses = visit().uses
    with controls.together("settings"):
        if "games" in uses:
            controls.slider(p.GAMES, "Games", GAME_STOPS, _games_label, live=live)
        if "dice" in uses:
            dice_editor.editor(live=live)
        else:
            _rules()
        if "seed" in uses and not has_felt:
            roll_again_button()
        if keeps_runs:
            kept_runs.button()
        controls.button("reset", "Reset", reset)
        if current_link()[p.EXERCISE]:
            controls.button("leave_exercise", "Leave the exercise", _leave_exercise)
    if "dice" in uses:
        fold("typed_settings", "Rules, second die, typed values", _typed_settings)


def folded_panel() -> None:
    """The same controls, for pages where they are not the main thing."""
    named = [name for name in ("dice", "games") if name in visit().uses]
    fold("settings", f"Change the {listed([*named, 'rules'], 'or')}", panel)


def _games_label(games: int) -> str:
    return GAME_LABELS.get(games) or f"{games:,}"


def roll_again_button() -> None:
    """It stands on the felt, and on a page without one in the panel."""
    controls.button("roll_again", "Roll again", roll_again, primary=True)


@action
def roll_again() -> None:
    """Move to another seed. The same press gives the same one after a restart of the server."""
    now, seed = visit(), current_link()[p.SEED]
    now.earlier_runs = (*now.earlier_runs, now.link.settings)[-EARLIER_RUNS:]
    step = Random(f"{seed} {edit_number()}").randrange(1, OWN_SEEDS)
    update({p.SEED: (seed + step) % OWN_SEEDS})


@action
def reset() -> None:
    """Return the run to a teacher's settings, or else to the defaults. Other work stays."""
    update(starting_values(current_link()))
    visit().earlier_runs = ()
    visit().start_afresh()


@action
def _leave_exercise() -> None:
    if current_link()[p.EXERCISE]:  # The second of two quick presses has nothing to leave.
        update(exercises.leaving(current_link()))
        reset()


def _rules() -> None:
    rules = field_of(p.RULES)._replace(apply=_choose_rules)
    controls.choice(rules, "Rules", RULE_TITLES, RULES_EXPLAINED)
    if current_link()[p.RULES] == p.CUSTOM:
        for totals, label in zip(p.CUSTOM_RULES, CUSTOM_LABELS, strict=True):
            chosen = field_of(totals)._replace(apply=partial(_choose_totals, totals.name))
            controls.several(chosen, label, {total: str(total) for total in TOTALS})


@action
def _choose_rules(text: str) -> None:
    name, now = p.RULES.read(text), current_link().settings.rules
    # Custom rules start from those in force, and other rules leave none behind in the link.
    totals = (now.first_wins, now.first_loses, now.point_loses)
    kept = totals if name == p.CUSTOM else (each.default for each in p.CUSTOM_RULES)
    update({p.RULES: name, **dict(zip(p.CUSTOM_RULES, kept, strict=True))})


@action
def _choose_totals(name: str, change: str) -> None:
    totals = p.BY_NAME[name]
    chosen = totals.read(",".join(toggled(items(field_of(totals).shown), change)))
    # No first throw can both win and lose, so choosing it for one takes it from the other.
    rivals = {p.FIRST_WINS: [p.FIRST_LOSES], p.FIRST_LOSES: [p.FIRST_WINS]}.get(totals, [])
    update({totals: chosen, **{rival: current_link()[rival] - chosen for rival in rivals}})


def _typed_settings() -> None:
    uses = visit().uses
    with controls.together("typed_settings"):
        _rules()
        dice_editor.typed_dice()
        if "games" in uses:
            hint = "1 to 1 trillion. “2 million” works."
            controls.typed_count(p.GAMES, "Any number of games", hint)
        if "seed" in uses:
            hint = "The same seed gives the same throws. A whole number."
            controls.typed(p.SEED, "Seed", help=hint)
