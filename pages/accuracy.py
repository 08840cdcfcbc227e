"""How many games?"""

from craps_ui.layout import to_try
from craps_ui.navigation import page
from craps_ui.sections import accuracy, result_check, settings

with page("accuracy", "How many games are enough?") as link:
    target = accuracy.Target.of(link)
    accuracy.games_for_target(link, target)
    accuracy.error_against_games(link, target)
    to_try("Wrote a craps program of your own? [Check its result](#check) below.")
    settings.folded_panel()
    accuracy.repeated_runs(link, target)
    accuracy.detection(link)
    result_check.check_my_result(link)
