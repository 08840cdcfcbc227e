"""Learn."""

from dataclasses import replace

from craps_core import Rules
from craps_core.wording import either
from craps_ui.runtime import results
from craps_ui.shared.playback import felt
from craps_ui.shared.stage import set_stage
from craps_ui.shell.layout import answer, caption, heading, markup, to_try
from craps_ui.text.words import dice_in_words
from craps_ui.views.learn import exercises
from craps_ui.views.learn.flowchart import flowchart

# Few enough to be told throw by throw, and to leave the exercises' answers open.
GAMES = 12


def show() -> None:
    """Draw the page."""
    link, stage = set_stage("learn", "How is craps played?", uses=("dice", "rules", "seed"))
    run, exact = results.run_and_exact(replace(link.settings, games=GAMES))
    with stage.lead:
        answer(f"**{_how_a_game_ends(exact.rules)}** Press **Throw** to try it.")
        felt({"": run})
    with stage.picture:
        markup(flowchart(exact))
    with stage.details:
        caption(
            "Each percentage in a box is the exact chance that one throw goes that way, "
            f"with {dice_in_words(exact.dice)}."
        )
        to_try("Throw a few games. Which points are the best to have, and why?")
        heading("Three classroom exercises")
        exercises.show(link)


def _how_a_game_ends(rules: Rules) -> str:
    if not rules.point_totals:
        return "The first throw settles every game."
    start = "The first throw sets a point"
    if rules.first_wins or rules.first_loses:
        start = "The first throw settles the game, or sets a point"
    if not rules.point_loses:
        return f"{start}, which is then sure to win."
    both = " A point that is also a loser wins." * bool(rules.point_loses & {*rules.point_totals})
    return f"{start}, which then races against {either(rules.point_loses)}.{both}"
