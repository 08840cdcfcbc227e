"""A class's figures: a row for each round on the board, and one for each player in a file."""

from collections.abc import Iterator

from craps_core.classroom.live import Round
from craps_core.estimates import standard_error
from craps_ui.runtime.class_store import LiveClass
from craps_ui.shell import browser, controls, downloads, tables
from craps_ui.shell.downloads import Record
from craps_ui.text.formats import Measurement, in_points, percent
from craps_ui.views.live import words

HIDDEN = "hidden"


def table(found: LiveClass) -> None:
    """The rounds, and the two ways to take them along."""
    tables.grid([_summary(each) for each in found.rounds], "The rounds of this class")
    with controls.together("take_along"):
        settings = f"A live class. {words.settings_of(found.rounds[-1])}"
        downloads.download("class", "Download the results (CSV)", lambda: _file(found), settings)
        browser.show("print", "print_board", title="Print the board", look="small")


def _summary(each: Round) -> tables.Row:
    win = words.revealed_win(each)
    exact_spread = None if win is None else standard_error(win, each.games)
    return {
        "Round": f"{each.number}: {words.dice_of(each)}",
        "Games each": each.games,
        "Players": len(each.wins),
        "Won together (likely range)": (
            tables.simulated(Measurement(each.pooled, win)) if each.wins else ""
        ),
        "Exact chance": HIDDEN if win is None else percent(win),
        "Spread of the dots (standard deviation)": _spread(each.spread),
        "Exact spread": _spread(exact_spread) or HIDDEN,
    }


def _spread(share: float | None) -> str:
    return "" if share is None else in_points(percent(share, 1 if share > 0.01 else 2))


def _file(found: LiveClass) -> Iterator[Record]:
    for each in found.rounds:
        win = words.revealed_win(each)
        for entry in each.entries:
            yield {
                "Round": each.number,
                "Dice": words.dice_of(each),
                "Rules": words.rules_of(each),
                "Games": each.games,
                "Wins": entry.wins,
                "Win rate": None if entry.wins is None else entry.wins / each.games,
                "Guess": entry.guess,
                "Says": entry.says.value if entry.says else None,
                "Exact chance": None if win is None else float(win),
            }
