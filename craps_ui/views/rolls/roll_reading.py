"""What stands in the verdict's place, and how the rolls were read."""

from craps_core.rolls import AmbiguousRolls, GameResults
from craps_core.tabular.reading import Reading
from craps_ui.link.parameters.rolls import TALLY, WAY
from craps_ui.shared.readers import SlimLog
from craps_ui.shared.roll_entries import INPUT
from craps_ui.shell.layout import answer, fold
from craps_ui.shell.navigation import link_to
from craps_ui.shell.state import current_link
from craps_ui.shell.tables import table


def why_no_verdict(read: Reading[SlimLog] | None) -> None:
    """Stands in the verdict's place."""
    if read is None and current_link()[WAY] == TALLY:
        answer("Fill in every box with how many times it came up, and the verdict appears here.")
    elif read is None:
        answer("Enter rolls of real dice to test them for bias, or look at the example.")
    elif isinstance(read.result, SlimLog):
        answer("**No verdict yet.** Check how your rolls were read, and confirm it.")
    elif isinstance(read.result, AmbiguousRolls):
        answer("**No verdict yet.** Answer the question about your rolls.")
    else:
        answer("**No verdict yet.** Your rolls could not be read.")


def obstacle(read: Reading[SlimLog]) -> None:
    """Stands in the picture's place."""
    proposed = read.result.log.description if isinstance(read.result, SlimLog) else ""
    with INPUT.obstacle(read, proposed):
        if isinstance(read.result, GameResults):
            link_to("check", "Open Check results")


def first_rows(rolls: SlimLog) -> None:
    """The first rolls or counts, as they were understood."""
    title = "The first rows as read"
    fold("first_rows", title, lambda: table("first-rows", rolls.log.preview, title))
