"""Load the dice."""

from craps_ui.shared import settings
from craps_ui.shell.navigation import page


def show() -> None:
    """Draw the page."""
    with page("explore", "Which loading beats the house?"):
        settings.panel()
