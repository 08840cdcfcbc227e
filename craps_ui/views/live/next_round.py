"""The settings of a round that has not started. They are the teacher's own link."""

from craps_core import Rules
from craps_core.classroom.live import Round
from craps_ui.edits.actions import action
from craps_ui.link import parameters as p
from craps_ui.link.parameters import live
from craps_ui.shared import settings
from craps_ui.shell import controls, layout
from craps_ui.shell.state import current_link, field_of, update, visit
from craps_ui.text.words import dice_in_words

USUAL_GAMES, MYSTERY_GAMES = (10, 100, 1_000), 100
MYSTERY_HELP = (
    "The server draws a pair that is fair or loaded, and nobody sees it until Reveal, not even "
    "you. The rules are the casino's. Later rounds throw the same pair until it is revealed."
)


def chosen(number: int) -> Round:
    """The round that the link describes."""
    link = current_link()
    run = link.settings
    if link[live.MYSTERY]:
        return Round(number, None, Rules.named("casino"), run.games, is_mystery=True)
    return Round(number, run.dice, run.rules, run.games, asks_first=link[live.ASK_FIRST])


def choices() -> None:
    """The few that a lesson turns on."""
    link = current_link()
    dice = {"0": dice_in_words(link.settings.dice).capitalize(), "1": "Mystery dice"}
    games = {each: f"{each:,}" for each in sorted({*USUAL_GAMES, link[p.GAMES]})}
    with controls.together("next_round"), controls.in_a_row("auto", stretch=False):
        which = field_of(live.MYSTERY)._replace(apply=_choose_dice)
        controls.choice(which, "Dice", dice, MYSTERY_HELP)
        controls.choice(field_of(p.GAMES)._replace(name="games_each"), "Games each", games)
        if not link[live.MYSTERY]:
            controls.toggle(live.ASK_FIRST, "Ask for a guess first")


@action
def _choose_dice(text: str) -> None:
    """The loadings are chosen for a hundred games each."""
    is_mystery = live.MYSTERY.read(text)
    update({live.MYSTERY: is_mystery, **({p.GAMES: MYSTERY_GAMES} if is_mystery else {})})


def other_settings() -> None:
    """The panel of the first pages, folded."""
    if not current_link()[live.MYSTERY]:
        visit().uses = ("games", "dice", "rules")
        layout.fold("settings", "Other dice, games or rules", settings.panel)
