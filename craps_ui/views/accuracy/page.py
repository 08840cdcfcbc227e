"""How many games?"""

from craps_ui.link import parameters as p
from craps_ui.shared import result_check, settings
from craps_ui.shell.layout import fold, to_try
from craps_ui.shell.navigation import link_to, page
from craps_ui.views.accuracy import repeats
from craps_ui.views.accuracy import target as accuracy


def show() -> None:
    """Draw the page."""
    with page("accuracy", "How many games are enough?") as link:
        target = accuracy.Target.of(link)
        accuracy.games_for_target(link, target)
        accuracy.error_against_games(link, target)
        # Links that carry a result to check keep their verdict here.
        if result_check.was_asked(link):
            result_check.check_my_result(link)
        else:
            to_try("Wrote a craps program of your own? See whether its result is believable.")
            link_to("check", "Check your program's result")
        settings.folded_panel()
        fold("show_working", "Show the working", lambda: accuracy.formula(target))
        fold(
            "repeat_run_times",
            "Repeat the run many times",
            lambda: repeats.repeated_runs(link, target),
            opened=link.has(p.accuracy.REPEATS),
        )
        fold(
            "games_difference_shows",
            "How many games before a difference shows?",
            lambda: accuracy.detection(link),
            opened=link.has(p.accuracy.POWER),
        )
